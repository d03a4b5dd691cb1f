"""The paper's whole grid on the real machines, against librosa and scikit-learn."""

from collections.abc import Iterator

import numpy as np

from amr_desktop.core.errors import no_progress
from amr_desktop.core.recognition.grid import BANKS, Table, run_grid
from amr_desktop.core.recognition.noise import PAPER_SNRS_DB, Noise
from amr_desktop.core.settings import Classifier
from amr_desktop.storage.dataset import load_background, load_dataset
from benchmarks.recognition_peers import librosa_fcc, voter
from benchmarks.timing import Row, race, recordings


def rows() -> Iterator[Row]:
    data = recordings()
    train, test = (load_dataset(data / "machines" / part).takes for part in ("train", "test"))
    (hall,) = load_background(data / "noise/hall-test.flac")
    noise = Noise(hall.samples, hall.rate)
    noisy = {snr_db: list(noise.mixes(test, snr_db)) for snr_db in PAPER_SNRS_DB}
    labels = tuple(sorted({take.label for take in train}))
    results = {}

    def ours() -> None:
        tests = {snr_db: Table(takes, labels) for snr_db, takes in noisy.items()}
        cells = run_grid(Table(train, labels), tests, no_progress)
        results["ours"] = [cell.frames.accuracy for cell in cells]

    def table(takes, bank):
        frames = [librosa_fcc(take.samples, take.rate, bank) for take in takes]
        truth = np.repeat([labels.index(take.label) for take in takes], list(map(len, frames)))
        return np.concatenate(frames), truth

    def theirs() -> None:
        results["theirs"] = []
        for bank in BANKS:
            fitted, tests = table(train, bank), [table(takes, bank) for takes in noisy.values()]
            for kind in (Classifier.MGD, Classifier.KNN):
                model = voter(kind, *fitted, "kd_tree" if bank.width <= 5 else "brute")
                results["theirs"] += [model.score(*each) for each in tests]

    row = race("the experiment's 126 settings", ours, {"librosa and scikit-learn": theirs}, 5, 1)
    np.testing.assert_allclose(results["ours"], results["theirs"], atol=0.002)
    yield row
