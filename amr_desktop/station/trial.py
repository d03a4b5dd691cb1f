"""One test in progress: what has been heard of it, and the judgement of that."""

from dataclasses import dataclass, field, replace

import numpy as np

from amr_desktop.audio.source import Block
from amr_desktop.core.arrays import Samples
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Inspection, Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.core.reference import compare_with_reference
from amr_desktop.station.hall import HallWatch
from amr_desktop.station.reasons import StationCode, invalid
from amr_desktop.station.retests import MAX_RETESTS
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.database import now
from amr_desktop.storage.sound_file import Sound


@dataclass(slots=True, eq=False)
class Trial:
    attempt: Attempt  # INVALID until it is judged, so that what was not measured has not passed
    inspector: Inspector | None = None  # None for a start that was refused
    reference: list[Sound] = field(default_factory=list)
    retests: int = 0  # of this unit, before this test
    over: bool = False  # and waiting to be stored
    _pieces: list[Samples] = field(default_factory=lambda: [np.empty(0, np.float32)])
    _count: int = 0

    @property
    def needed(self) -> int:
        """The samples that the listening window is cut from."""
        if self.inspector is None:
            return 1
        rate = self.attempt.input.rate
        return round(self.inspector.skip_s * rate) + round(self.inspector.seconds * rate)

    @property
    def progress(self) -> float:
        return min(1.0, self._count / self.needed)

    @property
    def samples(self) -> Samples:
        return np.concatenate(self._pieces)[: self.needed]

    def hear(self, block: Block, hall: HallWatch) -> None:
        self._pieces.append(block.samples)
        self._count += len(block.samples)
        if block.gap or block.input != self.attempt.input:
            text = "Some sound was lost. Test again. If it recurs, close other programs."
            self.end(invalid(StationCode.OVERFLOW, text))
        elif self._count >= self.needed:
            self.end(self._judge(hall))

    def end(self, inspection: Inspection) -> None:
        last_chance = self.retests + 1 >= MAX_RETESTS
        set_aside = inspection.verdict == Verdict.INVALID and last_chance
        self.attempt = replace(self.attempt, time=now(), inspection=inspection, set_aside=set_aside)
        self.over = True

    def _judge(self, hall: HallWatch) -> Inspection:
        assert self.inspector is not None
        samples, rate = self.samples, self.attempt.input.rate
        found = self.inspector.inspect(samples, rate)
        if found.verdict == Verdict.INVALID:
            return found
        window, passed = self.inspector.window.cut(samples, rate), found.verdict == Verdict.PASS
        # The demo line changes machine with no idle moment, and its hall is always the same.
        if self.attempt.input.origin != Origin.DEMO and hall.too_loud(window, passed):
            text = (
                "The hall is much louder than when this product was trained, and could hide a "
                "fault. Stop the unit, wait until the hall is quieter, and test again."
            )
            return invalid(StationCode.LOUD_HALL, text)
        if self.attempt.kind == Kind.REFERENCE:
            heard, *takes = map(self._window, (Sound(samples, rate), *self.reference))
            return replace(compare_with_reference(heard, takes), level_db=found.level_db)
        return found

    def _window(self, sound: Sound) -> tuple[Samples, int]:
        """The listening window or, of a take that is too short for it, the end."""
        assert self.inspector is not None
        length = round(self.inspector.seconds * sound.rate)
        start = round(self.inspector.skip_s * sound.rate)
        return sound.samples[: start + length][-length:], sound.rate
