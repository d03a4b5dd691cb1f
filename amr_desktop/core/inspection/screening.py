"""Finding the takes among the good ones that are not good, so that they cannot widen the limits."""

from collections.abc import Collection

import numpy as np

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import Curves, Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge, calibrate, combined, remoteness, subset
from amr_desktop.core.inspection.hearing import beyond_most, learn_hearing
from amr_desktop.core.inspection.limit import MIN_TAKES, fit_tail, held_out_groups
from amr_desktop.core.inspection.listening import Heard
from amr_desktop.core.inspection.reasons import Comparison
from amr_desktop.core.take import Take

_DOUBTED_SHARE = 0.4
_MOST_MISTAKES = 0.25  # more strangers than this are likely a second kind of good unit
_RARE = 0.005  # a good take is this unlikely to be as far out as a stranger
_STRANGE_DISTANCE = 3.2  # about one and a half times a usual limit
_FEW = 4  # so few takes show so little of what is good that a stranger must be twice as far out
_BEYOND_DOUBT = 2.5
_FOLDS = 10


def screen(
    ear: Ear, heard: dict[Take, Heard], vouched: Collection[Take], left_out: dict[Take, str]
) -> dict[Take, Heard]:
    """The takes that were properly heard and are like the others. The rest go to `left_out`."""
    hearing = learn_hearing(list(_remaining(heard, left_out).values()), beyond_most)
    for take, each in heard.items():
        if take not in vouched and (objection := hearing.objection(each)):
            left_out[take] = objection.text
    heard = _remaining(heard, left_out)
    curves = stacked([each.description for each in heard.values()])
    doubtable = np.array([take not in vouched for take in heard])
    strangers, gauge = find_strangers(curves, np.array([take.unit for take in heard]), doubtable)
    for take, stranger, oddness in zip(heard, strangers, gauge.oddness(curves), strict=True):
        if stranger:
            reason = Comparison(ear, gauge, heard[take].description).reasons(oddness)[0]
            left_out[take] = f"It is unlike the other good takes. {reason.text}"
    return _remaining(heard, left_out)


def find_strangers(
    curves: Curves, units: np.ndarray, doubtable: np.ndarray
) -> tuple[np.ndarray, Gauge]:
    """Which takes are strangers, and the gauge of the others.

    Two takes with the same fault would each vouch for the other if they were held out in turn. So
    all doubtful takes are set aside together, and let back in as the others come to explain them.
    If many stay out, or too few would be left, they must be strangers beyond doubt.
    """
    count = len(units)
    out = np.zeros(count, bool)
    out[np.argsort(-remoteness(curves), kind="stable")[: int(_DOUBTED_SHARE * count)]] = True
    out &= doubtable
    while True:
        groups = held_out_groups(units[~out].tolist())
        calibration = calibrate(subset(curves, ~out), groups % _FOLDS)
        rare = fit_tail(combined(calibration.held_out), len(set(groups))).distance(_RARE)
        bar = max(rare, _STRANGE_DISTANCE * (1 + _FEW / len(groups)))
        distances = combined(calibration.gauge.oddness(curves))
        still_out = out & (distances > bar)
        suspicious = len(groups) < MIN_TAKES or out.sum() > _MOST_MISTAKES * count
        if suspicious and (still_out == out).all():
            nearest = np.where(out, distances, np.inf).argmin()
            still_out[nearest] &= distances[nearest] > _BEYOND_DOUBT * bar
        if not still_out.any() or (still_out == out).all():
            return still_out, calibration.gauge
        out = still_out


def _remaining(heard: dict[Take, Heard], left_out: dict[Take, str]) -> dict[Take, Heard]:
    rest = {take: each for take, each in heard.items() if take not in left_out}
    if len(rest) >= MIN_TAKES:
        return rest
    why = sorted(f'"{take.name}" was left out. {reason}' for take, reason in left_out.items())
    refusal = (
        "Setting a limit needs at least five usable takes of good units, but there "
        f"{'is' if len(rest) == 1 else 'are'} {len(rest)}. Record more good units."
    )
    raise AmrError("\n".join([refusal, *why[:10]]))
