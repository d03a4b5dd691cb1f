"""Nobody may repeat a test until it happens to pass."""

from dataclasses import dataclass

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.station.reasons import Refused, StationCode
from amr_desktop.storage.access import Access
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.database import now
from amr_desktop.storage.history import History, Query
from amr_desktop.storage.product import Product

MAX_RETESTS = 3
MAX_SERIAL = 200
_GS1_SEPARATOR = "\x1d"  # between the fields of a Data Matrix code


@dataclass(frozen=True, slots=True)
class Standing:
    """What a serial's earlier attempts mean for the next."""

    attempts: int = 0
    failed: bool = False  # since the engineer last allowed a new test
    retests: int = 0  # in a row


def admit(history: History, serial: str, product: Product, origin: Origin) -> Standing:
    """The serial's standing, if it may be tested. Otherwise raises `Refused`."""
    if len(serial) > MAX_SERIAL or not serial.replace(_GS1_SEPARATOR, "").isprintable():
        raise Refused(StationCode.BAD_SERIAL, "That is not a serial number. Scan it again.")
    if not product.accepts(serial):
        found = f'"{serial}" does not fit' if serial else "Scan a serial that fits"
        raise Refused(StationCode.BAD_SERIAL, f'{found} the pattern "{product.serial_pattern}".')
    standing = _standing(history, serial, product.number, origin)
    if standing.failed and not product.rework:
        text = f'"{serial}" has already failed. A new test needs the engineer.'
        raise Refused(StationCode.NEEDS_ENGINEER, text)
    return standing


def _standing(history: History, serial: str, product: int, origin: Origin) -> Standing:
    if not serial:
        return Standing()
    query = Query(origin=origin, serial=serial, product=product, kind=Kind.UNIT)
    where, values = query.where()
    sql = f"""
        SELECT cycle IN (SELECT cycle FROM permits), coalesce(
            (SELECT verdict FROM overrules WHERE cycle = attempts.cycle ORDER BY id DESC),
            CASE WHEN set_aside THEN 'FAIL' ELSE verdict END)
        FROM attempts WHERE {where} ORDER BY cycle"""
    with history.database.reading() as db:
        rows = db.execute(sql, values).fetchall()
    failed, retests = False, 0
    for permitted, outcome in rows:
        failed = not permitted and (failed or outcome == Verdict.FAIL)
        retests = retests + 1 if outcome == Verdict.INVALID and not permitted else 0
    return Standing(len(rows), failed, retests)


def allow_retest(
    history: History, access: Access, serial: str, product: int, origin: Origin, reason: str
) -> None:
    """The engineer lets a failed unit be tested once more."""
    query = Query(origin=origin, serial=serial, product=product, kind=Kind.UNIT)
    for last in history.latest(query, 1):
        with access.change("new test allowed", f"{serial}, cycle {last.cycle}: {reason}") as db:
            db.execute("INSERT OR IGNORE INTO permits VALUES (?)", (last.cycle,))


def overrule(
    history: History,
    access: Access,
    attempt: Attempt,
    verdict: Verdict,
    reason: str,
    *,
    engineer: str,
    pin: str,
) -> Attempt:
    """Put the engineer's verdict beside the station's. It needs the PIN even when unlocked."""
    if attempt.kind != Kind.UNIT or verdict == Verdict.INVALID:
        raise AmrError("Only a unit's test can be overruled, and only to PASS or FAIL.")
    if verdict == Verdict.PASS and attempt.inspection.verdict == Verdict.INVALID:
        raise AmrError("This unit was not properly heard, so it cannot pass. Test it again.")
    if not reason.strip():
        raise AmrError("Say why the verdict is overruled, for the audit trail.")
    access.verify(pin, engineer)
    detail = f"{attempt.serial}, cycle {attempt.cycle}: {attempt.outcome} to {verdict}, {reason}"
    with history.database.writing() as db:
        row = (attempt.cycle, now().isoformat(), engineer, verdict, reason)
        db.execute("INSERT INTO overrules VALUES (NULL, ?, ?, ?, ?, ?)", row)
        db.execute("DELETE FROM permits WHERE cycle = ?", (attempt.cycle,))
        access.audit("verdict overruled", detail, who=engineer)
    return history.get(attempt.cycle)
