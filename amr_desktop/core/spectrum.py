"""Cutting sound into frames, and their spectra. Every FFT of a frame is taken here."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from amr_desktop.core.arrays import Floats, Samples

_SAMPLES_AT_ONCE = 400_000  # enough to repay each call's FFT plan, and few enough for the cache


def frames_of(samples: Samples, length: int, hop: int) -> Floats:
    """A view of every whole frame, without padding."""
    count = max(0, (len(samples) - length) // hop + 1)
    samples, step = np.ascontiguousarray(samples), samples.itemsize
    frames: Floats = np.ndarray((count, length), samples.dtype, samples, 0, (hop * step, step))
    frames.setflags(write=False)
    return frames


class Framer:
    """Cuts a stream into the frames that `frames_of` would cut from the whole of it."""

    def __init__(self, length: int, hop: int) -> None:
        self.length, self.hop = length, hop
        self._rest: Samples = np.empty(0, np.float32)

    def push(self, samples: Samples) -> Floats:
        if len(self._rest):
            samples = np.concatenate((self._rest, samples))
        frames = frames_of(samples, self.length, self.hop)
        self._rest = samples[len(frames) * self.hop :].copy()
        return frames

    def drain(self, before: Samples) -> Samples:
        """`before`, and then the samples that are still waiting for their frame."""
        rest, self._rest = self._rest, self._rest[:0]
        return np.concatenate((before, rest))


@lru_cache(maxsize=32)
def hamming(length: int, dtype: np.dtype[np.floating]) -> Floats:
    return np.hamming(length).astype(dtype)


def spectra(frames: Floats, window: Floats | None = None) -> Iterator[tuple[slice, np.ndarray]]:
    """Complex spectra, a few rows at a time. Each batch is overwritten by the next.

    They are divided by the frame length, so that a sound has the same spectrum at any rate.
    That scaling is also what keeps NumPy's FFT in single precision.
    """
    count, length = frames.shape
    window = hamming(length, frames.dtype) if window is None else window
    batch = max(1, min(count, max(8, _SAMPLES_AT_ONCE // length // 8 * 8)))
    windowed = np.empty((batch, length), frames.dtype)
    spectrum = np.empty((batch, length // 2 + 1), np.promote_types(frames.dtype, np.complex64))
    for start in range(0, count, batch):
        size = min(batch, count - start)
        rows = slice(start, start + size)
        np.multiply(frames[rows], window, out=windowed[:size])
        yield rows, np.fft.rfft(windowed[:size], norm="forward", out=spectrum[:size])


def magnitudes(frames: Floats, bins: slice = slice(None), window: Floats | None = None) -> Floats:
    """The magnitude spectrum of each frame, in the given bins."""
    width = len(range(frames.shape[1] // 2 + 1)[bins])
    result = np.empty((len(frames), width), frames.dtype)
    for rows, spectrum in spectra(frames, window):
        np.abs(spectrum[:, bins], out=result[rows])
    return result
