"""How loud the hall was when the bench was last idle. Noise must not mask a fault.

Nothing tells the station when the bench is idle: a unit often runs before its test is started.
So it looks back from the test for the last stretch that was the hall and not the unit.
"""

import statistics
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.model import Model
from amr_desktop.core.spectrum import Framer, frames_of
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
    lowest_db: float  # of any step: a gap between two units may be shorter than a stretch
    label: str | None  # looked up only where the level is over the limit


class HallWatch:
    def __init__(self, model: Model, rate: int) -> None:
        self._model, self._inspector, self._rate = model, model.require_inspector(), rate
        unit_db, hall_db = self._inspector.unit_level_db, self._inspector.background_level_db
        self.limit_db = (
            unit_db - _UNRECORDED_DB
            if hall_db is None
            else max(hall_db + _LOUDER_DB, unit_db - _HARMLESS_DB)
        )
        self._step = round(_STEP_S * rate)
        self._framer = Framer(self._step * _STEPS, self._step * _STEPS)
        self._stretches: deque[_Stretch] = deque(maxlen=_STRETCHES_KEPT)

    def push(self, samples: Samples) -> None:
        """Sound from between tests."""
        for stretch in self._framer.push(samples):
            if np.isfinite(stretch).all():
                self._stretches.append(self._describe(stretch))

    def too_loud(self, window: Samples, passed: bool) -> bool:
        """Whether the idle hall was over the limit before this listening window."""
        steps = frames_of(window, self._step, self._step)
        levels = sorted(self._inspector.level_db(step, self._rate) for step in steps)
        # A faulty unit may run unevenly, and its own quiet moments are not the hall.
        unit_db = levels[len(levels) // 2 if passed else 0]
        faintest_db = self._inspector.hearing.quietest_db - 1  # that a good unit could be

        def busy(stretch: _Stretch) -> bool:
            if stretch.level_db <= self.limit_db or stretch.label == BACKGROUND:
                return False
            step_db = unit_db - stretch.level_db
            if stretch.label is None or stretch.level_db < faintest_db:
                return step_db < _STEP_UP_DB
            # It could be a good unit. Where a PASS is at stake, it may be the next bench's.
            return not passed or step_db < 2 * _STEP_UP_DB

        idle = [stretch.lowest_db for stretch in dropwhile(busy, reversed(self._stretches))]
        place = 0
        while place + 1 < len(idle) and idle[place + 1] < idle[place] - 1:
            place += 1  # back through the unit's run-up
        # The quietest moment of 1.5 s, so that putting a unit down is not a loud hall.
        return min(idle[place : place + 3], default=self.limit_db) > self.limit_db

    def _describe(self, stretch: Floats) -> _Stretch:
        steps = stretch.reshape(_STEPS, -1)
        levels = [self._inspector.level_db(step, self._rate) for step in steps]
        level_db, label = statistics.median(levels), None
        if level_db > self.limit_db:
            with suppress(SoundError):
                label = self._model.classify(stretch, self._rate).label
        return _Stretch(level_db, min(levels), label)
