"""Telling a machine from mere hiss.

The views of tones look only for an excess, since a good unit's own tones move with its speed. So
if good units run at many speeds, no view misses the tones in a sound that has none.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from amr_desktop.core.inspection.ear import TONE_CURVES
from amr_desktop.core.inspection.listening import Heard

_COUNT = 16  # so that a dead input's hum or whistle is not enough
_NOISE_DB = 4.4  # their height in a second of noise, which falls as more of it is averaged
_MARGIN = 0.8  # for a product that is all noise


def height_db(heard: Heard) -> float:
    """The mean height of the highest tones, wherever they lie."""
    heights = np.concatenate([heard.description.curves[curve] for curve in TONE_CURVES])
    return float(np.sort(heights)[-_COUNT:].mean())


def are_missing(heard: Heard, faintest_db: float) -> bool:
    """Whether they are much nearer to what noise shows by chance than to a good unit's."""
    between_db = float(np.cbrt(_chance_db(heard) ** 2 * faintest_db))
    return height_db(heard) < min(between_db, _MARGIN * faintest_db)


def faintest_of_most_db(heard: Sequence[Heard]) -> float:
    """For takes among which some may be mere noise. A slow unit's faint tones still count."""
    return float(np.quantile([min(height_db(each), 2 * _chance_db(each)) for each in heard], 0.3))


def _chance_db(heard: Heard) -> float:
    return _NOISE_DB / sqrt(len(heard.course_db) * heard.step_s)
