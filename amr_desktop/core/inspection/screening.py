"""Finding the takes among the good ones that are not good, so that they cannot widen the limits."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection import tones
from amr_desktop.core.inspection.background import learn_background, typical_of
from amr_desktop.core.inspection.ear import Curves, Description, Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge, calibrate, combined, remoteness, subset
from amr_desktop.core.inspection.hearing import beyond_most, learn_hearing
from amr_desktop.core.inspection.limit import MIN_TAKES, fit_tail, held_out_groups
from amr_desktop.core.inspection.listening import Heard
from amr_desktop.core.inspection.reasons import Comparison
from amr_desktop.core.inspection.verdict import Code, Reason
from amr_desktop.core.take import Take

_DOUBTED_SHARE = 0.4
_MOST_MISTAKES = 0.25  # more strangers than this are likely a second kind of good unit
_RARE = 0.005  # a good take is this unlikely to be as far out as a stranger
_STRANGE_DISTANCE = 3.2  # about one and a half times a usual limit
_FEW = 2  # so few takes show so little of what is good that a stranger must be twice as far out
_PLAIN_SHARE = 0.7
_BEYOND_DOUBT = 2.5
_ENOUGH_TO_JUDGE = 9  # takes
_FOLDS = 10
_DROWNED = Reason(
    Code.NOT_RUNNING,
    "It cannot be told from the background. Move the microphone nearer to the unit or quieten the "
    "hall. Check also that no unit was running in the background recording.",
)


def screen(
    ear: Ear,
    heard: dict[Take, Heard],
    hall: Sequence[Description],
    vouched: Collection[Take],
    left_out: dict[Take, str],
) -> tuple[dict[Take, Heard], list[Take]]:
    """The takes that were properly heard and are like the others, and the doubtful among them.

    The rest go to `left_out`.
    """
    takes = list(_remaining(heard, left_out).values())
    hearing, good = learn_hearing(takes, beyond_most), typical_of(takes)
    hearing = replace(hearing, faintest_tones_db=tones.faintest_of_most_db(takes))
    background = learn_background(ear, hall, takes) if hall else None
    for take, each in heard.items():
        objection = hearing.objection(each)
        if background and not objection:
            drowned = background.is_all_of(each.description, good)
            objection = _DROWNED if drowned else background.stop(ear, each, good)
        if objection and take not in vouched:
            left_out[take] = objection.text
    heard = _remaining(heard, left_out)
    curves = stacked([each.description for each in heard.values()])
    doubtable = np.array([take not in vouched for take in heard])
    units = np.array([take.unit for take in heard])
    strangers, spared, gauge = find_strangers(curves, units, doubtable)
    for take, stranger, oddness in zip(heard, strangers, gauge.oddness(curves), strict=True):
        if stranger:
            reason = Comparison(ear, gauge, heard[take].description).reasons(oddness)[0]
            left_out[take] = f"It is unlike the other good takes. {reason.text}"
        elif take not in vouched and (doubt := hearing.doubt(heard[take])):
            left_out[take] = doubt.text
    return _remaining(heard, left_out), list(compress(heard, spared))


def find_strangers(
    curves: Curves, units: np.ndarray, doubtable: np.ndarray
) -> tuple[np.ndarray, np.ndarray, Gauge]:
    """Which takes are strangers, which were spared, and the gauge of all but the strangers.

    Two takes with the same fault would each vouch for the other if they were held out in turn. So
    all doubtful takes are set aside together, and let back in as the others come to explain them.
    If those that stay out are enough to be a second kind of good unit, or too few would be left,
    they are spared unless they are strangers beyond doubt.
    """
    count = len(units)
    out, spared = np.zeros((2, count), bool)
    ranked = np.argsort(-remoteness(curves, _DOUBTED_SHARE), kind="stable")
    out[ranked[: round(_DOUBTED_SHARE * count)]] = True
    out &= doubtable
    while True:
        groups = held_out_groups(units[~out].tolist())
        calibration = calibrate(subset(curves, ~out), groups % _FOLDS)
        bar = _STRANGE_DISTANCE * (1 + _FEW / len(groups))
        few = len(groups) < _ENOUGH_TO_JUDGE
        if not few:
            tail = fit_tail(combined(calibration.held_out), len(set(groups)))
            bar = max(bar, tail.distance(_RARE))
        distances = combined(calibration.gauge.oddness(curves))
        # Among few takes, the plainly good come back first, to sharpen the judgement of the rest.
        plain = out & (distances < _PLAIN_SHARE * bar)
        still_out = out & ~plain if few and plain.any() else out & (distances > bar)
        many = out.sum() >= MIN_TAKES and out.sum() > _MOST_MISTAKES * count
        if (many or len(groups) < MIN_TAKES) and (still_out == out).all():
            nearest = np.where(out, distances, np.inf).argmin()
            still_out[nearest] &= distances[nearest] > _BEYOND_DOUBT * bar
            spared |= out
        if not still_out.any() or (still_out == out).all():
            return still_out, spared & ~still_out, calibration.gauge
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
