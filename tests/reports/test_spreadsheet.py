import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.core.origin import Origin
from amr_desktop.reports.spreadsheet import as_text, write_results
from amr_desktop.storage.history import Query
from tests.reports.records import AWKWARD, FAIL, PASS, records_in


def exported(records, **options):
    path = records.history.folder.path / "out.csv"
    write_results(path, records.history, Query(), **options)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return path.read_bytes().decode("utf-8-sig")


def rows(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_a_row_holds_the_station_s_verdict_and_the_overrule(records):
    records.overrule(records.add("A", FAIL), PASS, "=why")
    records.add("B", origin=Origin.DEMO)
    [row] = rows(exported(records))
    assert (row["verdict"], row["outcome"], row["overrule_reason"]) == ("FAIL", "PASS", "'=why")
    assert (row["time"], row["score"], row["level_db"]) == ("2026-03-02 08:01:00", "1.6", "-30.0")
    assert re.fullmatch(r"UTC[+-]\d\d:\d\d", row["zone"])
    assert None not in row and None not in row.values()


def test_awkward_serials_stay_text(records):
    for serial in AWKWARD:
        records.add(serial)
    serials = [row["serial"] for row in rows(exported(records))]
    assert serials == ["../../x", "<b>1</b>", "'=1+1", "Šč-序列"]


def test_a_decimal_comma_comes_with_semicolons(records):
    records.add("A")
    [row] = rows(exported(records, decimal_comma=True), ";")
    assert (row["score"], row["level_db"]) == ("0,4", "-30,0")


@pytest.mark.parametrize(
    "serial",
    [
        *("007", "123456789012", "12345678901234567890", "1E5", "12e-3", "1.10", "1,5", "5%"),
        *("3-4", "2026/3/4", "12:30", "SEPT2", "1-Mar", "5 PM", "(5)", "TRUE", "#N/A", "'A"),
    ],
)
def test_what_excel_would_convert_is_marked_as_text(serial):
    assert as_text(serial) == f"'{serial}"


@pytest.mark.parametrize("serial", ["", "7", "12345678901", "SN-007", "E5", "A1", "Mary", "Marc"])
def test_other_text_is_left_alone(serial):
    assert as_text(serial) == serial


@given(st.text('=+-@,;" \t\nA1', max_size=8), st.booleans())
def test_no_cell_is_a_formula_whichever_separator_excel_expects(tmp_path_factory, serial, comma):
    with records_in(tmp_path_factory.mktemp("data")) as records:
        records.add(serial, level_db=1.0)
        text = exported(records, decimal_comma=comma)
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter):
            assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row)
