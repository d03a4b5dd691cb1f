"""The steady answer to a running sound."""

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.fcc import Extractor
from amr_desktop.core.recognition.recogniser import Classification, Recogniser


class Follower:
    def __init__(self, recogniser: Recogniser, rate: int) -> None:
        self._recogniser = recogniser
        self._extractor = Extractor(recogniser.settings.features, rate)
        self._frames: Floats = np.empty((0, recogniser.settings.features.width))
        self.answer: Classification | None = None

    def push(self, samples: Samples) -> None:
        self._frames = np.concatenate((self._frames, self._extractor.push(samples)))[-32:]
        heard = self._frames[np.abs(self._frames).max(axis=1) > 0.01]
        self.answer = self._recogniser.name(heard) if len(heard) > 15 else None
