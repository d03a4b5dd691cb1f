"""The paper's triangular filters, on a linear, mel or log scale."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.core.settings import FccSettings, Scale


@dataclass(frozen=True, slots=True, eq=False)
class FilterBank:
    bins: slice  # the FFT bins that some filter covers
    weights: Floats  # those bins x filters


def edges_hz(settings: FccSettings) -> Floats:
    """The M + 2 edges, equally spaced on the scale. Filter m peaks at edge m."""
    low, high, count = settings.low_hz, settings.high_hz, settings.filters + 2
    if settings.scale == Scale.LINEAR:
        return np.linspace(low, high, count)
    # Equal steps of 2595 log10(1 + f / 700) are equal ratios of f + 700.
    shift = 700 if settings.scale == Scale.MEL else 0
    return np.geomspace(low + shift, high + shift, count) - shift


@lru_cache(maxsize=64)
def filter_bank(settings: FccSettings, rate: int) -> FilterBank:
    if settings.high_hz > rate / 2:
        raise SoundError(
            f"has a sample rate of {rate} Hz, which holds nothing above {rate / 2:g} Hz, but the "
            f"band reaches {settings.high_hz:g} Hz. Record at {2 * settings.high_hz:g} Hz or "
            "more, or lower the top of the band."
        )
    length = settings.frame_length(rate)
    hz = np.fft.rfftfreq(length, 1 / rate)
    edges = edges_hz(settings)
    bins = slice(*(int(index) for index in np.searchsorted(hz, edges[[0, -1]])))
    left, peak, right, hz = edges[:-2], edges[1:-1], edges[2:], hz[bins, None]
    weights = np.minimum((hz - left) / (peak - left), (right - hz) / (right - peak)).clip(min=0)
    empty = weights.sum(axis=0) < 1e-9
    if empty.any():
        raise AmrError(
            f"With {settings.filters} {settings.scale} filters, the one at "
            f"{peak[empty][0]:.0f} Hz falls between two FFT bins, which are {rate / length:.3g} Hz "
            "apart. Use fewer filters, a longer frame or a higher bottom of the band."
        )
    return FilterBank(bins, weights)
