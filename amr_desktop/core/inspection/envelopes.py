"""What the fast rise and fall of a sound shows: impacts and modulation."""

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.inspection.curves import (
    block_medians,
    cell_means,
    cell_peaks,
    geometric_cells,
    power_spectrogram,
    quantiles,
    running_median,
    widened,
)

BANDS = 8
PADDED = 4096  # envelope values in one FFT, which come about 500 a second
MODULATION_CELLS = geometric_cells(25, 1960, 0.02)  # about 3 to 240 Hz
_STRETCH = 2048
_BLOCK = 50
_TAPER = 100


def band_envelopes(sound: Samples, length: int, edges: np.ndarray, floor: np.floating) -> Floats:
    """The power over time in each band, and last in all of them.

    Each bin counts by its share of its own mean, so that a loud one does not hide the rest.
    """
    power = power_spectrogram(sound, length, slice(edges[0], edges[-1]))
    bins = np.arange(edges[0], edges[-1])
    members = np.vstack([(edges[:-1, None] <= bins) & (bins < edges[1:, None]), bins > 0])
    means = np.full(len(power), 1 / len(power), np.float32) @ power + floor
    weights = (members / members.sum(axis=1, keepdims=True) / means).astype(np.float32)
    bands: Floats = weights @ power.T + floor * weights.sum(axis=1, keepdims=True)
    return bands


def running_level(bands: Floats) -> Floats:
    """At least the usual level and that of the blocks nearby: a start is not an impact."""
    blocks = widened(block_medians(bands, _BLOCK), 1)
    blocks = np.maximum(blocks, quantiles(blocks, 0.5).T)
    return np.repeat(blocks, _BLOCK, axis=1)[:, : bands.shape[1]]


def impacts(bands: Floats) -> Floats:
    """For each band, the mean height of its highest 0.4 % and of its highest 2 % of frames."""
    count = bands.shape[1]
    heights = 10 * np.log10(np.sort(bands / running_level(bands))[:, -round(0.02 * count) :])
    return np.stack([heights[:, -max(2, round(0.004 * count)) :].mean(1), heights.mean(1)])


def modulation_power(bands: Floats) -> Floats:
    """The spectrum of each band's envelope: a sine of depth m has the power m squared."""
    magnitude = np.sqrt(bands)
    depth = magnitude / magnitude.mean(axis=1, keepdims=True) - 1
    count = depth.shape[1]
    length = min(count, _STRETCH)
    ramp = np.arange(length, dtype=np.float32)
    taper = np.minimum(1, np.minimum(ramp, ramp[::-1]) / _TAPER)
    taper *= 2 * PADDED / taper.sum()
    starts = np.linspace(0, count - length, -(-count // length)).astype(int)
    power = np.zeros((len(bands), PADDED // 2 + 1), np.float32)
    for start in starts:
        spectrum = np.fft.rfft(depth[:, start : start + length] * taper, PADDED, norm="forward")
        power += np.square(np.abs(spectrum))
    return power / np.float32(len(starts)) + np.float32(1e-7)


def modulation(bands: Floats) -> tuple[Floats, Floats]:
    """The depth of modulation at each rate, and its height over that at the rates around it."""
    power = modulation_power(bands)
    depth = 10 * np.log10(cell_peaks(power, MODULATION_CELLS))
    return depth, depth - running_median(10 * np.log10(cell_means(power, MODULATION_CELLS)), 31, 2)
