"""Noticing that a unit has started: for the sound trigger, and for recording hands-free."""

from collections.abc import Callable

from amr_desktop.core.arrays import Samples
from amr_desktop.core.spectrum import Framer

STEP_S = 0.1
_QUIET_STEPS = 5  # before the next unit can start
_LOUD_STEPS = 2  # so that a knock starts nothing


class Onset:
    """Fires when the level, having been below the threshold, rises above it and stays there."""

    def __init__(
        self, threshold_db: float, rate: int, level_db: Callable[[Samples], float]
    ) -> None:
        self._threshold_db, self._level_db = threshold_db, level_db
        step = round(STEP_S * rate)
        self._framer = Framer(step, step)
        self._quiet = self._loud = 0

    @property
    def armed(self) -> bool:
        return self._quiet >= _QUIET_STEPS

    def push(self, samples: Samples) -> bool:
        """Whether a unit began within the last two steps."""
        began = False
        for step in self._framer.push(samples):
            if self._level_db(step) < self._threshold_db:
                self._quiet, self._loud = self._quiet + 1, 0
                continue
            self._loud += 1
            if self._loud >= _LOUD_STEPS or not self.armed:
                began, self._quiet = began or self.armed, 0
        return began
