"""Notices for the station: good units drifting toward the limit, and several failing in a row."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from amr_desktop.core.inspection.inspector import MARGINAL
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.history import History, Query

FAILURES_IN_A_ROW = 3
RECENT = 20  # good units, whose scores are compared with the earlier ones'
REMEMBERED = 1000  # results
_LEAST_BASELINE, _MOST_BASELINE = 30, 200
_STANDARD_ERRORS = 4.0  # more than the usual 3, since the question is asked after every unit
_SHARE_OF_ROOM = 0.25  # of the way to the limit: a smaller shift is real but harmless
_MANY_MARGINAL = 8
_ADVICE = "Tell the engineer, who can see the trend on the Reports page."


def notices(history: History, product_number: int, origin: Origin) -> list[str]:
    """What the latest results on the product's current model should make someone look into."""
    query = Query(origin=origin, product=product_number, kind=Kind.UNIT)
    where, values = query.where()
    latest = f"""
        FROM {query.table(in_order=True)} WHERE {where} AND (verdict != 'INVALID' OR set_aside)
        ORDER BY cycle DESC LIMIT {REMEMBERED}"""
    with history.database.reading() as db:
        rows = db.execute(f"SELECT model, verdict, score, cycle, serial_key {latest}", values)
        newest_first = rows.fetchall()
    current = list(takewhile(lambda row: row["model"] == newest_first[0]["model"], newest_first))
    failures = takewhile(lambda row: row["verdict"] != Verdict.PASS, current)
    failed = len({row["serial_key"] or row["cycle"] for row in failures})
    scores = [row["score"] for row in reversed(current) if row["verdict"] == Verdict.PASS]
    return [notice for notice in (_failing(failed), drifting(scores)) if notice]


def _failing(units: int) -> str | None:
    if units < FAILURES_IN_A_ROW:
        return None
    return (
        f"{units} units in a row have failed. Check the microphone and the fixture, "
        "and tell the engineer."
    )


def drifting(scores: Sequence[float]) -> str | None:
    """The notice, if any, for these scores of good units, of which the newest is last.

    It holds no figure, so that a dismissed notice does not come back with every unit.
    """
    recent, baseline = np.array(scores[-RECENT:]), np.array(scores[:-RECENT][:_MOST_BASELINE])
    if len(baseline) >= _LEAST_BASELINE:
        usual, now = baseline.mean(), recent.mean()
        error = baseline.std(ddof=1) * np.sqrt(1 / RECENT + 1 / len(baseline))
        if now - usual > max(_STANDARD_ERRORS * error, _SHARE_OF_ROOM * (1 - usual)):
            return f"Good units are drifting toward the limit. {_ADVICE}"
    # This needs no baseline, so it also catches a drift that is too slow to be remembered.
    if (recent >= MARGINAL).sum() >= _MANY_MARGINAL:
        return f"Many good units are close to the limit. {_ADVICE}"
    return None
