"""`amr report`, with no display, beside a station that holds the history open."""

import os
import subprocess

import numpy as np
import pytest

from amr_desktop.core.origin import Origin
from amr_desktop.storage.attempt import Kind
from tests.reports.records import AWKWARD, FAIL, INVALID, PASS, pages


@pytest.fixture
def report(amr, records, tmp_path):
    shown = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    blind = {name: value for name, value in os.environ.items() if name not in shown}

    def run(name, *options, status=0):
        data = records.history.folder.path
        done = amr("report", "--data", data, "-o", tmp_path / name, *options, env=blind)
        assert done.returncode == status, done.stderr
        assert (tmp_path / name).exists() == (status == 0)
        return done.stderr if status else tmp_path / name

    return run


def pixels(pdf):
    command = ["pdftoppm", "-r", "50", "-l", "1", pdf]
    picture = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(picture.split(b"\n", 3)[3], np.uint8).reshape(-1, 3)


def share(pixels, colour):
    return (np.abs(pixels - np.array(colour)).max(axis=1) < 8).mean()


def test_a_report_has_a_page_for_each_product_and_lists_overrules(report, records):
    for number in range(26):
        records.add(f"SN{number}", score=0.3 + number % 5 / 20, provisional=number < 2)
    for serial in AWKWARD[:3]:
        records.overrule(records.add(serial, FAIL), PASS, "<i>loose</i> & fixed")
    records.add("lone", INVALID, product=2, product_name="<h1>Fan")
    records.add("", kind=Kind.REFERENCE, product=3)
    pump, overruled, fan, _ = pages(report("out.PDF"))
    for text in ("89.7 %", "26 of 29 units", "Whine 3 100 %", "PROVISIONAL MODEL in 2", "Level"):
        assert text in pump
    assert "DEMO" not in pump
    for text in (*AWKWARD[:3], "<i>loose</i> & fixed"):
        assert text in overruled
    assert "<h1>Fan (number 2)" in fan


def test_every_page_of_a_demo_report_is_marked(report, records):
    for number in range(52):
        records.overrule(records.add(f"SN{number}", FAIL, origin=Origin.DEMO), PASS)
    assert "no microphone results" in pages(report("none.pdf"))[0]
    marked = pages(report("demo.pdf", "--source", "demo"))
    assert len(marked) > 2
    assert all(page.startswith("DEMO LINE") for page in marked)


def test_a_certificate_lists_every_attempt_and_overrule_on_one_page(report, records):
    for _ in range(38):
        records.add("Šč-<b>1</b>", INVALID)
    test = records.add("Šč-<b>1</b>", FAIL)
    records.overrule(test, PASS, "First thought")
    records.overrule(test, FAIL, "Second thought")
    pdf = report("unit.pdf", "--serial", "šč-<B>1</B>")
    [page] = pages(pdf)
    assert page.count("The reason is clipped.") == 38
    for text in ("Šč-<b>1</b>", "FAILED BY OVERRULE", "First thought", "Second thought"):
        assert text in page
    assert "PASSED" not in page and "certificate" not in page
    picture = pixels(pdf)
    assert share(picture, (200, 30, 30)) > 0.01  # red
    assert share(picture, (21, 128, 61)) == 0  # green


def test_the_period_includes_its_last_day(report, records):
    records.add("A")
    lines = report("out.csv", "--since", "2026-03-02", "--until", "2026-03-02").read_bytes()
    assert lines.count(b"\n") == 2
    assert report("out.csv", "--until", "2026-03-01").read_bytes().count(b"\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out.xlsx"], "must end in .pdf or .csv"),
        (["out.csv", "--since", "2026-03-02", "--until", "2026-03-01"], "ends before it begins"),
        (["out.csv", "--until", "9999-12-31"], "between 1971 and 2999"),
        (["out.pdf", "--serial", "A", "--source", "demo"], "Only a microphone"),
        (["out.pdf", "--serial", "A"], "No microphone has tested"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(report, records, arguments, message):
    records.add("A", origin=Origin.DEMO)
    assert message in report(*arguments, status=2)
