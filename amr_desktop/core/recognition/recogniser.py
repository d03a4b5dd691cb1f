"""Naming a sound."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from amr_desktop.core.arrays import Floats, Matrix, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.fcc import Extractor, too_short
from amr_desktop.core.settings import RecognitionSettings
from amr_desktop.core.sound import mono, not_finite


@dataclass(frozen=True, slots=True)
class Classification:
    label: str | None  # None for a sound unlike every class; BACKGROUND for the hall alone
    probabilities: dict[str, float]  # of every class, summing to 1


@dataclass(frozen=True, slots=True, eq=False)
class Recogniser:
    settings: RecognitionSettings
    labels: tuple[str, ...]
    means: Matrix
    variances: Matrix

    def classify(self, samples: ArrayLike, rate: int) -> Classification:
        return self.classify_stream([mono(samples)], rate)

    def classify_stream(self, blocks: Iterable[Samples], rate: int) -> Classification:
        extractor = Extractor(self.settings.features, rate)
        frames = np.concatenate([extractor.push(block) for block in blocks])
        if not len(frames):
            raise too_short(0, self.settings.features)
        if not np.isfinite(frames).all():
            raise not_finite()
        if np.abs(frames).max() < 0.01:
            raise SoundError("is silent.")
        return self.name(frames)

    def name(self, frames: Floats) -> Classification:
        costs = (frames[:, None] - self.means) ** 2 / self.variances + np.log(self.variances)
        votes = np.bincount(costs.sum(axis=2).argmin(axis=1), minlength=len(self.labels))
        shares = dict(zip(self.labels, (votes / len(frames)).tolist(), strict=True))
        return Classification(self.labels[votes.argmax()], shares)
