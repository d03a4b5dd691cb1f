"""Finding the takes among the good ones that are not good, so that they cannot widen the limits."""

import numpy as np

from amr_desktop.core.inspection.ear import Curves
from amr_desktop.core.inspection.gauge import Gauge, calibrate, combined, remoteness, subset
from amr_desktop.core.inspection.limit import fit_tail

_DOUBTED_SHARE = 0.4
_MOST_MISTAKES = 0.25  # more strangers than this are likely a second kind of good unit
_RARE = 0.002  # a good take is this unlikely to be as far out as a suspect
_LEAST_DISTANCE = 3.2  # about one and a half times a usual limit
_FEW = 4  # so few takes show so little of what is good that a stranger must be twice as far out
_BEYOND_DOUBT = 2.5
_FOLDS = 5


def find_strangers(curves: Curves, vouched: np.ndarray, least: int) -> tuple[np.ndarray, Gauge]:
    """Which takes are strangers, and the gauge of the others.

    Two takes with the same fault would each vouch for the other if they were held out in turn. So
    all doubtful takes are set aside together, and let back in as the others come to explain them.
    If many stay out, or fewer than `least` would be left, they must be strangers beyond doubt.
    """
    count = len(vouched)
    out = np.zeros(count, bool)
    out[np.argsort(-remoteness(curves), kind="stable")[: int(_DOUBTED_SHARE * count)]] = True
    out &= ~vouched
    while True:
        trusted = count - int(out.sum())
        calibration = calibrate(subset(curves, ~out), np.arange(trusted) % _FOLDS)
        rare = fit_tail(combined(calibration.held_out), trusted).distance(_RARE)
        bar = max(rare, _LEAST_DISTANCE * (1 + _FEW / trusted))
        distances = combined(calibration.gauge.oddness(curves))
        still_out = out & (distances > bar)
        settled = (still_out == out).all()
        if settled and (trusted < least or out.sum() > _MOST_MISTAKES * count):
            nearest = np.where(out, distances, np.inf).argmin()
            still_out[nearest] &= distances[nearest] > _BEYOND_DOUBT * bar
        if not still_out.any() or (still_out == out).all():
            return still_out, calibration.gauge
        out = still_out
