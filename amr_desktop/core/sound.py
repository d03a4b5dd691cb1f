"""The one validator of incoming sound, and the plainest things to do with it."""

import numpy as np
import soxr
from numpy.typing import ArrayLike

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError

MIN_RATE, MAX_RATE = 1000, 768_000
MAX_CHANNELS = 256
SILENCE_DB = -200.0
DEAD_INPUT = 1e-3  # peak to peak: a converter's own noise, and a quarter of a bench at -66 dBFS
FULL_SCALE = 0.99
"""A sample this large counts as clipped: converters and 8-bit files stop a little short of 1."""


def mono(samples: ArrayLike) -> Samples:
    """The first channel as floats. Integers are taken as PCM, and scaled to full scale."""
    try:
        array = np.asarray(samples)
    except ValueError:
        raise SoundError("has rows of different lengths. Give one array of samples.") from None
    if array.dtype.kind not in "fiu":
        raise SoundError(f"holds {array.dtype} values. Give real numbers.")
    if array.ndim == 1:
        return _floats(array)
    if array.ndim != 2 or not 1 <= min(array.shape) <= MAX_CHANNELS:
        raise SoundError(f"has shape {array.shape}. Give samples, or samples by channels.")
    # Libraries disagree on which axis holds the channels. It is the short one.
    channels = array if len(array) < array.shape[1] else array.T
    first = _floats(channels[0])
    if swing(first) <= DEAD_INPUT:
        require_first_channel(np.array([swing(_floats(each)) for each in channels]))
    return first


def swing(samples: Floats) -> Floats:
    """Peak to peak, along the last axis."""
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray(np.ptp(samples, axis=-1))


def require_first_channel(swings: Floats) -> None:
    """Complain if only other channels hold any sound."""
    if swings[0] <= DEAD_INPUT and swings.max() > max(DEAD_INPUT, 10 * swings[0]):
        loudest = swings.argmax() + 1
        raise SoundError(
            f"is silent on channel 1, but has sound on channel {loudest}. Choose channel {loudest}."
        )


def _floats(array: np.ndarray) -> Samples:
    if array.dtype.kind == "f":
        return array.astype(np.float64 if array.itemsize >= 8 else np.float32, copy=False)
    if array.itemsize > 4:  # no converter gives these, so nothing says where full scale is
        raise SoundError("holds 64-bit integers. Give floats from -1 to 1, or int16 or int32.")
    half = 2.0 ** (8 * array.itemsize - 1)
    return array.astype(np.float32) / half - (array.dtype.kind == "u")


def whole_rate(rate: float) -> int:
    if not MIN_RATE <= rate <= MAX_RATE:
        raise SoundError(
            f"has a sample rate of {rate:g} Hz. Use a rate from {MIN_RATE} to {MAX_RATE} Hz."
        )
    return round(rate)


def not_finite() -> SoundError:
    return SoundError("holds samples that are not numbers (NaN or infinity). Record it again.")


def rms_db(samples: Samples) -> float:
    """The level in dB below full scale, without any DC offset."""
    power = float(np.var(samples)) if len(samples) else 0.0
    return float(10 * np.log10(power)) if power > 10 ** (SILENCE_DB / 10) else SILENCE_DB


def resample(samples: Samples, rate: int, new_rate: int) -> Samples:
    resampled: Samples = samples if rate == new_rate else soxr.resample(samples, rate, new_rate)
    return resampled
