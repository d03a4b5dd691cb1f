"""Marks that a faulty recording chain leaves in the samples themselves."""

from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Samples
from amr_desktop.core.sound import FULL_SCALE
from amr_desktop.core.spectrum import frames_of

_NEIGHBOURS = np.arange(24)
_GAP_S, _GAP_SAMPLES = 0.0007, 14
_NO_CHANCE = 40  # minus the logarithm of a probability
_FEW_VALUES = 32
_ANCHOR_BLOCK = 64
_SWING_S, _SWING_RATE = 0.005, 8000
_TAIL_SAMPLES, _NOISE_TAIL = 8000, 0.42
_MIXING = np.cumprod(np.full(len(_NEIGHBOURS) // 2, 0x9E3779B97F4A7C15, np.uint64))


@dataclass(frozen=True, slots=True)
class Gaps:
    count: int
    longest_s: float  # of any held value, even among quiet samples


def clipped_share(samples: Samples) -> tuple[float, bool]:
    """The share of samples that are stuck at a rail, and whether that is full scale.

    The rail is lower if the sound clipped before some gain, and lopsided if it has an offset.
    """
    low, high = float(samples.min()), float(samples.max())
    if FULL_SCALE <= max(high, -low) < 1.5:  # resampling makes a flat top overshoot
        stuck = int(np.count_nonzero(np.abs(samples) >= FULL_SCALE))
        return max(0, stuck - 2) / len(samples), True  # a normalised file touches it
    near = 1e-4 * (high - low)
    stuck = int(np.count_nonzero((samples >= high - near) | (samples <= low + near)))
    # The extremes of a faint 16-bit sound are shared by a few samples, by chance.
    return max(0, stuck - 8 - len(samples) // 2000) / len(samples), False


def is_coarse(samples: Samples) -> bool:
    """Whether a faint sound has so few different values that its extremes look like rails."""
    return bool(np.ptp(samples) < 0.25 and len(np.unique(samples)) <= _FEW_VALUES)


def tail(samples: Samples) -> float:
    """How far the highest 1 % of samples reach beyond the next few, on the side where it is less.

    It is about 1 for noise. Clipping leaves little, even if resampling or noise has since blurred
    the rail.
    """
    rising = np.sort(samples[:: len(samples) // _TAIL_SAMPLES | 1]).astype(float)
    top = len(rising) // 100
    reaches = []
    for side in (rising, -rising[::-1]):
        shoulder = side[-3 * top]
        reaches.append((side[-top:].mean() - shoulder) / (shoulder - side[len(side) // 2] or 1))
    return float(min(reaches)) / _NOISE_TAIL


def least_swing(samples: Samples, rate: int) -> float:
    """The range of the samples in the stillest few milliseconds, in steps of a 16-bit converter."""
    step = max(1, rate // _SWING_RATE)
    some, size = samples[::step], round(_SWING_S * rate / step)
    blocks = np.ascontiguousarray(some[: len(some) // size * size].reshape(-1, size).T)
    return float((blocks.max(axis=0) / 2 - blocks.min(axis=0) / 2).min()) * 2**16


def gaps(samples: Samples, rate: int) -> Gaps:
    """Stretches of one held value, such as zero, beside sound that is lively.

    A faint sound holds one value now and then by chance, but then so do the samples around it.
    """
    moving = samples[1:] != samples[:-1]
    held = np.flatnonzero(~moving)
    shortest = max(_GAP_SAMPLES, round(_GAP_S * rate))
    if not (held[shortest - 1 :] - held[: max(0, len(held) - shortest + 1)] == shortest - 1).any():
        return Gaps(0, 0.0)
    breaks = np.flatnonzero(np.diff(held) > 1)
    starts, ends = held[np.append(0, breaks + 1)], held[np.append(breaks, -1)] + 1
    long = ends - starts >= shortest
    starts, ends = starts[long], ends[long]
    before = moving.take(starts[:, None] - 1 - _NEIGHBOURS, mode="clip").mean(axis=1)
    after = moving.take(ends[:, None] + _NEIGHBOURS, mode="clip").mean(axis=1)
    moves = np.minimum(np.where(starts == 0, 1, before), np.where(ends == len(moving), 1, after))
    unlikely = (ends - starts) * -np.log1p(-0.95 * moves) > _NO_CHANCE
    return Gaps(int(unlikely.sum()), float((ends - starts).max()) / rate)


def repeats(samples: Samples) -> int:
    """How many snippets come again exactly, as when a driver plays its last block twice.

    Snippets start at the highest sample of each block, so both copies of one start alike.
    """
    blocks = samples[: (len(samples) - len(_NEIGHBOURS)) // _ANCHOR_BLOCK * _ANCHOR_BLOCK]
    anchors = blocks.reshape(-1, _ANCHOR_BLOCK).argmax(axis=1)
    anchors += np.arange(0, len(blocks), _ANCHOR_BLOCK)
    snippets = frames_of(samples, len(_NEIGHBOURS), 1)[anchors]
    # Equal keys are only a hint, so wrapping whole numbers will do, and they sort quickly.
    keys = snippets.view(np.uint64) @ _MIXING
    order = keys.argsort()
    twins = np.flatnonzero(np.diff(keys[order]) == 0)
    if not len(twins):
        return 0
    first, second = order[twins], order[twins + 1]
    same = (snippets[first] == snippets[second]).all(axis=1)
    lively = (np.diff(snippets[first]) != 0).mean(axis=1) > 0.7
    return int(np.count_nonzero(same & lively))
