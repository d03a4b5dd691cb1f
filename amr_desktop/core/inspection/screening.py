"""Finding the takes among the good ones that are not good, so that they cannot widen the limits."""

import numpy as np

from amr_desktop.core.inspection.ear import Curves
from amr_desktop.core.inspection.gauge import Gauge, calibrate, combined, subset
from amr_desktop.core.inspection.limit import fit_tail
from amr_desktop.core.inspection.views import VIEWS

_DOUBTED_SHARE = 0.3
_RARE = 0.002  # a good take is this unlikely to be as far out as a suspect
_LEAST_DISTANCE = 9.0
_FOLDS = 5


def find_strangers(curves: Curves, vouched: np.ndarray) -> tuple[np.ndarray, Gauge]:
    """Which takes are strangers, and the gauge of the others.

    Two takes with the same fault would each vouch for the other if they were held out in turn. So
    all doubtful takes are set aside together, and let back in as the others come to explain them.
    """
    count = len(vouched)
    out = np.zeros(count, bool)
    out[np.argsort(-_remoteness(curves), kind="stable")[: int(_DOUBTED_SHARE * count)]] = True
    out &= ~vouched
    while True:
        trusted = count - int(out.sum())
        calibration = calibrate(subset(curves, ~out), np.arange(trusted) % _FOLDS)
        bar = max(
            _LEAST_DISTANCE, fit_tail(combined(calibration.held_out), trusted).distance(_RARE)
        )
        still_out = out & (combined(calibration.gauge.oddness(curves)) > bar)
        if not still_out.any() or (still_out == out).all():
            return still_out, calibration.gauge
        out = still_out


def _remoteness(curves: Curves) -> np.ndarray:
    """From medians alone, which a few strangers cannot move."""
    remoteness = []
    for view in VIEWS:
        values = curves[view.curve].reshape(len(curves[view.curve]), -1)
        apart = np.abs(values - np.median(values, axis=0))
        z = apart / (np.median(apart, axis=0) + view.least_db)
        distances = np.mean(z**4, axis=1) ** 0.25
        remoteness.append(distances / (np.median(distances) + 0.5))
    return np.max(remoteness, axis=0)  # type: ignore[no-any-return]
