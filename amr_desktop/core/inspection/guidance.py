"""Help while good units are being recorded, before there is a model."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np

from amr_desktop.core.arrays import Samples
from amr_desktop.core.inspection.ear import MAX_RATE, MIN_RATE, MIN_SECONDS, Ear
from amr_desktop.core.inspection.hearing import NOT_RUNNING, beyond_most, learn_hearing
from amr_desktop.core.inspection.listening import Heard, Window
from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.settings import MAX_WINDOW_S
from amr_desktop.core.take import Take

_RECENT = 12
_ABOVE_HALL_DB = 3.0
_RUNNING_WITHIN_DB = 6.0
_SETTLING_S = 0.2


def check_take(
    samples: Samples, rate: int, earlier_takes: Sequence[Take], background: Take | None = None
) -> str | None:
    """Why this take of a good unit should be recorded again, if it should.

    How a unit starts and stops is not judged: the listening window is not yet known.
    """
    ear = Ear(min(max(rate, MIN_RATE), MAX_RATE))
    heard = _whole(samples, rate, ear)
    if isinstance(heard, Reason):
        return heard.text
    if any(take.rate == rate and np.array_equal(take.samples, samples) for take in earlier_takes):
        return "This is the same recording as an earlier one. Record another unit."
    hall = background and _whole(background.samples, background.rate, ear)
    if isinstance(hall, Heard) and heard.usual_db(0.9) < hall.usual_db(0.9) + _ABOVE_HALL_DB:
        return f"The unit is hardly louder than the hall. {NOT_RUNNING}"
    others = [_whole(take.samples, take.rate, ear) for take in earlier_takes[-_RECENT:]]
    usable = [each for each in others if isinstance(each, Heard)]
    hearing = learn_hearing(usable or [heard])
    objection = hearing.lenient(flawless=not usable).objection(
        heard, running=isinstance(hall, Heard)
    )
    return objection.text if objection else None


def propose_window(takes: Sequence[Take]) -> tuple[float, float]:
    """The seconds to skip and to listen, so that nearly every unit is running at both ends."""
    starts_s, ends_s = [], []
    for take in takes:
        heard = _whole(take.samples, take.rate, Ear(min(max(take.rate, MIN_RATE), MAX_RATE)))
        if isinstance(heard, Heard):
            running = np.flatnonzero(heard.course_db > heard.usual_db(0.8) - _RUNNING_WITHIN_DB)
            lead_s, tail_s = (
                np.array([running[0], len(heard.course_db) - 1 - running[-1]]) * heard.step_s
            )
            starts_s.append(lead_s and lead_s + _SETTLING_S)
            ends_s.append(take.seconds - (tail_s and tail_s + _SETTLING_S))
    if not starts_s:
        return 0.0, MIN_SECONDS
    starts, ends = np.array(starts_s), np.array(ends_s)
    skip_s = ceil(10 * starts[starts <= beyond_most(starts) + 0.3].max()) / 10
    end_s = ends[-ends <= beyond_most(-ends) + 0.3].min()
    if end_s - skip_s < MIN_SECONDS:  # one short event, which must be heard whole
        skip_s, end_s = 0.0, min(take.seconds for take in takes)
    return skip_s, min(MAX_WINDOW_S, max(MIN_SECONDS, floor(10 * (end_s - skip_s) + 1e-6) / 10))


def _whole(samples: Samples, rate: int, ear: Ear) -> Heard | Reason:
    seconds = min(max(len(samples) / rate, MIN_SECONDS), MAX_WINDOW_S)
    return Window(ear, 0, seconds).listen(samples, rate)
