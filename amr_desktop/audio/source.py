"""What every source of live sound gives, and the clock of those that have none of their own."""

import time
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from amr_desktop.core.arrays import Samples
from amr_desktop.core.origin import Input

BLOCK_S = 1 / 30


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    samples: Samples
    input: Input
    position: int  # of its first sample, counted from the source's start
    gap: bool = False  # sound was lost just before it, or inside it


class TroubleCode(StrEnum):
    OPENING = "opening"
    LOST = "microphone_lost"
    STALLED = "microphone_stalled"
    ENDED = "source_ended"
    ERROR = "internal_error"


@dataclass(frozen=True, slots=True)
class Trouble:
    """Why no sound is being heard, and what to do about it."""

    code: TroubleCode
    text: str


class Source(Protocol):
    @property
    def input(self) -> Input: ...

    def read(self, timeout_s: float) -> Block | Trouble | None:
        """All sound since the last call, or why there is none, or None if it is not yet due."""

    def close(self) -> None:
        """Let go of the source, without waiting long for it."""


class Pace:
    """Holds a file or a simulation to `speed` times real time."""

    def __init__(self, speed: float) -> None:
        self._step_s = BLOCK_S / speed
        self._due = 0.0

    def wait(self, timeout_s: float) -> bool:
        """Whether the next block fell due within the timeout."""
        now = time.monotonic()
        self._due = max(self._due, now - BLOCK_S)  # after a hold-up, go on without a rush
        if self._due > now:
            time.sleep(min(timeout_s, self._due - now))
        if self._due > now + timeout_s:
            return False
        self._due += self._step_s
        return True
