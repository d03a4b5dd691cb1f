"""From samples to the frames that are worth naming: not silent, and made of numbers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.fcc import Extractor, too_short
from amr_desktop.core.settings import FccSettings
from amr_desktop.core.sound import not_finite

_STEP = 2.0**-15  # of a 16-bit converter
_DITHER_SWING = 10 * _STEP  # a bench at -66 dBFS swings over about a hundred steps
_WHITE_SPREAD = 0.45  # of log filter outputs: white noise has about 0.2, and machines far more
_LARGEST = 1e15  # whose square still fits single precision


@dataclass(frozen=True, slots=True, eq=False)
class Frames:
    heard: NDArray[np.bool_]  # for every frame
    power: Floats  # the mean square of each frame that was heard
    pairs: Floats  # heard frames x 2 x filters: the outputs for the frame before, and for itself


class Ear:
    """Hears one stream, in blocks of any size."""

    def __init__(self, settings: FccSettings, rate: int) -> None:
        self._extractor = Extractor(settings, rate)
        self._framer = self._extractor.framer
        self._widths = self._extractor.bank.weights.sum(axis=0)
        self._last: Floats = np.full((1, settings.filters), np.nan, np.float32)
        self.rate = self._extractor.rate
        self.hop_s = self._framer.hop / self.rate
        self.samples = self.frames = self.heard = self.broken = 0

    def push(self, samples: Samples) -> Frames:
        with np.errstate(invalid="ignore", over="ignore", divide="ignore"):
            samples = samples.astype(np.float32, copy=False)
            frames = self._framer.push(samples)
            bands = self._extractor.bands_of(frames)
            whole = bands.sum(axis=1) < _LARGEST
            offset = (np.einsum("fs->f", frames) / frames.shape[1]) ** 2
            power = np.maximum(np.vecdot(frames, frames) / frames.shape[1] - offset, 0)
            heard = whole.copy()
            if (faint := whole & (power < _DITHER_SWING**2 + 1e-3 * offset)).any():
                heard[faint] = ~self._silent(frames[faint], bands[faint])
        bands[~heard] = np.nan
        chain = np.concatenate((self._last, bands))
        self._last = chain[-1:]
        # A frame that follows silence stands in for its own predecessor.
        before = np.where(np.isnan(chain[:-1, :1]), bands, chain[:-1])
        self.samples += len(samples)
        self.frames += len(frames)
        self.heard += int(np.count_nonzero(heard))
        self.broken += len(frames) - int(np.count_nonzero(whole))
        return Frames(heard, power[heard], np.stack((before, bands), axis=1)[heard])

    def _silent(self, frames: Floats, bands: Floats) -> NDArray[np.bool_]:
        """Faintness alone is not silence: a faint sound with a shape, finely sampled, is heard."""
        few_steps = np.ptp(frames, axis=1) <= _DITHER_SWING
        moves = (frames - frames[:, :1]) / _STEP
        coarse = (np.abs(moves - np.rint(moves)) < 1e-3).all(axis=1)
        shaped = np.log(bands / self._widths).std(axis=1) > _WHITE_SPREAD
        silent: NDArray[np.bool_] = few_steps & (coarse | ~shaped)
        return silent

    def require_sound(self) -> None:
        """Raise the reason, if what was pushed holds nothing to name."""
        if not self.frames:
            raise too_short(self.samples / self.rate, self._extractor.settings)
        if self.broken and not self.heard:
            raise not_finite()
        if not self.heard:
            raise SoundError(
                "is silent. Check the microphone and the channel, and record it again."
            )

    def push_whole(self, samples: Samples) -> Frames:
        """For a caller that refuses a sound of which any part is not numbers."""
        broken = self.broken
        frames = self.push(samples)
        # The end is looked at too, since it may not fill a frame.
        if self.broken > broken or not np.isfinite(samples[-self._framer.length :]).all():
            raise not_finite()
        return frames


def hear(samples: Samples, rate: int, settings: FccSettings) -> Floats:
    """The pairs of a whole sound. Raises `SoundError` for silence, NaN or less than one frame."""
    ear = Ear(settings, rate)
    pairs = ear.push_whole(samples).pairs
    ear.require_sound()
    return pairs


def frames_in(seconds: float, settings: FccSettings) -> int:
    hop_s = settings.frame_ms / 1000 * (1 - settings.overlap_percent / 100)
    return max(1, round(seconds / hop_s))


def second_edges(frames: int, settings: FccSettings) -> NDArray[np.intp]:
    """Where to cut so many frames into seconds. What is left over is spread among them."""
    count = max(1, round(frames / frames_in(1, settings)))
    return np.arange(count + 1) * frames // count


def by_second(rows: Floats, settings: FccSettings) -> Floats:
    """The mean of each second of rows, one row a frame."""
    edges = second_edges(len(rows), settings)
    means: Floats = np.add.reduceat(rows, edges[:-1], dtype=float) / np.diff(edges)[:, None]
    return means
