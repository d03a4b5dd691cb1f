"""Every result as a row of CSV, written so that Excel changes none of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from amr_desktop.core.errors import Progress, no_progress
from amr_desktop.reports.words import moment, zone
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.history import History, Query
from amr_desktop.storage.tables import write_csv

HEADING = (
    *("cycle", "time", "zone", "source", "kind", "station", "operator", "product", "product_name"),
    *("serial", "attempt", "verdict", "outcome", "score", "level_db", "marginal", "set_aside"),
    *("codes", "reasons", "overruled_at", "overruled_by", "overrule_reason"),
    *("provisional", "model", "id"),
)

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# Excel takes these for a number, a date or a truth value: 007 becomes 7, 1E5 100000, and 3-4 a day.
_CONVERTED = re.compile(
    rf"(?=.*\d)(?>(?:[\d\s.,:/()%$€£+-]|{_MONTH}|(?<=\d)e(?=[\d+-])|(?<=[\d ])[ap]m?$)+)"
    r"|true|false|#.*|'.*",
    re.IGNORECASE | re.DOTALL,
)
_KEPT = re.compile(r"[1-9][0-9]{0,10}")  # from 12 digits on, Excel shows a power of ten
# An Excel that expects the other separator starts a cell here, quoted or not.
_SPLIT_FORMULA = re.compile(r'(?<=[,;\t\r\n])(?=[\s"]*[=+@-])')


def write_results(
    path: Path,
    history: History,
    query: Query,
    progress: Progress = no_progress,
    *,
    decimal_comma: bool = False,
) -> None:
    """Where numbers have a decimal comma, Excel expects semicolons between the columns."""

    def rows() -> Iterator[tuple[object, ...]]:
        total = history.counts(query).total()
        for done, attempt in enumerate(history.each(query)):
            progress(done / max(total, done + 1))
            yield _row(attempt, "," if decimal_comma else ".")

    write_csv(path, HEADING, rows(), excel=True, delimiter=";" if decimal_comma else ",")


def as_text(text: str) -> str:
    """With an apostrophe in front if Excel would convert it. `write_csv` guards a formula."""
    text = _SPLIT_FORMULA.sub("'", text)
    return f"'{text}" if _CONVERTED.fullmatch(text) and not _KEPT.fullmatch(text) else text


def _row(attempt: Attempt, point: str) -> tuple[object, ...]:
    found, overrule = attempt.inspection, attempt.overrule
    overruled = ("", "", "")
    if overrule:
        time = moment(overrule.time.astimezone(attempt.time.tzinfo))
        overruled = (time, as_text(overrule.engineer), as_text(overrule.reason))
    return (
        *(attempt.cycle, moment(attempt.time), zone(attempt.time)),
        *(attempt.input.origin, attempt.kind, as_text(attempt.station), as_text(attempt.operator)),
        *(attempt.product, as_text(attempt.product_name), as_text(attempt.serial), attempt.number),
        *(
            found.verdict,
            attempt.outcome,
            _Number(found.score, point),
            _Number(found.level_db, point),
        ),
        *(int(found.marginal), int(attempt.set_aside)),
        " ".join(reason.code for reason in found.reasons),
        as_text(" ".join(reason.text for reason in found.reasons)),
        *overruled,
        *(int(attempt.provisional), attempt.model, attempt.id),
    )


@dataclass(frozen=True, slots=True)
class _Number:
    """No `str`, so that `write_csv` does not take its minus sign for a formula."""

    value: float | None
    point: str

    def __str__(self) -> str:
        return "" if self.value is None else str(round(self.value, 4)).replace(".", self.point)
