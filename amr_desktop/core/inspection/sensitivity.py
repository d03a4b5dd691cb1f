"""How faint a simulated defect the model would still reject."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Samples, Vector
from amr_desktop.core.errors import AmrError, Progress
from amr_desktop.core.inspection.defects import RANGES_HZ, Defect, add_defect
from amr_desktop.core.inspection.ear import Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge, combined

TRIALS = 5
_FAINTEST_DB, _START_DB, _LOUDEST_DB, _STEP_DB = -48, -18, 0, 6


@dataclass(frozen=True, slots=True, eq=False)
class Response:
    """How far four in five good takes move, at least, with a defect of each level added."""

    defect: Defect
    levels_db: Vector  # rising, relative to the unit's own sound
    distances: Vector

    def __post_init__(self) -> None:
        if len(self.levels_db) != len(self.distances):
            raise AmrError("The sensitivity check is inconsistent. Train the model again.")

    def faintest_db(self, limit: float) -> float | None:
        """None if not even a defect as loud as the unit is rejected."""
        rising = np.minimum.accumulate(self.distances[::-1])[::-1]
        if rising[-1] <= limit:
            return None
        return float(np.ceil(np.interp(np.log(limit), np.log(rising + 1e-9), self.levels_db)))


def seed_defects(
    ear: Ear,
    trials: Sequence[tuple[Samples, Gauge]],
    limits: tuple[float, float],
    progress: Progress,
) -> tuple[Response, ...]:
    """Each trial is a good take at the ear's rate, and a gauge that has not heard its unit.

    The levels go only as far as is needed to pass the lowest and the highest of the `limits`.
    """
    responses = []
    for done, defect in enumerate(Defect):
        progress(done / len(Defect))
        rng = np.random.default_rng(done)
        low_hz, high_hz = np.minimum(RANGES_HZ[defect], 0.97 * ear.high_hz)
        spots = low_hz + (high_hz - low_hz) * (np.arange(len(trials)) + rng.random()) / len(trials)
        added = [
            add_defect(samples, ear.rate, defect, 0, rng, hz=hz) - samples
            for (samples, _), hz in zip(trials, spots, strict=True)
        ]
        found = {_START_DB: _distance(ear, trials, added, _START_DB)}
        while found[level_db := min(found)] > limits[0] and level_db > _FAINTEST_DB:
            found[level_db - _STEP_DB] = _distance(ear, trials, added, level_db - _STEP_DB)
        while found[level_db := max(found)] <= limits[1] and level_db < _LOUDEST_DB:
            found[level_db + _STEP_DB] = _distance(ear, trials, added, level_db + _STEP_DB)
        responses.append(Response(defect, *np.array(sorted(found.items())).T))
    return tuple(responses)


def _distance(
    ear: Ear, trials: Sequence[tuple[Samples, Gauge]], added: Sequence[Samples], level_db: int
) -> float:
    distances = []
    for (samples, gauge), defect in zip(trials, added, strict=True):
        spoiled = ear.describe(samples + 10 ** (level_db / 20) * defect, ear.rate)
        distances.append(combined(gauge.oddness(stacked([spoiled])))[0])
    return float(np.sort(distances)[len(distances) // 5])
