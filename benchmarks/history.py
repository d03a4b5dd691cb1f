"""The history and the reports with a million results, against ten thousand. All are made up."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from amr_desktop.core.inspection.verdict import Code, Inspection, Reason, Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.gui.history.results import search
from amr_desktop.reports.drift import notices
from amr_desktop.reports.period import reports
from amr_desktop.storage.database import Database
from amr_desktop.storage.document import adapter
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import NEWEST, History, Query
from benchmarks.timing import Row, best_times, race

FEW, MANY = 10_000, 1_000_000
END = datetime(2026, 6, 1, tzinfo=UTC)
_CYCLE_S = 10

# Of every 100 results, two are FAIL and one is a RETEST, whose unit the next one tests again.
_FILL = """
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < :count),
    made AS (
        SELECT n, :end - (:count - n + 1) * :cycle_s AS epoch, n % 100 = 51 AS again,
            CASE WHEN n % 100 = 50 THEN 'INVALID' WHEN n % 50 = 7 THEN 'FAIL' ELSE 'PASS' END AS v
        FROM counted)
    INSERT INTO attempts SELECT
        n, printf('%036d', n), strftime('%Y-%m-%dT%H:%M:%f000+00:00', epoch, 'unixepoch'), epoch,
        'unit', 'microphone', 'USB microphone', 1, 48000, 'Bench 1', 'Badge 17',
        printf('SN%07d', n - again), printf('sn%07d', n - again), 1 + again, 1, 'Pump',
        printf('%.64c', 'a'), 0, v,
        CASE v WHEN 'PASS' THEN 0.3 + n * 7919 % 101 / 400.0 WHEN 'FAIL' THEN 1.5 END,
        -30 + n * 104729 % 103 / 100.0,
        CASE v WHEN 'FAIL' THEN 'whine' WHEN 'INVALID' THEN 'clipped' END, 0
    FROM made"""
_INSPECTIONS = (
    Inspection(Verdict.PASS, 0.4, level_db=-30.0),
    Inspection(Verdict.FAIL, 1.5, reasons=(Reason(Code.WHINE, "A whine at 3 kHz."),)),
    Inspection(Verdict.INVALID, reasons=(Reason(Code.CLIPPED, "The sound is clipped."),)),
)


def filled(path: Path, count: int) -> History:
    """A history of so many results, one every ten seconds until `END`."""
    folder = DataFolder(path)
    path.mkdir(parents=True, exist_ok=True)
    with closing(Database(folder.database, write=True)) as database, database.writing() as db:
        db.execute(_FILL, {"count": count, "end": END.timestamp(), "cycle_s": _CYCLE_S})
        db.executemany(
            "INSERT INTO inspections SELECT cycle, ? FROM attempts WHERE verdict = ?",
            [(adapter(Inspection).dump_json(each).decode(), each.verdict) for each in _INSPECTIONS],
        )
    return History.to_read(folder)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from compared(filled(Path(scratch, "few"), FEW), filled(Path(scratch, "many"), MANY))


def compared(few: History, many: History) -> Iterator[Row]:
    day = Query(since=END - timedelta(days=1), until=END)
    serials = [f"sn{number:07}" for number in range(1, FEW, 97)]
    same_cost: dict[str, Callable[[History], object]] = {
        f"Find {len(serials)} serials": lambda h: [h.latest(Query(serial=s)) for s in serials],
        "A serial that no unit has": lambda h: search(h, Query(serial="SN1x"), NEWEST),
        "The serials that begin SN": lambda h: search(h, Query(serial="SN"), NEWEST),
        "The latest page": lambda h: h.latest(Query()),
        "The latest page of FAILs": lambda h: h.latest(Query(verdict=Verdict.FAIL)),
        "The day's counts": lambda h: h.counts(replace(day, product=1)),
        "The drift notices": lambda h: notices(h, 1, Origin.MICROPHONE),
        "A day's report": lambda h: reports(h, day),
    }
    for name, work in same_cost.items():
        peers = {"10 000 results": lambda work=work: work(few)}
        yield race(f"{name}, 1 000 000 results", lambda work=work: work(many), peers, 0.5)

    # These read an index from end to end. The yardstick is SQLite reading the table once.
    def plain_scan() -> None:
        with many.database.reading() as db:
            db.execute("SELECT avg(score) FROM attempts NOT INDEXED").fetchone()

    scans: dict[str, tuple[Callable[[], object], float]] = {
        "A search that finds nothing": (lambda: many.latest(Query(until=END.replace(2000))), 1),
        "A report on every result": (lambda: reports(many, Query()), 0.1),
    }
    for name, (scan, target) in scans.items():
        times = best_times({"ours": scan, "scan": plain_scan}, 3)
        yield Row(f"{name}, 1 000 000 results", "one table scan", *times.values(), target)
