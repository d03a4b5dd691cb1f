"""How loud the hall was when the bench was last idle. Noise must not mask a fault.

Nothing tells the station when the bench is idle: a unit often runs before its test is started.
So it looks back from the test for the last stretch that was the hall and not the unit.
"""

import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.inspection.verdict import Inspection, Verdict
from amr_desktop.core.model import Model
from amr_desktop.core.spectrum import Framer
from amr_desktop.core.take import BACKGROUND

_STEP_S, _STEPS = 0.1, 5
_STRETCHES_KEPT = 1200  # ten minutes
_LOUDER_DB = 6.0  # than the recorded background
_HARMLESS_DB = 30.0  # a hall this far below the good units masks nothing
_UNRECORDED_DB = 6.0  # with no background recorded, the hall must be this far below them
_STEP_UP_DB = 3.0  # the least that a unit adds to the hall


@dataclass(frozen=True, slots=True)
class _Stretch:
    level_db: float
    label: str | None = None  # looked up only where the level is over the limit


class HallWatch:
    def __init__(self, model: Model, rate: int) -> None:
        self._model, self._inspector, self._rate = model, model.require_inspector(), rate
        unit_db, hall_db = self._inspector.unit_level_db, self._inspector.background_level_db
        self.limit_db = (
            unit_db - _UNRECORDED_DB
            if hall_db is None
            else max(hall_db + _LOUDER_DB, unit_db - _HARMLESS_DB)
        )
        length = round(_STEP_S * rate) * _STEPS
        self._framer = Framer(length, length)
        self._stretches: deque[_Stretch] = deque(maxlen=_STRETCHES_KEPT)

    def push(self, samples: Samples) -> None:
        """Sound from between tests."""
        for stretch in self._framer.push(samples):
            if np.isfinite(stretch).all():
                self._stretches.append(self._describe(stretch))

    def excess_db(self, test: Inspection) -> float:
        """How far the idle hall before this test was over the limit, or 0."""
        earlier = list(reversed(self._stretches))
        start = next((n for n, stretch in enumerate(earlier) if self._idle(stretch, test)), None)
        if start is None:
            return 0.0
        levels = [stretch.level_db for stretch in earlier[start:]]
        place = 0
        while place + 1 < len(levels) and levels[place + 1] < levels[place] - 1:
            place += 1  # back through the unit's run-up
        # The quietest of a second and a half, so that putting a unit down is not a loud hall.
        return max(0.0, min(levels[place : place + 3]) - self.limit_db)

    def _idle(self, stretch: _Stretch, test: Inspection) -> bool:
        if stretch.level_db <= self.limit_db or stretch.label == BACKGROUND:
            return True
        step_db = (test.level_db or 0) - stretch.level_db
        if stretch.label is None:
            return step_db >= _STEP_UP_DB
        # It was named as a machine. Where a PASS is at stake, it may still be the next bench's.
        return test.verdict == Verdict.PASS and step_db >= 2 * _STEP_UP_DB

    def _describe(self, stretch: Floats) -> _Stretch:
        steps = stretch.reshape(_STEPS, -1)
        level_db = statistics.median(self._inspector.level_db(step, self._rate) for step in steps)
        if level_db <= self.limit_db:
            return _Stretch(level_db)
        try:
            return _Stretch(level_db, self._model.classify(stretch, self._rate).label)
        except SoundError:
            return _Stretch(level_db)
