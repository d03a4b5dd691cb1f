"""Noticing that a unit has started: for the sound trigger, and for recording hands-free."""

from collections.abc import Callable

from amr_desktop.core.arrays import Samples
from amr_desktop.core.spectrum import Framer

_STEP_S = 0.1
_QUIET_STEPS = 5  # before the next unit can start
_LOUD_STEPS = 2  # so that a knock starts nothing


class Onset:
    """Fires when the level, having been below the threshold, rises above it and stays there."""

    def __init__(
        self, threshold_db: float, rate: int, level_db: Callable[[Samples], float]
    ) -> None:
        self._threshold_db, self._level_db = threshold_db, level_db
        step = round(_STEP_S * rate)
        self._framer = Framer(step, step)
        self._quiet = self._loud = 0

    @property
    def armed(self) -> bool:
        return self._quiet >= _QUIET_STEPS

    def push(self, samples: Samples) -> Samples | None:
        """If a unit began: its sound so far, from the first step that it wholly fills."""
        steps = self._framer.push(samples)
        for place, step in enumerate(steps):
            if self._level_db(step) < self._threshold_db:
                self._quiet, self._loud = self._quiet + 1, 0
                continue
            self._loud += 1
            if not self.armed:
                self._quiet = 0
            elif self._loud >= _LOUD_STEPS:
                self._quiet = 0
                return self._framer.drain(steps[place:].ravel())
        return None


def threshold_db(unit_db: float, hall_db: float | None) -> float:
    """Halfway from the hall to the unit, but never so low that handling a unit starts a test."""
    return unit_db - 10 if hall_db is None else max((unit_db + hall_db) / 2, unit_db - 18)
