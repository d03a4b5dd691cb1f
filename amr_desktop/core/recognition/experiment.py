"""The paper's experiment: every filter bank and classifier, trained in quiet, tested in noise."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.recognition.evaluation import evaluate, usable
from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.recognition.grid import PAPER, Cell, Table, run_grid
from amr_desktop.core.recognition.noise import PAPER_SNRS_DB, Noise
from amr_desktop.core.settings import Classifier, RecognitionSettings
from amr_desktop.core.take import BACKGROUND, Take, find_label

KS = (1, 2, 3, 5, 10, 20, 30, 40, 60, 80)
TIMED_FRAMES = 2000


@dataclass(frozen=True, slots=True)
class Sweep:
    """k-NN on the paper's features, with one k."""

    k: int
    frames_right: tuple[float, ...]  # at each SNR, from 0 to 1
    ms: float  # for TIMED_FRAMES frames


@dataclass(frozen=True, slots=True, eq=False)
class Experiment:
    snrs_db: tuple[float, ...]
    grid: tuple[Cell, ...]
    default: tuple[Cell, ...]  # at each SNR
    sweep: tuple[Sweep, ...]
    notes: tuple[str, ...]


def _sweep(train: Table, tests: dict[float, Table], k: int) -> Sweep:
    classifier = train.classifier(PAPER, Classifier.KNN, k)
    right, times = [], []
    for test in tests.values():
        start = time.perf_counter()
        votes, _ = classifier.votes(test.features[PAPER])
        times.append((time.perf_counter() - start) / len(votes))
        right.append(test.score(votes)[0].accuracy)
    return Sweep(k, tuple(right), 1000 * TIMED_FRAMES * min(times))


def run_experiment(
    train: Sequence[Take],
    test: Sequence[Take],
    noise: Noise,
    snrs_db: Sequence[float] = PAPER_SNRS_DB,
    progress: Progress = no_progress,
) -> Experiment:
    """A background among the training takes serves the default alone: the paper has none."""
    machines, test, notes = _sorted_out(train, test)
    labels = tuple(sorted({take.label for take in machines}))
    hall = [take for take in train if take.label == BACKGROUND]
    table = Table(machines, labels)
    tests = {}
    for done, snr_db in enumerate(snrs_db):
        progress(0.2 * done / len(snrs_db))
        tests[snr_db] = Table(noise.mixes(test, snr_db), labels)
    grid = run_grid(table, tests, part(progress, 0.2, 0.6))
    sweep = []
    for done, k in enumerate(KS):
        progress(0.6 + 0.25 * done / len(KS))
        sweep.append(_sweep(table, tests, k))
    settings = RecognitionSettings()
    recogniser, _ = fit_recogniser(machines + hall, settings, part(progress, 0.85, 0.95))
    default = []
    for snr_db in tests:
        result = evaluate(recogniser, noise.mixes(test, snr_db))
        default.append(
            Cell(settings.features, settings.classifier, snr_db, result.frames, result.seconds)
        )
    if BACKGROUND not in recogniser.labels:
        notes.append("The default had no recording of the hall to train with (--background).")
    return Experiment(tuple(tests), grid, tuple(default), tuple(sweep), tuple(notes))


def _sorted_out(
    train: Sequence[Take], test: Sequence[Take]
) -> tuple[list[Take], list[Take], list[str]]:
    """The machines' takes that the paper's band and the default's longer frame can both use."""
    strictest = replace(PAPER, frame_ms=RecognitionSettings().features.frame_ms)
    fitted, notes = usable([take for take in train if take.label != BACKGROUND], strictest)
    heard, more = usable([take for take in test if take.label != BACKGROUND], strictest)
    labels = {take.label for take in fitted}
    names = {take.label: find_label(take.label, labels) for take in heard}
    tested = [replace(take, label=name) for take in heard if (name := names[take.label])]
    notes += more + [
        f'"{label}" has no training takes, so it was left out.'
        for label, name in names.items()
        if name is None
    ]
    if len(labels) < 2 or not tested:
        cause = "The experiment needs two classes to train on, and test takes of at least one."
        raise AmrError(" ".join([cause, *notes[:3]]))
    prints = {take.fingerprint for take in fitted}
    if shared := sum(take.fingerprint in prints for take in tested):
        notes.append(
            f"{shared} of the test takes are training takes, so the figures are optimistic."
        )
    return fitted, tested, notes
