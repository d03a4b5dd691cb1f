"""How reports and the history say things, so that the page, the PDF and the CSV agree."""

from datetime import datetime

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.storage.attempt import Attempt, Kind

SET_ASIDE = "set_aside"  # the cause of a unit that failed by its third RETEST
NOT_PRODUCTION = {
    Origin.DEMO: "DEMO LINE: simulated sound, not production",
    Origin.FILE: "SOUND FILES: not production",
}
_CAUSES = {
    SET_ASIDE: "Set aside (RETESTs)",
    "spectrum": "Unusual spectrum",
    "overflow": "Sound lost",
    "low_rate": "Sample rate too low",
    "not_a_number": "Not measurable",
    "stopped": "Unit stopped",
}


def word(verdict: Verdict) -> str:
    return "RETEST" if verdict == Verdict.INVALID else verdict.value


def cause(code: str) -> str:
    return _CAUSES.get(code) or code.replace("_", " ").capitalize()


def number(value: float | None, decimals: int = 2) -> str:
    return "–" if value is None else f"{value:.{decimals}f}"


def score(value: float | None) -> str:
    """Rounded so that no failing score reads as the limit itself."""
    return number(max(value, 1.01) if value and value > 1 else value)


def count(value: int) -> str:
    return f"{value:,}".replace(",", "\N{NARROW NO-BREAK SPACE}")


def percent(some: int, total: int) -> str:
    """Rounded so that only all is 100 %, and only none is 0 %."""
    if not total:
        return "–"
    share = 100 * some / total
    return f"{min(max(share, 0.1), 99.9) if 0 < some < total else share:.1f} %"


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}"


def zone(time: datetime) -> str:
    offset = f"{time:%z}"
    return f"UTC{offset[:3]}:{offset[3:5]}"


def visible(text: str) -> str:
    """The text with its control characters, such as a barcode's separators, spelled out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def verdicts(attempt: Attempt) -> str:
    """What the station found and, where that differs, what stands."""
    found = attempt.inspection.verdict
    return word(found) if found == attempt.outcome else f"{word(found)} → {word(attempt.outcome)}"


def remarks(attempt: Attempt) -> list[str]:
    marks = {
        "Reference check": attempt.kind == Kind.REFERENCE,
        "Start refused": attempt.kind == Kind.REFUSED,
        "Overruled": attempt.overrule is not None,
        "Set aside as failed": attempt.set_aside,
        "Marginal": attempt.inspection.marginal,
        "Provisional model": attempt.provisional,
    }
    return [mark for mark, applies in marks.items() if applies]


def explanation(attempt: Attempt) -> str:
    reasons = (reason.text for reason in attempt.inspection.reasons)
    return " ".join([*(f"{mark}." for mark in remarks(attempt)), *reasons])
