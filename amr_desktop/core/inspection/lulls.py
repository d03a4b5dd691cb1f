"""When a unit starts, stops and pauses."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.inspection.listening import Heard
from amr_desktop.core.inspection.verdict import Code, Reason

RUNNING_SHARE = 0.9
# Lulls are learnt at shallower depths than they are judged at, so that a product whose second
# phase lies near one of the depths is not turned away at random.
_LEARNT_DB = np.array([3.0, 7.0, 12.0, 15.0, 18.0, 21.0, 24.0, 28.0])
_JUDGED_DB = np.array([5.5, 10.0, 16.0, 18.0, 21.0, 24.0, 27.0, 31.0])
_ABOVE_PAUSE_DB = 3.0
_PAUSE_S = 0.1
_KINDS = (
    (0.1, "The unit started {:.1f} s into the test, later than the good units."),
    (0.1, "The unit stopped {:.1f} s before the end of the test."),
    (0.2, "The unit fell silent for {:.1f} s during the test."),  # the longest lull
    (0.2, "The unit fell silent for {:.1f} s during the test."),  # the longest in mid-run
    (0.1, "The unit paused for {:.1f} s in all, longer than the good units."),  # mid-run
    (0.1, "The unit was silent for {:.1f} s in all, longer than the good units."),
)
_SLACK_S = np.array([slack_s for slack_s, _ in _KINDS])
SHAPE = (len(_JUDGED_DB), len(_KINDS))


def learnt_lulls_s(heard: Heard, running_db: tuple[float, float]) -> Floats:
    """Depths x kinds. `running_db` is the range of the good units' running levels."""
    floors_db = _floors_db(heard, running_db, _LEARNT_DB)
    # A pause is as deep as the hall is quiet, so it must count at every greater depth too.
    pause_db = min(heard.course_db.min() + _ABOVE_PAUSE_DB, floors_db[2])
    return _lulls_s(heard, np.maximum(floors_db, pause_db), running_at=2)


def stop(heard: Heard, running_db: tuple[float, float], learnt_s: Floats) -> Reason | None:
    lulls_s = _lulls_s(heard, _floors_db(heard, running_db, _JUDGED_DB), running_at=0)
    too_long = lulls_s > 1.2 * learnt_s + _SLACK_S
    # Where no good unit pauses, many brief lulls are a wobble, which the views will name.
    too_long[:, -2:] &= learnt_s[-1, -2:] > _PAUSE_S
    if not too_long.any():
        return None
    which = int(too_long.any(axis=0).argmax())
    seconds = lulls_s[too_long[:, which], which].max()
    advice = "Keep it running for the whole test, as the good units were."
    return Reason(Code.STOPPED, f"{_KINDS[which][1].format(seconds)} {advice}")


def _floors_db(heard: Heard, running_db: tuple[float, float], depths_db: Floats) -> Floats:
    # A quiet unit has not stopped, and nor has one that runs normally between its own loud bangs.
    briefly_db = min(heard.usual_db(RUNNING_SHARE), running_db[0])
    mostly_db = max(briefly_db, min(heard.usual_db(0.7), running_db[1]))
    # A small drop that stays among the levels of good units is a change of speed, not a stop.
    return np.append(briefly_db - depths_db[0], mostly_db - depths_db[1:])


def _lulls_s(heard: Heard, floors_db: Floats, running_at: int) -> Floats:
    """Mid-run lies between the first and last moments above the floor numbered `running_at`."""
    course_db, lulls = heard.course_db, np.zeros(SHAPE)
    for depth in np.flatnonzero(floors_db > course_db.min()):
        first, last = np.flatnonzero(course_db >= floors_db[running_at])[[0, -1]]
        running = np.flatnonzero(course_db >= floors_db[depth])
        steps = np.diff(np.concatenate(([-1], running, [len(course_db)]))) - 1
        inner = steps[1:-1][(running[:-1] >= first) & (running[1:] <= last)]
        longest = steps.max(), inner.max(initial=0)
        lulls[depth] = steps[0], steps[-1], *longest, inner.sum(), steps.sum()
    return np.asarray(lulls * heard.step_s)
