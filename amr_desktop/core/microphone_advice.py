"""What is wrong with a microphone's signal, if anything, from a second or two of it."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from amr_desktop.core.arrays import Samples
from amr_desktop.core.sound import FULL_SCALE, rms_db
from amr_desktop.core.spectrum import frames_of, magnitudes

_DEAD_DB = -100.0  # below the noise of a 16-bit converter
_QUIET_DB = -55.0  # only advice: benches are known to work at -66 dBFS
_BAND_HZ = 250
_WANTED_HZ = 12_000  # hiss and bearings are heard up here
_LOWEST_CUT_HZ = 3000  # a telephone's band ends above this
_CLIFF_DB = 25.0  # within four bands, and for good: no machine's spectrum falls so


class Finding(StrEnum):
    NO_SIGNAL = "no_signal"
    CLIPPING = "clipping"
    TOO_QUIET = "too_quiet"
    NO_HIGHS = "no_highs"


@dataclass(frozen=True, slots=True)
class Advice:
    finding: Finding
    text: str


def advise(samples: Samples, rate: int) -> list[Advice]:
    """Nothing, for a good signal."""
    level_db = rms_db(samples) if np.isfinite(samples).all() else _DEAD_DB
    if level_db <= _DEAD_DB:
        text = (
            "Check the cable and the channel, that the microphone is not muted, and that the "
            "system lets this program use it."
        )
        return [Advice(Finding.NO_SIGNAL, text)]
    advice = []
    if np.abs(samples).max() >= FULL_SCALE:
        advice.append(Advice(Finding.CLIPPING, "Lower the gain, or move the microphone back."))
    elif level_db < _QUIET_DB:
        text = "If a unit is running, raise the gain or move the microphone nearer."
        advice.append(Advice(Finding.TOO_QUIET, text))
    if (top_hz := _top_hz(samples, rate)) < _WANTED_HZ:
        text = (
            f"Nothing is heard above about {top_hz / 1000:.0f} kHz. Turn off the system's voice "
            "processing, set the device to 48 kHz, and use no headset or Bluetooth."
        )
        advice.append(Advice(Finding.NO_HIGHS, text))
    return advice


def _top_hz(samples: Samples, rate: int) -> float:
    """Where a filter or a low rate cuts the spectrum off."""
    bins = 10
    length = rate * bins // _BAND_HZ
    window = np.blackman(length).astype(samples.dtype)  # Hamming's leakage would fill the cliff
    frames = frames_of(samples, length, length)
    if not len(frames):
        return rate / 2
    power = (magnitudes(frames, window=window).astype(float) ** 2).mean(axis=0)
    # Medians, so that a strong tone is no cliff.
    bands = np.median(power[: len(power) // bins * bins].reshape(-1, bins), axis=1)
    bands_db = 10 * np.log10(bands + 1e-30)
    for band in range(_LOWEST_CUT_HZ // _BAND_HZ, len(bands) - 4):
        if bands_db[band - 2 : band].min() - bands_db[band + 3 :].max() > _CLIFF_DB:
            return (band + 2) * _BAND_HZ
    return rate / 2
