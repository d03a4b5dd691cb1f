"""Every attempt, with its audio. Nothing here changes or replaces an earlier result."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Inspection, Verdict
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.take import folded
from amr_desktop.storage.attempt import Attempt, Kind, Overrule
from amr_desktop.storage.database import Database
from amr_desktop.storage.document import adapter
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.sound_file import write_sound

_WHOLE_ATTEMPTS = """
    SELECT attempts.*, json, path, overrules.time AS overruled_at, engineer, reason,
        overrules.verdict AS overruled_to
    FROM attempts JOIN inspections USING (cycle) LEFT JOIN audio USING (cycle)
    LEFT JOIN overrules ON overrules.id = (
        SELECT max(id) FROM overrules WHERE overrules.cycle = attempts.cycle)
"""
_PAGE = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """Which attempts. It names one origin, so that simulations never mix with production."""

    origin: Origin = Origin.MICROPHONE
    serial: str | None = None
    product: int | None = None
    verdict: Verdict | None = None  # as the station found it
    kind: Kind | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included

    def where(self) -> tuple[str, list[object]]:
        # "+" keeps SQLite from choosing the index of times where that of serials is better.
        origin = "+origin = ?" if self.serial is not None or not self.since else "origin = ?"
        terms = {
            origin: self.origin,
            "serial_key = ?": None if self.serial is None else folded(self.serial),
            "product = ?": self.product,
            "attempts.verdict = ?": self.verdict,
            "kind = ?": self.kind,
            "epoch >= ?": self.since and self.since.timestamp(),
            "epoch < ?": self.until and self.until.timestamp(),
        }
        given = {term: value for term, value in terms.items() if value is not None}
        return " AND ".join(given), list(given.values())


class History:
    def __init__(self, database: Database, folder: DataFolder) -> None:
        self.database, self.folder = database, folder

    @classmethod
    def to_read(cls, folder: DataFolder) -> "History":
        """For a reader, whether or not a station is running."""
        return cls(Database(folder.database), folder)

    def add(self, attempt: Attempt, samples: Samples | None = None) -> Attempt:
        """Store the audio and then the attempt, so that no stored attempt lacks its audio."""
        audio = None
        if samples is not None and len(samples):
            stem = self.folder.audio / f"{attempt.time:%Y/%m/%d/%H%M%S}-{attempt.id}"
            audio = write_sound(stem, samples, attempt.input.rate)
        row = _row(attempt)
        inspection = adapter(Inspection).dump_json(attempt.inspection).decode()
        with self.database.writing() as db:
            insert = f"INSERT INTO attempts ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            cycle = db.execute(insert, row).lastrowid or 0
            db.execute("INSERT INTO inspections VALUES (?, ?)", (cycle, inspection))
            if audio:
                db.execute(
                    "INSERT INTO audio VALUES (?, ?, ?, coalesce("
                    "(SELECT bytes_before + bytes FROM audio ORDER BY cycle DESC LIMIT 1), 0))",
                    (cycle, audio.relative_to(self.folder.audio).as_posix(), audio.stat().st_size),
                )
        return replace(attempt, cycle=cycle, audio=audio)

    def get(self, cycle: int) -> Attempt:
        for attempt in self._select("attempts.cycle = ?", [cycle], "", 1):
            return attempt
        raise AmrError(f"The history has no cycle {cycle}.")

    def latest(self, query: Query, limit: int = 200, *, before: int = 2**62) -> list[Attempt]:
        """The newest first. For the next page, give the last one's cycle as `before`."""
        where, values = query.where()
        return self._select(f"{where} AND attempts.cycle < ?", [*values, before], "DESC", limit)

    def each(self, query: Query, *, after: int = 0) -> Iterator[Attempt]:
        """The oldest first, a page at a time, so that no read stays open between pages."""
        where, values = query.where()
        while True:
            page = self._select(f"{where} AND attempts.cycle > ?", [*values, after], "", _PAGE)
            yield from page
            if len(page) < _PAGE:
                return
            after = page[-1].cycle

    def counts(self, query: Query) -> Counter[Verdict]:
        """Attempts by verdict, with a unit that was set aside counted as failed."""
        where, values = query.where()
        sql = (
            "SELECT CASE WHEN set_aside THEN 'FAIL' ELSE verdict END, count(*) "
            f"FROM attempts WHERE {where} GROUP BY 1"
        )
        with self.database.reading() as db:
            return Counter({Verdict(name): count for name, count in db.execute(sql, values)})

    def _select(self, where: str, values: list[object], order: str, limit: int) -> list[Attempt]:
        sql = f"{_WHOLE_ATTEMPTS} WHERE {where} ORDER BY attempts.cycle {order} LIMIT ?"
        with self.database.reading() as db:
            return [_attempt(row, self.folder.audio) for row in db.execute(sql, [*values, limit])]


_PLAIN = ("id", "station", "operator", "serial", "number", "product", "product_name", "model")


def _row(attempt: Attempt) -> dict[str, object]:
    found = attempt.inspection
    return {name: getattr(attempt, name) for name in _PLAIN} | {
        "time": attempt.time.isoformat(),
        "epoch": attempt.time.timestamp(),
        "kind": attempt.kind,
        "origin": attempt.input.origin,
        "device": attempt.input.name,
        "channel": attempt.input.channel,
        "rate": attempt.input.rate,
        "serial_key": folded(attempt.serial),
        "provisional": attempt.provisional,
        "verdict": found.verdict,
        "score": found.score,
        "level_db": found.level_db,
        "code": found.reasons[0].code if found.reasons else None,
        "set_aside": attempt.set_aside,
    }


def _attempt(row: sqlite3.Row, audio: Path) -> Attempt:
    overrule = None
    if row["overruled_at"]:
        time, verdict = datetime.fromisoformat(row["overruled_at"]), Verdict(row["overruled_to"])
        overrule = Overrule(time, row["engineer"], verdict, row["reason"])
    return Attempt(
        **{name: row[name] for name in _PLAIN},
        cycle=row["cycle"],
        time=datetime.fromisoformat(row["time"]),
        kind=Kind(row["kind"]),
        input=Input(Origin(row["origin"]), row["device"], row["channel"], row["rate"]),
        provisional=bool(row["provisional"]),
        inspection=adapter(Inspection).validate_json(row["json"]),
        set_aside=bool(row["set_aside"]),
        audio=audio / row["path"] if row["path"] else None,
        overrule=overrule,
    )
