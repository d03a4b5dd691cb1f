"""Adding a hall's noise to test recordings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.settings import require_range
from amr_desktop.core.sound import SILENCE_DB, not_finite, resample, rms_db
from amr_desktop.core.take import Take

PAPER_SNRS_DB = (7.0, 2.0, -2.0)
DRAWS = 4  # stretches of the noise that each take is heard in


class Noise:
    def __init__(self, samples: Samples, rate: int) -> None:
        if not np.isfinite(samples).all():
            raise not_finite()
        if rms_db(samples) <= SILENCE_DB:
            raise SoundError("is silent, so it cannot serve as noise.")
        self._rate = rate
        self._at_rate: dict[int, Samples] = {rate: samples / samples.std()}

    def mixes(self, takes: Sequence[Take], snr_db: float, draws: int = DRAWS) -> Iterator[Take]:
        """Each take in turn, at its own level, with a few stretches of the noise added.

        The stretches are the same at every SNR and in every run.
        """
        require_range("The SNR in dB", snr_db, -60, 120)
        for number, take in enumerate(takes):
            noise, length = self._resampled(take.rate), len(take.samples)
            gain = 10 ** ((rms_db(take.samples) - snr_db) / 20)
            room = len(noise) - length if len(noise) > length else len(noise)
            for start in np.random.default_rng(number).integers(room, size=draws):
                stretch = noise[start : start + length]
                if len(stretch) < length:
                    stretch = np.resize(np.roll(noise, -start), length)
                yield replace(take, samples=take.samples + gain * stretch)

    def _resampled(self, rate: int) -> Samples:
        if rate not in self._at_rate:
            noise = resample(self._at_rate[self._rate], self._rate, rate)
            if rms_db(noise) <= SILENCE_DB:
                raise SoundError(f"that was given as noise holds nothing at {rate} Hz.")
            self._at_rate[rate] = noise / noise.std()
        return self._at_rate[rate]
