"""A sound file, heard as if it were live."""

from collections.abc import Generator
from pathlib import Path

from amr_desktop.audio.source import BLOCK_S, Block, Pace, Trouble, TroubleCode
from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.spectrum import Framer
from amr_desktop.storage.files import text_of
from amr_desktop.storage.sound_file import open_sound


class FileSource:
    def __init__(self, path: Path, channel: int | None = None, *, speed: float = 1.0) -> None:
        with open_sound(path, channel) as stream:
            self.input = Input(Origin.FILE, text_of(path.name), channel or 1, stream.rate)
        self._pieces = _pieces(path, channel)
        self._pace = Pace(speed)
        self._position = 0
        self._ending = f'"{self.input.name}" has ended. Open it again, or choose another source.'

    def read(self, timeout_s: float) -> Block | Trouble | None:
        if not self._pace.wait(timeout_s):
            return None
        try:
            samples = next(self._pieces, None)
        except AmrError as error:
            samples, self._ending = None, str(error)
        if samples is None:
            self._pace = Pace(1.0)
            self._pace.wait(0)
            return Trouble(TroubleCode.ENDED, self._ending)
        self._position += len(samples)
        return Block(samples, self.input, self._position - len(samples))

    def close(self) -> None:
        self._pieces.close()


def _pieces(path: Path, channel: int | None) -> Generator[Samples, None, None]:
    with open_sound(path, channel) as stream:
        size = round(stream.rate * BLOCK_S)
        framer = Framer(size, size)
        for block in stream.blocks:
            yield from framer.push(block)
