"""Simulated defects, for the sensitivity check, the benchmark and the demo line."""

from enum import StrEnum

import numpy as np

from amr_desktop.core.arrays import Floats, Samples


class Defect(StrEnum):
    WHINE = "whine"
    TICK = "tick"
    HISS = "hiss"
    WOBBLE = "wobble"


RANGES_HZ = {
    Defect.WHINE: (1000.0, 7000.0),  # the sine
    Defect.TICK: (4.0, 20.0),  # hits a second
    Defect.HISS: (2000.0, 5500.0),  # the centre of one octave of noise
    Defect.WOBBLE: (5.0, 40.0),  # the amplitude modulation
}
_RING_HZ = (2000.0, 6000.0)
_DECAY_S = 0.001


def add_defect(
    samples: Samples,
    rate: int,
    kind: Defect,
    level_db: float,
    rng: np.random.Generator,
    *,
    hz: float | None = None,
) -> Samples:
    """The sound with a defect whose RMS is `level_db` relative to its own.

    Unless it is given, `hz` is drawn from the kind's range in `RANGES_HZ`.
    """
    hz = _draw_hz(RANGES_HZ[kind], rate, rng) if hz is None else hz
    count = len(samples)
    if kind == Defect.TICK:
        defect = _ticks(count, rate, hz, rng)
    elif kind == Defect.HISS:
        defect = _hiss(count, rate, hz, rng)
    else:
        defect = np.sin(2 * np.pi * (hz / rate * np.arange(count) + rng.random()))
        if kind == Defect.WOBBLE:
            defect *= samples - samples.mean()
    gain = 10 ** (level_db / 20) * float(samples.std()) / (float(defect.std()) or 1)
    spoiled: Samples = (samples + gain * defect).astype(samples.dtype)
    return spoiled


def _draw_hz(range_hz: tuple[float, float], rate: int, rng: np.random.Generator) -> float:
    low, high = np.minimum(range_hz, 0.44 * rate)
    return float(rng.uniform(low, high))


def _ticks(count: int, rate: int, per_second: float, rng: np.random.Generator) -> Floats:
    time = np.arange(round(8 * _DECAY_S * rate)) / rate
    ring = np.exp(-time / _DECAY_S) * np.sin(2 * np.pi * _draw_hz(_RING_HZ, rate, rng) * time)
    period = rate / per_second
    ticks = np.zeros(count + len(ring))
    starts = np.arange(rng.uniform(0, period), count, period).astype(int)
    ticks[starts[:, None] + np.arange(len(ring))] = ring
    return ticks[:count]


def _hiss(count: int, rate: int, centre_hz: float, rng: np.random.Generator) -> Floats:
    spectrum = np.zeros(count // 2 + 1, complex)
    low, high = (round(centre_hz * edge * count / rate) for edge in (2**-0.5, 2**0.5))
    octave = spectrum[low:high]
    octave[:] = rng.standard_normal(2 * len(octave)).view(complex)
    return np.fft.irfft(spectrum, count)
