"""Made-up results, stored in a real history."""

import shutil
import subprocess
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest

from amr_desktop.core.inspection.verdict import Inspection, Reason, Verdict
from amr_desktop.core.origin import Input, Origin
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.database import Database
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import History, Query

PASS, FAIL, INVALID = Verdict
START = datetime(2026, 3, 2, 8).astimezone()
AWKWARD = ("../../x", "<b>1</b>", "=1+1", "Šč-序列")
_USUAL = {PASS: (0.4, None), FAIL: (1.6, "whine"), INVALID: (None, "clipped")}


class Records:
    """Adds attempts a minute apart, numbered as the station numbers them."""

    def __init__(self, history):
        self.history, self.time = history, START

    def add(self, serial, verdict=PASS, *, score=None, code=None, level_db=-30.0, **fields):
        origin, samples = fields.pop("origin", Origin.MICROPHONE), fields.pop("samples", None)
        fields = {"product": 1, "product_name": "Pump", "model": "a" * 64, **fields}
        unit = Query(origin=origin, serial=serial, product=fields["product"], kind=Kind.UNIT)
        usual_score, usual_code = _USUAL[verdict]
        code = code or usual_code
        reasons = (Reason(code, f"The reason is {code}."),) if code else ()
        self.time += timedelta(minutes=1)
        attempt = Attempt(
            time=self.time,
            input=Input(origin, "USB microphone", 1, 16_000),
            station="Bench 1",
            operator="Badge 17",
            serial=serial,
            number=1 + (self.history.counts(unit).total() if serial else 0),
            inspection=Inspection(verdict, score or usual_score, False, None, reasons, level_db),
            **fields,
        )
        return self.history.add(attempt, samples)

    def overrule(self, attempt, verdict, reason="Heard again"):
        self.time += timedelta(minutes=1)
        with self.history.database.writing() as db:
            row = (attempt.cycle, self.time.isoformat(), "QE 2", verdict, reason)
            db.execute("INSERT INTO overrules VALUES (NULL, ?, ?, ?, ?, ?)", row)


@contextmanager
def records_in(path):
    folder = DataFolder(path)
    path.mkdir(parents=True, exist_ok=True)
    with closing(Database(folder.database, write=True)) as database:
        database._writer.execute("PRAGMA synchronous = OFF")  # durability is tested elsewhere
        yield Records(History(database, folder))


def pages(pdf):
    """The text of each page, as Poppler reads it, with every run of spaces made one."""
    if not shutil.which("pdftotext"):
        pytest.skip("reading a PDF needs Poppler")
    command = ["pdftotext", "-layout", "-enc", "UTF-8", pdf, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]
