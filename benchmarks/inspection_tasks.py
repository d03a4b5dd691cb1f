"""The cuts of real recordings on which inspection is measured."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from amr_desktop.core.inspection.defects import RANGES_HZ, Defect, add_defect
from amr_desktop.core.sound import resample
from amr_desktop.core.take import Take
from amr_desktop.storage.dataset import entries

RATE = 16_000
LEVELS_DB = range(0, -43, -3)
_STARTS_S = (0.3, 3.5, 6.7)


def cuts(folder: Path, *, equal_rms: bool = False) -> list[Take]:
    """Three cuts of 3 s from the first channel of each recording in a dataset."""
    found = []
    for entry in entries(folder):
        take = entry.load(channel=1)
        samples = resample(take.samples, take.rate, RATE)
        for start_s in _STARTS_S:
            cut = samples[round(start_s * RATE) :][: 3 * RATE]
            cut = cut * (0.003 / cut.std()) if equal_rms else cut
            found.append(Take(f"{take.name}@{start_s}", take.label, take.unit, cut, RATE))
    return found


def motor_splits(motors: list[Take]) -> Iterator[tuple[list[Take], list[Take]]]:
    """The good cuts of two motors to train on, and of the third to test."""
    good = [take for take in motors if take.label == "good"]
    for unit in sorted({take.unit for take in good}):
        yield [t for t in good if t.unit != unit], [t for t in good if t.unit == unit]


def fan_splits(fans: list[Take]) -> list[tuple[list[Take], list[Take]]]:
    """Five good files to train on and five to test, both ways round."""
    good = [take for take in fans if take.label == "good"]
    first, second = good[: len(good) // 2], good[len(good) // 2 :]
    return [(first, second), (second, first)]


def seeded(
    takes: list[Take], kind: Defect, level_db: float, draws: int = 2
) -> Iterator[tuple[np.ndarray, float]]:
    """Each take with the defect, and the defect's frequency. They are the same at every level."""
    rng = np.random.default_rng(list(Defect).index(kind))
    for take in takes * draws:
        hz = rng.uniform(*RANGES_HZ[kind])
        yield add_defect(take.samples, take.rate, kind, level_db, rng, hz=hz), hz
