"""What a quality engineer reads about one product in one period."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from amr_desktop.core.errors import Progress, no_progress, part
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.reports.control import ControlChart, control_charts
from amr_desktop.reports.span import Span, spans
from amr_desktop.reports.tally import Tally, tally
from amr_desktop.reports.words import count, percent
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.history import History, Query

MOST_LISTED = 200  # overruled tests


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: str
    detail: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    query: Query
    first: Attempt
    last: Attempt
    tally: Tally
    score: ControlChart
    level: ControlChart
    models: tuple[str, ...]
    provisional: int  # tests that were made with a provisional model
    overruled_to_pass: int
    overruled_to_fail: int
    overruled: tuple[Attempt, ...]  # the first `MOST_LISTED`

    @property
    def product(self) -> str:
        return f"{self.last.product_name or 'Unknown product'} (number {self.last.product})"

    @property
    def figures(self) -> tuple[Figure, ...]:
        t, up, down = self.tally, self.overruled_to_pass, self.overruled_to_fail
        passes, failures, retests = t.first_passes, t.failures.total(), t.retests.total()
        rows = (
            (
                "First-pass yield",
                percent(passes, t.units),
                f"{count(passes)} of {count(t.units)} units",
            ),
            ("Failed at first", count(failures), f"{percent(failures, t.units)} of units"),
            ("RETESTs", count(retests), f"{percent(retests, t.tests)} of {count(t.tests)} tests"),
            ("Repeated tests", count(t.repeats), f"{count(t.repeats_passed)} then passed"),
            ("Overruled", count(up + down), f"{count(up)} to PASS, {count(down)} to FAIL"),
        )
        return tuple(Figure(*row) for row in rows)

    @property
    def left_out(self) -> str:
        t = self.tally
        return (
            f"Reference checks: {count(t.reference_checks)}, of which "
            f"{count(t.reference_passes)} passed. Refused starts: {count(t.refused)}."
        )

    @property
    def warning(self) -> str:
        text = "PROVISIONAL MODEL in {} of {} tests: its limits rest on few good units."
        return text.format(count(self.provisional), count(self.tally.tests)) * (
            self.provisional > 0
        )


def reports(history: History, query: Query, progress: Progress = no_progress) -> list[Report]:
    """One for each product that has results in the query's origin and period."""
    with history.database.reading() as db:
        found = spans(db, query)
        return [
            _report(history, span, part(progress, done / len(found), (done + 1) / len(found)))
            for done, span in enumerate(found)
        ]


def _report(history: History, span: Span, progress: Progress) -> Report:
    progress(0)
    counted = tally(span)
    score, level = control_charts(span, counted.judged, part(progress, 0.3, 0.8))
    [(models, provisional)] = span.select(
        "group_concat(DISTINCT model), total(provisional)", "kind = 'unit'"
    )
    standing = "(SELECT verdict FROM overrules WHERE cycle = attempts.cycle ORDER BY id DESC)"
    overruled = span.select(
        f"cycle, {standing}", "cycle IN (SELECT cycle FROM overrules)", "ORDER BY cycle"
    )
    to_pass = sum(verdict == Verdict.PASS for _, verdict in overruled)
    [(last,)] = span.select("max(cycle)", "product_name != ''")  # a refused start may have none
    return Report(
        query=span.query,
        first=history.get(span.first),
        last=history.get(last or span.last),
        tally=counted,
        score=score,
        level=level,
        models=tuple(models.split(",")) if models else (),
        provisional=int(provisional),
        overruled_to_pass=to_pass,
        overruled_to_fail=len(overruled) - to_pass,
        overruled=tuple(history.get(cycle) for cycle, _ in overruled[:MOST_LISTED]),
    )


def days(query: Query) -> str:
    """The query's period, which is of whole days, in words."""
    first, last = _day(query.since), _day(query.until and query.until - timedelta(seconds=1))
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"from {first}" if first else f"until {last}" if last else "all dates"


def _day(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d}" if time else ""
