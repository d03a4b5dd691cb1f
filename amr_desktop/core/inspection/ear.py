"""Turning the sound of one test into curves, each of which a person can be shown.

Stored models hold these curves, so any change to them needs a new version of the model format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.filter_bank import edges_hz, filter_bank
from amr_desktop.core.inspection import envelopes, phases
from amr_desktop.core.inspection.curves import (
    cell_means,
    cell_peaks,
    decibels,
    distinct,
    geometric_cells,
    power_spectrogram,
    quantiles,
    running_median,
    spectrogram,
    widened,
)
from amr_desktop.core.settings import FccSettings, Scale, require_range
from amr_desktop.core.sound import resample

MIN_RATE, MAX_RATE = 4000, 48_000
MIN_SECONDS = 0.5
_TOP_HZ = 16_000
_TOP_SHARE = 0.45  # of the rate: above this, every resampler and sound card rolls off differently
_RANGE = 3e-6  # what is 55 dB below the mean of the spectrum is rounding noise, not the unit
_LARGEST = 1e5  # keeps the power of a wrongly scaled float file finite
_TONE_ZONES_HZ = (1000, 2000)  # the hall's stray tones in one zone must not dull the others
_NOISE_HZ = 600  # below this, the hall's rumble comes and goes


class Curve(StrEnum):
    """All are in dB, and only the level depends on the gain."""

    LEVEL = "level"
    SPECTRUM = "spectrum"  # in mel bands
    BALANCE = "balance"  # the spectrum in eight wide bands
    NOISE = "noise"  # the spectrum without its tones or its low end
    LOW_TONES = "low_tones"  # the height of each tone over the noise around it
    MID_TONES = "mid_tones"
    HIGH_TONES = "high_tones"
    BURSTS = "bursts"  # the loudest moment of each band, over its level when running
    SWING = "swing"  # how far each band strays over the whole test
    FLUTTER = "flutter"  # how far each band moves from one frame to the next
    IMPACTS = "impacts"  # the highest peaks of each band over its running level
    MODULATION = "modulation"  # the spectrum of each band's envelope
    RHYTHM = "rhythm"  # the height of each peak in that spectrum
    PHASES = "phases"  # the spectrum after a pause, over that before it


TONE_CURVES = (Curve.LOW_TONES, Curve.MID_TONES, Curve.HIGH_TONES)
Curves = dict[Curve, Floats]


@dataclass(frozen=True, slots=True, eq=False)
class Description:
    curves: Curves
    noise_db: float  # the mean that was taken from the noise curve
    course: Floats  # the power in each `Ear.step_s`
    envelopes: Floats  # bands x time, at `Ear.envelope_rate`

    @property
    def level_db(self) -> float:
        return float(self.curves[Curve.LEVEL][0])


def stacked(descriptions: Sequence[Description]) -> Curves:
    """Each curve of several sounds, as one array."""
    return {curve: np.array([each.curves[curve] for each in descriptions]) for curve in Curve}


@dataclass(frozen=True, slots=True)
class Ear:
    """Every sound is brought to one rate, so that it has the same curves however it was saved."""

    rate: int

    def __post_init__(self) -> None:
        require_range("The rate of inspection in Hz", self.rate, MIN_RATE, MAX_RATE)

    @property
    def high_hz(self) -> float:
        return min(_TOP_HZ, _TOP_SHARE * self.rate)

    @property
    def min_rate(self) -> int:
        return round(self.high_hz / _TOP_SHARE)

    @property
    def step_s(self) -> float:
        return _plan(self).medium / 2 / self.rate

    @property
    def envelope_rate(self) -> float:
        return 2 * self.rate / _plan(self).short

    @property
    def sizes(self) -> dict[Curve, int]:
        """The number of points in each curve."""
        bands = len(_plan(self).short_bands)  # one more than the bands: the last is all together
        several = {Curve.MODULATION: bands, Curve.RHYTHM: bands}
        sizes = {curve: len(self.axis(curve)) * several.get(curve, 1) for curve in Curve}
        return sizes | {Curve.IMPACTS: 2 * bands}

    def axis(self, curve: Curve) -> Floats:
        """The frequency of each point along the curve's last axis."""
        return _plan(self).axes[curve]

    def prepare(self, samples: Samples, rate: int) -> Samples:
        bounded = samples.clip(-_LARGEST, _LARGEST).astype(np.float32, copy=False)
        bounded -= bounded.mean()
        return resample(bounded, rate, self.rate)

    def level_db(self, samples: Samples, rate: int) -> float:
        plan = _plan(self)
        if len(samples) * self.rate < plan.medium * rate:
            return float(decibels(np.zeros(1))[0])
        power = power_spectrogram(self.prepare(samples, rate), plan.medium, plan.bins)
        return float(decibels(power.sum(axis=1).mean(keepdims=True))[0])

    def describe(self, samples: Samples, rate: int) -> Description:
        plan, sound = _plan(self), self.prepare(samples, rate)
        power = power_spectrogram(sound, plan.medium, plan.bins)
        course = power.sum(axis=1)
        level = course.mean(keepdims=True)
        floor_per_hz = _RANGE * level[0] / self.high_hz + np.float32(1e-30)
        floor = floor_per_hz * self.rate  # divided by a frame's length, it is that of one bin
        mel = np.ascontiguousarray((power @ plan.weights).T) + floor / plan.medium
        curves = {
            Curve.LEVEL: decibels(level),
            Curve.PHASES: phases.contrast(mel, course),
            **_band_curves(mel),
            **_tone_curves(sound, plan, floor / plan.long),
        }
        noise_db = float(curves[Curve.NOISE].mean())
        curves[Curve.NOISE] -= noise_db
        bands = envelopes.band_envelopes(sound, plan.short, plan.short_bands, floor / plan.short)
        curves[Curve.IMPACTS] = envelopes.impacts(bands)
        curves[Curve.MODULATION], curves[Curve.RHYTHM] = envelopes.modulation(bands)
        return Description(curves, noise_db, course, bands)


@dataclass(frozen=True, slots=True, eq=False)
class _Plan:
    short: int  # frames of about 4 ms, for impacts
    medium: int  # about 32 ms, for the spectrum
    long: int  # about 256 ms, for tones
    bins: slice
    weights: Floats  # medium bins x mel bands
    short_bands: np.ndarray  # edges, in bins
    tone_cells: np.ndarray
    noise_cells: np.ndarray
    tone_zones: np.ndarray  # the cells at which the later zones begin
    axes: dict[Curve, Floats]


@lru_cache(maxsize=8)
def _plan(ear: Ear) -> _Plan:
    quick_lengths = np.array([16, 24, 32, 48, 64, 96, 128, 192])
    short = int(quick_lengths[np.abs(quick_lengths - 0.004 * ear.rate).argmin()])
    medium, long = 8 * short, 64 * short
    mel = FccSettings(
        scale=Scale.MEL,
        filters=min(64, medium // 4),
        frame_ms=1000 * medium / ear.rate,
        high_hz=ear.high_hz,
    )
    bank, edges = filter_bank(mel, ear.rate), edges_hz(mel)
    weights = (bank.weights / bank.weights.sum(axis=0)).astype(np.float32)

    short_bins = int(ear.high_hz * short / ear.rate)
    spacing = np.linspace(0, 1, envelopes.BANDS + 1) ** 1.3
    short_bands = 1 + distinct(spacing * short_bins)
    bin_hz = ear.rate / long
    tone_cells = geometric_cells(10, int(ear.high_hz / bin_hz), 0.005)
    noise_hz = edges_hz(replace(mel, filters=35, low_hz=_NOISE_HZ))
    noise_cells = (noise_hz / bin_hz).astype(int)

    def centres(cells: np.ndarray) -> Floats:
        return np.asarray((cells[:-1] + cells[1:] - 1) / 2)

    tones_hz = centres(tone_cells) * bin_hz
    tone_zones = np.searchsorted(tones_hz, np.minimum(_TONE_ZONES_HZ, 0.8 * ear.high_hz))
    modulation_hz = centres(envelopes.MODULATION_CELLS) * 2 * ear.rate / short / envelopes.PADDED
    axes = {
        Curve.LEVEL: np.zeros(1),
        Curve.SPECTRUM: edges[1:-1],
        Curve.BALANCE: edges[1:-1].reshape(8, -1).mean(axis=1),
        Curve.NOISE: centres(noise_cells) * bin_hz,
        **dict(zip(TONE_CURVES, np.split(tones_hz, tone_zones), strict=True)),
        Curve.BURSTS: edges[1:-1],
        Curve.SWING: edges[1:-1].reshape(16, -1).mean(axis=1),
        Curve.PHASES: edges[1:-1],
        Curve.FLUTTER: edges[1:-1],
        Curve.IMPACTS: centres(short_bands) * ear.rate / short,
        Curve.MODULATION: modulation_hz,
        Curve.RHYTHM: modulation_hz,
    }
    cells = short_bands, tone_cells, noise_cells
    return _Plan(short, medium, long, bank.bins, weights, *cells, tone_zones, axes)


def _band_curves(bands: Floats) -> Curves:
    # Means of magnitudes: a pause would rule a mean of decibels, and one bang a mean of powers.
    spectrum = 20 * np.log10(np.sqrt(bands).mean(axis=1))
    spectrum -= spectrum.mean()
    over_time = 10 * np.log10(bands)
    wide = over_time.reshape(16, -1, bands.shape[1]).mean(axis=1)
    # The lowest of five frames in a row, so that a burst must last: clicks have their own view.
    lasting = -widened(-over_time, 2)
    return {
        Curve.BURSTS: lasting.max(axis=1) - quantiles(over_time, 0.75)[0],
        Curve.SPECTRUM: spectrum,
        Curve.BALANCE: spectrum.reshape(8, -1).mean(axis=1),
        Curve.SWING: 10 * np.log10(wide.var(axis=1) + 0.01),
        Curve.FLUTTER: 10 * np.log10(np.square(np.diff(over_time)).mean(axis=1) + 0.01),
    }


def _tone_curves(sound: Samples, plan: _Plan, floor: np.floating) -> Curves:
    frames = spectrogram(sound, plan.long, slice(max(plan.tone_cells[-1], plan.noise_cells[-1])))
    spectrum = 10 * np.log10(np.square(frames.mean(axis=0)) + floor)
    heights = cell_peaks(spectrum - running_median(spectrum, 11), plan.tone_cells)
    noise = cell_means(running_median(spectrum, 41, stride=4), plan.noise_cells)
    tones = zip(TONE_CURVES, np.split(heights, plan.tone_zones), strict=True)
    return {Curve.NOISE: noise, **dict(tones)}
