"""The last moments of the live sound, for another thread to look at."""

import numpy as np

from amr_desktop.audio.source import Block, Trouble
from amr_desktop.storage.sound_file import Sound


class Tap:
    """An ear. `sound` is None until so many seconds have been heard without interruption."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._samples = np.empty(0, np.float32)
        self.sound: Sound | None = None

    def hear(self, block: Block) -> None:
        wanted = round(self._seconds * block.input.rate)
        self._samples = np.concatenate((self._samples, block.samples))[-wanted:]
        if len(self._samples) == wanted:
            self.sound = Sound(self._samples, block.input.rate)

    def miss(self, trouble: Trouble) -> None:
        self._samples, self.sound = self._samples[:0], None
