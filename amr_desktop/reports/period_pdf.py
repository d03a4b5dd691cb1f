"""A period's report on paper: a page for each product, and then its overruled tests."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from amr_desktop.reports import paper, words
from amr_desktop.reports.charts import paint_control, paint_pareto
from amr_desktop.reports.ink import AMBER, MUTED, TINT
from amr_desktop.reports.paper import Block, plain
from amr_desktop.reports.period import Report, days
from amr_desktop.storage.history import Query

_DEFINITIONS = (
    "First-pass yield is the share of units whose first verdict was PASS. A unit counts in the "
    "period of that verdict; RETESTs and overrules do not change it, and a unit set aside has "
    "failed. A RETEST is a test that did not hear the unit properly. A repeated test is one of a "
    "unit that already had a verdict. Control limits lie three standard deviations from the mean "
    "of the good units, for each model. Failed units beyond the scale are drawn at its edge."
)


def write_reports(path: Path, query: Query, reports: Sequence[Report]) -> None:
    blocks = [block for report in reports for block in _product(report)]
    if not reports:
        which = "" if query.product is None else f" of product {query.product}"
        text = f"There are no {query.origin} results{which} ({days(query)})."
        blocks = [*paper.heading("Quality report", 22), paper.markup(plain(text))]
    mark = words.NOT_PRODUCTION.get(query.origin, "")
    paper.write_pdf(path, f"Quality report, {days(query)}", blocks, mark=mark)


def _product(report: Report) -> Iterator[Block]:
    tally, first, last = report.tally, report.first.time, report.last.time
    yield paper.PAGE_BREAK
    yield from paper.heading(f"Quality report: {report.product}", 20)
    yield from paper.facts(
        {
            "Period": days(report.query),
            "Results": f"{words.moment(first)} to {words.moment(last)} {words.zone(last)}",
            "Station and source": f"{report.last.station}, {report.query.origin}",
            "Models": ", ".join(model[:12] for model in report.models) or "–",
            "Not counted": report.left_out,
        }
    )
    yield paper.gap(10)
    if report.warning:
        yield paper.banner(f"<b>{plain(report.warning)}</b>", AMBER)
        yield paper.gap(6)
    tiles = "".join(
        f'<td width="20%" bgcolor="{TINT}">{each.name}<br>'
        f'<b style="font-size: 20px">{plain(each.value)}</b><br>'
        f'<span style="color: {MUTED}; font-size: 10px">{plain(each.detail)}</span></td>'
        for each in report.figures
    )
    yield paper.markup(
        f'<table width="100%" cellpadding="6" cellspacing="3"><tr>{tiles}</tr></table>'
    )
    yield paper.gap(12)
    yield paper.cells((52, 48), ("<b>Why units failed</b>", "<b>Why tests were RETESTs</b>"))
    yield paper.gap(4)
    yield Block(198, partial(_paretos, left=tally.failures, right=tally.retests))
    for chart in (report.score, report.level):
        yield paper.gap(10)
        yield Block(208, partial(paint_control, chart=chart))
    yield paper.gap(8)
    yield paper.note(_DEFINITIONS)
    if report.overruled:
        yield from _overruled(report)


def _paretos(painter: QPainter, area: QRectF, left: Counter[str], right: Counter[str]) -> None:
    other = 0.52 * area.width() + 3
    paint_pareto(painter, area.adjusted(3, 0, -other, 0), left)
    paint_pareto(painter, area.adjusted(other, 0, -3, 0), right)


def _overruled(report: Report) -> Iterator[Block]:
    total, widths = report.overruled_to_pass + report.overruled_to_fail, (19, 19, 16, 14, 32)
    yield paper.PAGE_BREAK
    yield from paper.heading(f"Overruled tests: {report.product}")
    yield paper.cells(widths, ("Tested", "Serial", "Verdict", "Engineer", "Reason"), "th")
    for test in report.overruled:
        assert test.overrule is not None
        tested = (words.moment(test.time), test.serial or "–", words.verdicts(test))
        row = (*tested, test.overrule.engineer, test.overrule.reason)
        yield paper.cells(widths, [plain(text) for text in row])
    if total > len(report.overruled):
        yield paper.gap(6)
        yield paper.note(
            f"These are the first {len(report.overruled)} of {total}. The CSV has all."
        )
