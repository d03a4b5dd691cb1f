"""Fitting the mixture: each class is rehearsed at other speeds, and in noise at several SNRs.

Sounds are mixed as filter outputs, whose powers add, so no take goes through a second FFT.
"""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.filter_bank import edges_hz
from amr_desktop.core.recognition.mixture import MIXES, Texture
from amr_desktop.core.recognition.profile import Moments, Profile
from amr_desktop.core.settings import FccSettings

_DRAWS = 800  # pairs of frames to a Gaussian
_MOST_ROUNDS = 4  # of that many draws, for a class with much sound
_HALL_PAIRS = 160  # kept in the model
_SYNTHETIC_SHARE = 0.4  # of "anything": the hall will not always sound as it was recorded
_SPEED_SPREAD = 0.03
_STEEPEST_SLOPE = 1.2  # of synthetic noise: 0 is white, 0.5 pink and 1 brown
_ROUGHNESS = 0.7  # of its spectrum, in nepers
_SWELL = 0.04  # its mean change from frame to frame, in nepers


def spread(rows: Floats, count: int) -> Floats:
    """So many rows, taken evenly, and repeated if there are too few."""
    return rows.take(np.arange(count) * len(rows) // count, axis=0)


def hall_sample(pairs: Floats) -> Floats:
    """Enough of the background to mix with again: a row for each pair, in tenths of a dB."""
    sample = spread(pairs, min(len(pairs), _HALL_PAIRS)).astype(float)
    levels_db: Floats = 20 * np.log10(np.maximum(sample, 1e-9))
    return levels_db.reshape(len(sample), -1).round(1)


class Rehearsal:
    """Every class meets the same noise, so its fit does not depend on the other classes."""

    def __init__(self, settings: FccSettings, hall: Floats | None) -> None:
        self._texture = Texture(settings)
        self._log_hz = np.log(edges_hz(settings)[1:-1])
        random = np.random.default_rng(0)
        self._noises = self._synthetic_noise(random).astype(np.float32) ** 2
        self._halls = self._noises
        if hall is not None:
            drawn = spread(10 ** (hall / 10), _DRAWS).reshape(self._noises.shape)
            self._halls = random.permutation(drawn).astype(np.float32)
        self._chances = random.permutation(_DRAWS)[:, None, None] / _DRAWS
        self._mixes = [self._noise(share) * 10 ** (-snr_db / 10) for snr_db, share in MIXES]
        speeds = random.normal(0, _SPEED_SPREAD, (_DRAWS, 1))
        places = np.interp(self._log_hz + speeds, self._log_hz, np.arange(settings.filters))
        # The nearest filter, since interpolating would calm the frames.
        starts = settings.filters * np.arange(2 * _DRAWS).reshape(_DRAWS, 2, 1)
        self._sources = starts + np.rint(places).astype(int)[:, None]

    def _synthetic_noise(self, random: np.random.Generator) -> Floats:
        """Pairs of frames, each pair with a slope and a few broad humps of its own."""
        widths, filters = self._texture.widths, len(self._log_hz)
        orders = np.arange(1, filters)[:, None]
        ripples = np.cos(orders * np.pi * (np.arange(filters) + 0.5) / filters) / orders
        shapes = random.normal(0, _ROUGHNESS, (_DRAWS, filters - 1)) @ ripples
        shapes -= random.uniform(0, _STEEPEST_SLOPE, (_DRAWS, 1)) * self._log_hz
        flutter = random.normal(size=(_DRAWS, 2, filters)) * np.minimum(0.5, 0.7 / widths**0.5)
        swells = random.normal(size=(_DRAWS, 2, filters)) @ np.vstack((np.ones(filters), ripples))
        flutter += swells * random.exponential(_SWELL, (_DRAWS, 1, 1))
        noise = widths * np.exp(shapes[:, None] + flutter)
        levelled: Floats = noise / np.sqrt(self._texture.power(noise).mean(axis=1))[:, None, None]
        return levelled

    def _noise(self, synthetic_share: float) -> Floats:
        """Squared filter outputs."""
        return np.where(self._chances < synthetic_share, self._noises, self._halls)

    def anything(self) -> Moments:
        """The noise alone: a broad Gaussian, which a class has to beat."""
        return Moments.of(self._texture.features(self._noise(_SYNTHETIC_SHARE)), _DRAWS).rounded()

    def profile(self, label: str, pairs: Floats) -> Profile:
        """The class, from pairs whose mean power in each take is 1."""
        rounds = min(_MOST_ROUNDS, 1 + len(pairs) // _DRAWS)
        drawn = spread(pairs, rounds * _DRAWS)
        power = np.array([self._at_other_speeds(drawn[n::rounds]) for n in range(rounds)]) ** 2
        mixes = (power + noise for noise in self._mixes)
        features = (self._texture.features(mix.reshape(drawn.shape)) for mix in mixes)
        return Profile(label, tuple(Moments.of(each, len(pairs)).rounded() for each in features))

    def _at_other_speeds(self, pairs: Floats) -> Floats:
        moved: Floats = (pairs / self._texture.widths).take(self._sources) * self._texture.widths
        return moved
