"""`python -m benchmarks.script COMMAND ...`: what a user would write instead of running `amr`.

Each command imports only what it needs, and checks nothing.
"""

import pickle
import sys
from pathlib import Path


def _load(path):
    import librosa

    return librosa.load(path, sr=None)


def _takes(folder):
    from amr_desktop.core.take import Take

    paths = sorted(Path(folder).glob("*/*.wav"))
    return [Take(str(path), path.parent.name, path.stem, *_load(path)) for path in paths]


def _files(path):
    return sorted(Path(path).glob("*.wav")) or [path]


def features(file, output):
    import librosa
    import numpy as np

    samples, rate = _load(file)
    length = round(0.05 * rate)
    frames = {"n_fft": length, "hop_length": round(0.6 * length), "center": False}
    band = {"n_mels": 12, "fmin": 100, "fmax": 8000, "htk": True, "norm": None}
    bands = librosa.feature.melspectrogram(
        y=samples, sr=rate, window=np.hamming(length), power=1, **frames, **band
    )
    values = librosa.feature.mfcc(S=np.log(bands), n_mfcc=12, norm=None)[1:].T / 2
    np.savetxt(output, values, "%.6f", ",")


def train(dataset, output, classifier, good=None):
    import cloudpickle

    from amr_desktop.core.settings import Classifier, FccSettings, RecognitionSettings
    from benchmarks.inspection_peers import assembled_views
    from benchmarks.recognition_peers import Peer

    takes, paper = _takes(dataset), {} if classifier == "gmm" else {"features": FccSettings()}
    peer = Peer(takes, RecognitionSettings(classifier=Classifier(classifier), **paper))
    Path(output).write_bytes(pickle.dumps(peer))
    if good:
        cuts = [take.samples for take in takes if take.label == good]
        Path(f"{output}.good").write_bytes(cloudpickle.dumps(assembled_views(cuts, takes[0].rate)))


def load(model):
    return pickle.loads(Path(model).read_bytes())


def classify(model, path):
    peer = load(model)
    for file in _files(path):
        print(f"{file}: {peer.classify(*_load(file))}")


def inspect(model, path):
    score = load(f"{model}.good")
    for file in _files(path):
        print(f"{file}: {score(_load(file)[0]):.2f}")


def timeline(model, file, output):
    from itertools import groupby

    from scipy.ndimage import uniform_filter1d

    peer = load(model)
    named = uniform_filter1d(peer.scores(*_load(file)), 14, axis=0).argmax(axis=1)
    lines = (f"{peer.labels[index]},{len(list(run)) * 0.05}\n" for index, run in groupby(named))
    Path(output).write_text("".join(lines), encoding="utf-8")


def experiment(fitted, tested, noise):
    import numpy as np
    from sklearn.neighbors import KNeighborsClassifier

    from amr_desktop.core.recognition.experiment import KS
    from amr_desktop.core.recognition.grid import BANKS, PAPER
    from amr_desktop.core.recognition.noise import PAPER_SNRS_DB, Noise
    from amr_desktop.core.settings import Classifier, RecognitionSettings
    from benchmarks.recognition_peers import Peer, librosa_fcc, voter

    fitted, tested, hall = _takes(fitted), _takes(tested), Noise(*_load(noise))
    noisy = [list(hall.mixes(tested, snr_db)) for snr_db in PAPER_SNRS_DB]
    labels = sorted({take.label for take in fitted})

    def table(takes, bank):
        frames = [librosa_fcc(take.samples, take.rate, bank) for take in takes]
        truth = np.repeat([labels.index(take.label) for take in takes], list(map(len, frames)))
        return np.concatenate(frames), truth

    for bank in BANKS:
        known, tests = table(fitted, bank), [table(takes, bank) for takes in noisy]
        models = [voter(kind, *known) for kind in (Classifier.MGD, Classifier.KNN)]
        if bank == PAPER:
            models += [KNeighborsClassifier(k, algorithm="brute").fit(*known) for k in KS]
        print([model.score(*test) for model in models for test in tests])
    peer = Peer(fitted, RecognitionSettings())
    print([peer.classify(take.samples, take.rate) for takes in noisy for take in takes])


def _results(data, columns, clause=""):
    import sqlite3

    return sqlite3.connect(Path(data, "history.sqlite")).execute(
        f"SELECT {columns} FROM attempts JOIN inspections USING (cycle) {clause}"
    )


def history(data, last):
    import json

    rows = _results(
        data, "cycle, time, serial, verdict, score, json", f"ORDER BY cycle DESC LIMIT {last}"
    )
    for *columns, details in reversed(rows.fetchall()):
        print(*columns, *(reason["text"] for reason in json.loads(details)["reasons"]))


def report(data, output):
    from collections import Counter

    import numpy as np
    from matplotlib.figure import Figure

    verdicts, codes, *curves = zip(*_results(data, "verdict, code, score, level_db"), strict=True)
    figure = Figure(figsize=(8.3, 11.7))
    figure.suptitle(f"Yield: {verdicts.count('PASS') / len(verdicts):.1%}")
    causes, *charts = figure.subplots(3)
    causes.barh(*zip(*Counter(filter(None, codes)).most_common(), strict=True))
    for chart, curve in zip(charts, curves, strict=True):
        chart.plot(np.array(curve, float))
    figure.savefig(output)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
