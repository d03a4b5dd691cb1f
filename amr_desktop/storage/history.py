"""Every attempt, with its audio. Nothing here changes or replaces an earlier result."""

import sqlite3
import sys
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

_OVERRULE = "overrules.time AS overruled_at, engineer, reason, overrules.verdict AS overruled_to"
_WHOLE_ATTEMPTS = f"""
    SELECT attempts.*, json, path, {_OVERRULE}
    FROM attempts JOIN inspections USING (cycle) LEFT JOIN audio USING (cycle)
    LEFT JOIN overrules ON overrules.id = (
        SELECT max(id) FROM overrules WHERE overrules.cycle = attempts.cycle)
"""
_PAGE = 500
_MOST_SORTED = 5000
NEWEST = 2**62  # after every cycle


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """Which attempts. It names one origin, so that simulations never mix with production."""

    origin: Origin = Origin.MICROPHONE
    serial: str | None = None
    serial_start: str | None = None
    product: int | None = None
    verdict: Verdict | None = None  # as the station found it
    kind: Kind | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included

    def where(self) -> tuple[str, list[object]]:
        start, end = (None, None) if self.serial_start is None else _keys_from(self.serial_start)
        terms = {
            # "+" keeps SQLite from the indexes that begin with the origin.
            "+origin = ?" if self._by_serial else "origin = ?": self.origin,
            "serial_key = ?": None if self.serial is None else folded(self.serial),
            "serial_key >= ?": start,
            "serial_key < ?": end,
            "product = ?": self.product,
            "attempts.verdict = ?": self.verdict,
            "kind = ?": self.kind,
            "epoch >= ?": self.since and self.since.timestamp(),
            "epoch < ?": self.until and self.until.timestamp(),
        }
        given = {term: value for term, value in terms.items() if value is not None}
        return " AND ".join(given), list(given.values())

    def table(self, *, in_order: bool) -> str:
        """The attempts, through the right index. With no statistics, SQLite would only guess."""
        if self._by_serial:
            index = "by_serial"
        elif self.since and not in_order:
            index = "by_time"
        else:
            index = "in_order" if self.product is None else "by_product"
        return f"attempts INDEXED BY attempts_{index}"

    @property
    def _by_serial(self) -> bool:
        return self.serial is not None or self.serial_start is not None


def _keys_from(start: str) -> tuple[str, str]:
    """The keys between which every serial lies that begins so."""
    return folded(start), folded(start) + chr(sys.maxunicode)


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
        for attempt in self._select("?", [cycle]):
            return attempt
        raise AmrError(f"The history has no cycle {cycle}.")

    def latest(self, query: Query, limit: int = 200, *, before: int = NEWEST) -> list[Attempt]:
        """The newest first. For the next page, give the last one's cycle as `before`."""
        return self._page(query, "< ? ORDER BY cycle DESC", before, limit)[::-1]

    def each(self, query: Query, *, after: int = 0) -> Iterator[Attempt]:
        """The oldest first, a page at a time, so that no read stays open between pages."""
        while True:
            page = self._page(query, "> ? ORDER BY cycle", after, _PAGE)
            yield from page
            if len(page) < _PAGE:
                return
            after = page[-1].cycle

    def counts(self, query: Query) -> Counter[Verdict]:
        """Attempts by verdict, with a unit that was set aside counted as failed."""
        where, values = query.where()
        sql = (
            "SELECT CASE WHEN set_aside THEN 'FAIL' ELSE verdict END, count(*) "
            f"FROM {query.table(in_order=False)} WHERE {where} GROUP BY 1"
        )
        with self.database.reading() as db:
            return Counter({Verdict(name): count for name, count in db.execute(sql, values)})

    def overrules(self, cycle: int) -> list[Overrule]:
        """Every overrule of one attempt, the oldest first."""
        sql = f"SELECT {_OVERRULE} FROM overrules WHERE cycle = ? ORDER BY id"
        with self.database.reading() as db:
            return [_overrule(row) for row in db.execute(sql, (cycle,))]

    def _page(self, query: Query, beyond: str, cycle: int, limit: int) -> list[Attempt]:
        """The cycles are found in an index, and only then are their attempts read."""
        where, values = query.where()
        broad = query.serial_start is not None and self._begins_many(query.serial_start)
        table = "attempts NOT INDEXED" if broad else query.table(in_order=True)
        cycles = f"SELECT cycle FROM {table} WHERE {where} AND cycle {beyond} LIMIT ?"
        return self._select(cycles, [*values, cycle, limit])

    def _begins_many(self, start: str) -> bool:
        """If so, reading in order fills a page sooner than sorting every match would."""
        sql = "SELECT 1 FROM attempts WHERE serial_key >= ? AND serial_key < ? LIMIT 1 OFFSET ?"
        with self.database.reading() as db:
            return bool(db.execute(sql, (*_keys_from(start), _MOST_SORTED)).fetchone())

    def _select(self, cycles: str, values: list[object]) -> list[Attempt]:
        sql = f"{_WHOLE_ATTEMPTS} WHERE attempts.cycle IN ({cycles}) ORDER BY attempts.cycle"
        with self.database.reading() as db:
            return [_attempt(row, self.folder.audio) for row in db.execute(sql, values)]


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


def _overrule(row: sqlite3.Row) -> Overrule:
    time, verdict = datetime.fromisoformat(row["overruled_at"]), Verdict(row["overruled_to"])
    return Overrule(time, row["engineer"], verdict, row["reason"])


def _attempt(row: sqlite3.Row, audio: Path) -> Attempt:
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
        overrule=_overrule(row) if row["overruled_at"] else None,
    )
