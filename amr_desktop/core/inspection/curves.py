"""Arithmetic on spectra and envelopes that several views share."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import as_strided

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.sound import SILENCE_DB
from amr_desktop.core.spectrum import frames_of, magnitudes

TINY = 10 ** (SILENCE_DB / 10)


def decibels(power: Floats) -> Floats:
    level_db: Floats = 10 * np.log10(power + TINY)
    return level_db


@lru_cache(maxsize=16)
def _hann(length: int) -> Floats:
    """Scaled so that the squared bins of a spectrum sum to the sound's power."""
    window = np.hanning(length + 1)[:-1]
    scaled: Floats = (window * np.sqrt(2 / np.mean(window**2))).astype(np.float32)
    return scaled


def spectrogram(samples: Samples, length: int, bins: slice) -> Floats:
    """The magnitude in these bins of each half-overlapping frame."""
    return magnitudes(frames_of(samples, length, length // 2), bins, _hann(length))


def power_spectrogram(samples: Samples, length: int, bins: slice) -> Floats:
    values = spectrogram(samples, length, bins)
    return np.square(values, out=values)


def quantiles(values: Floats, *shares: float) -> Floats:
    """Along the last axis, one row for each share. A sort is much faster than `np.quantile`."""
    rising = np.sort(values)
    return np.array([rising[..., round(share * (values.shape[-1] - 1))] for share in shares])


def block_medians(values: Floats, size: int) -> Floats:
    """The median of each block along the last axis. The last block may overlap the one before."""
    count = values.shape[-1]
    size = min(size, count)
    whole = values[..., : count // size * size]
    blocks = np.concatenate((whole, values[..., -size:]), axis=-1) if count % size else whole
    medians: Floats = quantiles(blocks.reshape(*values.shape[:-1], -1, size), 0.5)[0]
    return medians


def widened(values: Floats, reach: int) -> Floats:
    """The largest value within `reach` places along the last axis."""
    result = values.copy()
    for shift in range(1, reach + 1):
        np.maximum(result[..., shift:], values[..., :-shift], out=result[..., shift:])
        np.maximum(result[..., :-shift], values[..., shift:], out=result[..., :-shift])
    return result


def running_median(values: Floats, size: int, stride: int = 1) -> Floats:
    """Along the last axis, with the ends mirrored. It is taken afresh at every `stride` places."""
    half, count = size // 2, values.shape[-1]
    padded = np.concatenate((values[..., half:0:-1], values, values[..., -2 : -half - 2 : -1]), -1)
    shape = (*values.shape[:-1], -(-count // stride), size)
    windows = as_strided(
        padded, shape, (*padded.strides[:-1], stride * padded.itemsize, padded.itemsize)
    )
    return np.sort(windows)[..., half].repeat(stride, axis=-1)[..., :count]


def distinct(places: Floats) -> np.ndarray:
    """The nearest whole numbers, once each. `np.unique` would load `numpy.ma` at every start."""
    return np.array(sorted(set(map(round, places.tolist()))))


def geometric_cells(first: int, last: int, step: float) -> np.ndarray:
    """The edges of cells of bins, each `step` wider in frequency than the last, or one bin wide."""
    count = round(np.log(last / first) / np.log1p(step))
    return distinct(np.geomspace(first, last, count + 1))


def cell_peaks(values: Floats, cells: np.ndarray) -> Floats:
    return np.maximum.reduceat(values[..., : cells[-1]], cells[:-1], axis=-1)


def cell_means(values: Floats, cells: np.ndarray) -> Floats:
    sums: Floats = np.add.reduceat(values[..., : cells[-1]], cells[:-1], axis=-1)
    return sums / np.diff(cells).astype(values.dtype)
