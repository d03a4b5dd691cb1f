"""Frequency cepstral coefficients, as in Lipar et al. (2015)."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.core.filter_bank import FilterBank, filter_bank
from amr_desktop.core.settings import FccSettings, Scale
from amr_desktop.core.sound import mono, not_finite, whole_rate
from amr_desktop.core.spectrum import Framer, spectra

FLOOR = 1e-15  # 300 dB below full scale: it only keeps the logarithm of digital silence finite
_PAPER = FccSettings()
_SCALES = {scale.value: scale for scale in Scale}


class Extractor:
    """FCCs of a file or a stream: push the samples in blocks of any size."""

    def __init__(self, settings: FccSettings, rate: int) -> None:
        self.settings, self.rate = settings, whole_rate(rate)
        self.bank = filter_bank(settings, self.rate)
        self.framer = Framer(settings.frame_length(self.rate), settings.hop(self.rate))

    def push(self, samples: Samples) -> Floats:
        """The coefficients of each frame that these samples complete."""
        return cepstra(self.push_bands(samples), self.settings.width)

    def push_bands(self, samples: Samples) -> Floats:
        """The output of each filter, for each frame that these samples complete."""
        return self.bands_of(self.framer.push(samples))

    def bands_of(self, frames: Floats) -> Floats:
        bins, weights = self.bank.bins, _weights(self.bank, frames.dtype)
        bands = np.empty((len(frames), self.settings.filters), frames.dtype)
        wide = 3 * len(weights) > frames.shape[1]  # then whole rows are faster than cut ones
        with np.errstate(invalid="ignore", over="ignore"):  # callers look for NaN in the result
            np.setbufsize(256)  # for this block only: a larger buffer makes NumPy copy the rows
            for rows, spectrum in spectra(frames):
                magnitude = np.abs(spectrum)[:, bins] if wide else np.abs(spectrum[:, bins])
                np.matmul(magnitude, weights, out=bands[rows])
        return bands


@lru_cache(maxsize=64)
def _weights(bank: FilterBank, dtype: np.dtype[np.floating]) -> Floats:
    return bank.weights.astype(dtype, copy=False)


def cepstra(bands: Floats, width: int) -> Floats:
    """c(1) to c(width) of each row of filter outputs."""
    with np.errstate(invalid="ignore"):
        return np.log(np.maximum(bands, FLOOR)) @ _cosines(bands.shape[-1], width, bands.dtype)


@lru_cache(maxsize=64)
def _cosines(filters: int, width: int, dtype: np.dtype[np.floating]) -> Floats:
    angles = np.outer(np.arange(filters) + 0.5, np.arange(1, width + 1)) * np.pi / filters
    cosines: Floats = np.cos(angles).astype(dtype)
    return cosines


def too_short(seconds: float, settings: FccSettings) -> SoundError:
    return SoundError(
        f"is {seconds:.2g} s long, but one frame needs {settings.frame_ms / 1000:g} s. "
        "Record for longer, or shorten the frame."
    )


def fcc(
    samples: ArrayLike,
    rate: int,
    *,
    scale: Scale | str = _PAPER.scale,
    filters: int = _PAPER.filters,
    coefficients: int = _PAPER.coefficients,
    frame_ms: float = _PAPER.frame_ms,
    overlap_percent: float = _PAPER.overlap_percent,
    low_hz: float = _PAPER.low_hz,
    high_hz: float = _PAPER.high_hz,
) -> Floats:
    """Frames x coefficients, in the precision of the samples. The defaults are the paper's."""
    if scale.lower() not in _SCALES:
        raise AmrError(f'There is no scale "{scale}". Choose one of: {", ".join(Scale)}.')
    settings = FccSettings(
        scale=_SCALES[scale.lower()],
        filters=filters,
        coefficients=coefficients,
        frame_ms=frame_ms,
        overlap_percent=overlap_percent,
        low_hz=low_hz,
        high_hz=high_hz,
    )
    sound = mono(samples)
    extractor = Extractor(settings, rate)
    result = extractor.push(sound)
    if not len(result):
        raise too_short(len(sound) / rate, settings)
    # A bad sample spoils its frames, so only those after the last frame need a look of their own.
    if not (np.isfinite(result).all() and np.isfinite(sound[-extractor.framer.length :]).all()):
        raise not_finite()
    return result
