"""The score and the level over time, as control charts of the good units."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from math import ceil

import numpy as np

from amr_desktop.core.errors import Progress
from amr_desktop.reports.span import Span

MOST_POINTS = 250
_LEAST_FOR_LIMITS = 20  # points
_THREE_SIGMA = 2.66  # mean moving ranges: 3 / d2, where d2 is 1.128 for pairs
_JUDGED = "kind = 'unit' AND verdict != 'INVALID'"
_SUBGROUP = """
    max(cycle) AS last, min(epoch) AS epoch, min(model) AS model,
    avg(score) FILTER (WHERE good) AS good_score, avg(score) FILTER (WHERE NOT good) AS bad_score,
    avg(level_db) FILTER (WHERE good) AS good_level,
    avg(level_db) FILTER (WHERE NOT good) AS bad_level"""


@dataclass(frozen=True, slots=True)
class Point:
    """The means of some tests in a row. Either is None if no test had that verdict."""

    time: datetime
    model: str
    passed: float | None
    failed: float | None


@dataclass(frozen=True, slots=True)
class Limits:
    """Where the points of one model lie while nothing changes."""

    points: range
    centre: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class ControlChart:
    quantity: str
    points: tuple[Point, ...]
    tests_per_point: int
    pass_limit: float | None = None

    @property
    def limits(self) -> list[Limits]:
        """From the moving range of the points, so that means of many tests get honest limits.

        The scatter within a point would make them far too tight wherever batches differ.
        """
        found, start = [], 0
        for _, points in groupby(self.points, lambda point: point.model):
            values = [point.passed for point in points]
            good = [value for value in values if value is not None]
            if len(good) >= _LEAST_FOR_LIMITS:
                centre = float(np.mean(good))
                reach = _THREE_SIGMA * float(np.abs(np.diff(good)).mean())
                covered = range(start, start + len(values))
                found.append(Limits(covered, centre, centre - reach, centre + reach))
            start += len(values)
        return found

    @property
    def signals(self) -> set[int]:
        """The points that lie beyond their control limits."""
        return {
            index
            for limits in self.limits
            for index in limits.points
            if (value := self.points[index].passed) is not None
            and not limits.low - 1e-9 <= value <= limits.high + 1e-9
        }


def control_charts(
    span: Span, judged: int, progress: Progress
) -> tuple[ControlChart, ControlChart]:
    """Of the score and of the level, for a span in which so many tests gave PASS or FAIL."""
    size = max(1, ceil(judged / MOST_POINTS))
    columns = "cycle, epoch, model, score, level_db, verdict = 'PASS' AS good"
    scores, levels = [], []
    for done in range(0, judged, size):
        progress(done / judged)
        tests, values = span.sql(columns, _JUDGED, f"ORDER BY cycle LIMIT {size}")
        row = span.db.execute(f"SELECT {_SUBGROUP} FROM ({tests})", values).fetchone()
        time = datetime.fromtimestamp(row["epoch"]).astimezone()
        scores.append(Point(time, row["model"], row["good_score"], row["bad_score"]))
        levels.append(Point(time, row["model"], row["good_level"], row["bad_level"]))
        span = replace(span, first=row["last"] + 1)
    return (
        ControlChart("Score", tuple(scores), size, pass_limit=1.0),
        ControlChart("Level (dBFS)", tuple(levels), size),
    )
