"""The paper's grid: three scales, seven filter counts and two classifiers, from one spectrum."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import Progress
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.filter_bank import filter_bank
from amr_desktop.core.recognition.confusion import Confusion
from amr_desktop.core.recognition.hearing import second_edges
from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.neighbours import Neighbours
from amr_desktop.core.settings import Classifier, FccSettings, Scale
from amr_desktop.core.spectrum import frames_of, magnitudes
from amr_desktop.core.take import Take

FILTER_COUNTS = (3, 6, 12, 18, 24, 30, 36)
BANKS = tuple(FccSettings(scale=scale, filters=count) for scale in Scale for count in FILTER_COUNTS)
PAPER = FccSettings()
PAPER_K = 10


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    features: FccSettings
    classifier: Classifier
    snr_db: float
    frames: Confusion
    seconds: Confusion


@cache
def _all_weights(rate: int) -> Floats:
    """The banks side by side. They cover the same bins, so one spectrum serves them all."""
    return np.hstack([filter_bank(bank, rate).weights for bank in BANKS], dtype=np.float32)


class Table:
    """The coefficients of some takes for every bank, a row for each frame."""

    def __init__(self, takes: Iterable[Take], labels: tuple[str, ...]) -> None:
        self.labels = labels
        edges = np.cumsum([bank.filters for bank in BANKS])[:-1]
        rows, truth = [], []
        for take in takes:
            frames = frames_of(take.samples, PAPER.frame_length(take.rate), PAPER.hop(take.rate))
            bands = magnitudes(frames, filter_bank(PAPER, take.rate).bins) @ _all_weights(take.rate)
            rows.append(bands[bands[:, 0] > 0])  # digital silence has no shape
            truth.append(labels.index(take.label))
        outputs = zip(BANKS, np.hsplit(np.concatenate(rows), edges), strict=True)
        self.features = {bank: cepstra(bands, bank.width) for bank, bands in outputs}
        lengths = [len(bands) for bands in rows]
        self.truth = np.repeat(truth, lengths)
        seconds = [second_edges(length, PAPER) for length in lengths]
        sizes = np.concatenate([np.diff(edges) for edges in seconds])
        self._second = np.repeat(np.arange(len(sizes)), sizes)  # of each frame
        self._second_truth = self.truth[sizes.cumsum() - 1]

    def classifier(self, bank: FccSettings, kind: Classifier, k: int = PAPER_K) -> Mgd | Neighbours:
        fit = Mgd.profile if kind == Classifier.MGD else Neighbours.profile
        features = self.features[bank]
        profiles = tuple(fit(name, features[self.truth == n]) for n, name in enumerate(self.labels))
        if kind == Classifier.MGD:
            return Mgd(profiles, bank.width)
        return Neighbours(profiles, bank.width, k)

    def score(self, votes: NDArray[np.intp]) -> tuple[Confusion, Confusion]:
        """Of the frames, and of each second's majority."""
        size = len(self.labels)
        tally = np.bincount(self._second * size + votes, minlength=len(self._second_truth) * size)
        majority = tally.reshape(-1, size).argmax(axis=1)
        frames = Confusion.of(self.labels, self.truth, votes)
        return frames, Confusion.of(self.labels, self._second_truth, majority)


def run_grid(train: Table, tests: dict[float, Table], progress: Progress) -> tuple[Cell, ...]:
    cells = []
    for done, bank in enumerate(BANKS):
        progress(done / len(BANKS))
        for kind in (Classifier.MGD, Classifier.KNN):
            classifier = train.classifier(bank, kind)
            for snr_db, test in tests.items():
                votes, _ = classifier.votes(test.features[bank])
                cells.append(Cell(bank, kind, snr_db, *test.score(votes)))
    return tuple(cells)
