"""A unit's certificate on paper."""

from collections.abc import Iterator
from pathlib import Path

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.reports import paper, words
from amr_desktop.reports.certificate import Certificate
from amr_desktop.reports.ink import AMBER, GREEN, INK, RED
from amr_desktop.reports.paper import Block, plain
from amr_desktop.storage.attempt import Attempt, Kind

_COLOURS = {
    Verdict.PASS: (GREEN, "white"),
    Verdict.FAIL: (RED, "white"),
    Verdict.INVALID: (AMBER, INK),
}
_WIDTHS = (5, 20, 11, 7, 13, 44)
_MEANING = (
    "The station compares the unit's sound with that of good units. A score up to 1 passes. "
    "RETEST means that the unit was not properly heard, and says nothing about its quality."
)


def write_certificate(path: Path, unit: Certificate) -> None:
    title = f"{unit.headline}: acoustic test of {words.visible(unit.deciding.serial)}"
    paper.write_pdf(path, title, list(_blocks(unit)), one_page=True)


def _blocks(unit: Certificate) -> Iterator[Block]:
    test, passed = unit.deciding, unit.verdict == Verdict.PASS
    yield from paper.heading("Acoustic test certificate" if passed else "Acoustic test record", 22)
    yield paper.gap(6)
    yield paper.banner(f'<b style="font-size: 30px">{unit.headline}</b>', *_COLOURS[unit.verdict])
    for statement in unit.statements:
        yield paper.gap(5)
        yield paper.markup(f'<p align="center"><b>{plain(statement)}</b></p>')
    yield from paper.heading("Unit")
    yield from paper.facts(
        {"Serial number": test.serial, "Product": f"{test.product_name} (number {test.product})"}
    )
    yield from paper.heading(f"Deciding test: attempt {test.number}")
    yield from paper.facts(
        {
            "Time": f"{words.moment(test.time)} {words.zone(test.time)}",
            "Score (limit 1)": words.score(test.inspection.score),
            "Level (dBFS)": words.number(test.inspection.level_db, 1),
            "Station": test.station,
            "Microphone": f"{test.input.name}, channel {test.input.channel}, {test.input.rate} Hz",
            "Model": test.model,
            "Result": f"Cycle {test.cycle}, {test.id}",
        }
    )
    yield from paper.heading("Every attempt")
    yield paper.cells(_WIDTHS, ("No.", "Time", "Verdict", "Score", "Operator", "Remarks"), "th")
    for attempt in unit.attempts:
        yield from _attempt(unit, attempt)
    yield paper.gap(12)
    yield paper.note(_MEANING)


def _attempt(unit: Certificate, attempt: Attempt) -> Iterator[Block]:
    found, own = attempt.inspection, attempt.product == unit.product
    elsewhere = "" if own else f"As product {attempt.product} {attempt.product_name}. "
    zone = unit.deciding.time.tzinfo  # one for the whole page, across a change of the clocks
    yield paper.cells(
        _WIDTHS,
        (
            str(attempt.number) if own and attempt.kind == Kind.UNIT else "–",
            words.moment(attempt.time.astimezone(zone)),
            f"<b>{words.word(found.verdict)}</b>" if attempt.kind == Kind.UNIT else "No test",
            words.score(found.score),
            plain(attempt.operator),
            plain(elsewhere + words.explanation(attempt)),
        ),
    )
    for overrule in unit.overrules.get(attempt.cycle, ()):
        time, verdict = words.moment(overrule.time.astimezone(zone)), f"<b>→ {overrule.verdict}</b>"
        why = plain(f"Overrule of the line above: {overrule.reason}")
        yield paper.cells(_WIDTHS, ("", time, verdict, "", plain(overrule.engineer), why))
