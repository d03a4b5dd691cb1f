"""MGD and k-NN on ready features, against scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.neighbours import Neighbours
from amr_desktop.core.settings import Classifier
from benchmarks.recognition_peers import voter
from benchmarks.timing import Row, race

CLASSES, WIDTH = 5, 11


def rows() -> Iterator[Row]:
    random = np.random.default_rng(0)
    centres = random.normal(0, 0.6, (CLASSES, WIDTH))
    truth = np.arange(10_000) % CLASSES
    stored = (centres[truth] + random.normal(size=(10_000, WIDTH))).round(4)
    frames = (centres[truth[:2000]] + random.normal(size=(2000, WIDTH))).astype(np.float32)
    classes = [(str(n), stored[truth == n]) for n in range(CLASSES)]

    mgd = Mgd(tuple(Mgd.profile(*each) for each in classes), WIDTH)
    qda = voter(Classifier.MGD, stored, truth)
    assert np.mean(mgd.votes(frames)[0] == qda.predict(frames)) > 0.998
    peers = {"scikit-learn QDA": partial(qda.predict, frames)}
    yield race("MGD, 2000 frames, 5 classes", partial(mgd.votes, frames), peers, 5, 200)

    knn = Neighbours(tuple(Neighbours.profile(*each) for each in classes), WIDTH, 10)
    peers = {}
    for algorithm in ("brute", "kd_tree", "ball_tree"):
        theirs = voter(Classifier.KNN, stored.astype(np.float32), truth, algorithm)
        assert np.mean(knn.votes(frames)[0] == theirs.predict(frames)) > 0.998
        peers[f"scikit-learn {algorithm}"] = partial(theirs.predict, frames)
    yield race("k-NN, 2000 x 10 000 frames", partial(knn.votes, frames), peers, 3, 5)
