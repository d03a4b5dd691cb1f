"""A long recording as events, in constant memory."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.recognition.follower import SILENT, Follower
from amr_desktop.core.recognition.recogniser import Recogniser


@dataclass(frozen=True, slots=True)
class Event:
    """Silence and NaN are the gaps between events."""

    start_s: float
    end_s: float
    label: str | None  # None for an unknown sound
    confidence: float  # from 0 to 1, that the label is right for the event as a whole
    level_db: float  # RMS, against full scale


class Timeline:
    def __init__(self, recogniser: Recogniser, rate: int) -> None:
        self._recogniser = recogniser
        self._follower = Follower(recogniser, rate)
        self.ear = self._follower.ear
        self._state, self._start = SILENT, 0
        # A change is learnt late, so the latest frames wait before they are added to an event.
        self._waiting: Floats | None = None  # a row a frame: heard or not, power, evidence
        self._settled = 0
        self._total = np.zeros(1)

    def events(self, blocks: Iterable[Samples]) -> Iterator[Event]:
        """Each event as it ends. Raises `SoundError` at the end if there was none."""
        found = False
        for event in self._events(blocks):
            found = True
            yield event
        if not found:
            self.ear.require_sound()
            raise SoundError("has less than a second of unbroken sound. Use `amr classify`.")

    def _events(self, blocks: Iterable[Samples]) -> Iterator[Event]:
        for block in blocks:
            step = self._follower.push(block)
            power = np.zeros(len(step.evidence))
            power[step.frames.heard] = step.frames.power
            rows: Floats = np.column_stack((step.frames.heard, power, step.evidence))
            self._waiting = rows if self._waiting is None else np.vstack((self._waiting, rows))
            for change in step.changes:
                self._settle(change.frame)
                yield from self._close(self._settled * self.ear.hop_s)
                self._state = change.state
            self._settle(self.ear.frames - self._follower.longest_delay)
        self._settle(self.ear.frames)
        yield from self._close(self.ear.samples / self.ear.rate)

    def _settle(self, end: int) -> None:
        if self._waiting is not None and end > self._settled:
            done, self._waiting = np.split(self._waiting, [end - self._settled])
            self._total, self._settled = self._total + done.sum(axis=0), end

    def _close(self, end_s: float) -> Iterator[Event]:
        total, start = self._total, self._start
        self._total, self._start = np.zeros(1), self._settled
        if self._state == SILENT or not total[0]:
            return
        opinions = self._recogniser.judge(total[None, 2:] / total[0])
        answer = self._recogniser.classification(opinions, self._state)
        level_db = 10 * math.log10(max(total[1] / total[0], 1e-20))
        yield Event(start * self.ear.hop_s, end_s, answer.label, answer.confidence, level_db)
