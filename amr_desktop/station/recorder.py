"""Writing a take while it is recorded."""

import os
import wave
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from amr_desktop.audio.source import Block, Trouble
from amr_desktop.core.arrays import Samples
from amr_desktop.core.origin import Input
from amr_desktop.storage.files import make_folder

MAX_TAKE_S = 1800.0  # far inside the 4 GB of a WAV file, even at 384 kHz
_GAP = "Some sound was lost on its way from the source. If that recurs, close other programs."

Gate = Callable[[Block], Samples | None]
"""Given each block until it returns the sound with which the take begins."""


@dataclass(frozen=True, slots=True)
class Recorded:
    seconds: float  # with 0, there is no file
    peak: float
    problem: str | None  # why it ended early. What came before that is kept, and has no hole.


class Recorder:
    """An ear that records one take. Any thread may read `seconds` and `ended`.

    The `wave` module rewrites the header with every block, so a crash leaves an ordinary file.
    """

    def __init__(self, path: Path, seconds: float | None = None, gate: Gate | None = None) -> None:
        self.path = path
        self.seconds = 0.0
        self.ended: Future[Recorded] = Future()
        self._wanted_s = min(seconds or MAX_TAKE_S, MAX_TAKE_S)
        self._gate: Gate = gate or (lambda block: block.samples)
        self._input: Input | None = None
        self._peak = 0.0
        self._open = ExitStack()

    def hear(self, block: Block) -> None:
        if self.ended.done():
            return
        try:
            if self._input is None:
                self._begin(block)
            elif block.gap or block.input != self._input:
                self.stop(_GAP)
            else:
                self._write(block.samples)
        except OSError as error:
            self.stop(self._unwritable(error))

    def miss(self, trouble: Trouble) -> None:
        self.stop(trouble.text)

    def stop(self, problem: str | None = None) -> None:
        if self.ended.done():
            return
        try:
            self._open.close()
            if self._input and not self.seconds:
                self.path.unlink()
        except OSError as error:
            problem = problem or self._unwritable(error)
        self.ended.set_result(Recorded(self.seconds, self._peak, problem))

    def _begin(self, block: Block) -> None:
        samples = None if block.gap else self._gate(block)
        if samples is None:
            return
        make_folder(self.path.parent)
        self._file = self._open.enter_context(self.path.open("xb"))
        self._input = block.input
        self._open.callback(os.fsync, self._file.fileno())
        self._wave = self._open.enter_context(wave.Wave_write(self._file))
        self._wave.setparams((1, 3, block.input.rate, 0, "NONE", ""))
        self._write(samples)

    def _write(self, samples: Samples) -> None:
        if not np.isfinite(samples).all():
            self.stop("The source sent samples that are not numbers.")
            return
        rate = self._wave.getframerate()
        wanted = round(self._wanted_s * rate)
        samples = samples[: wanted - self._wave.tell()]
        steps = np.rint(samples.clip(-1, 1) * 2**23).clip(max=2**23 - 1).astype("<i4")
        self._wave.writeframes(steps.view(np.uint8).reshape(-1, 4)[:, :3].tobytes())
        self._file.flush()
        self._peak = max(self._peak, float(np.abs(samples).max(initial=0)))
        self.seconds = self._wave.tell() / rate
        if self._wave.tell() >= wanted:
            self.stop()

    def _unwritable(self, error: OSError) -> str:
        return f'"{self.path}" could not be written: {error.strerror}. Check the disk.'
