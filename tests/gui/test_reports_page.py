from datetime import timedelta

import pytest

from amr_desktop.core.origin import Origin
from amr_desktop.gui.places import Place
from amr_desktop.storage.database import now
from amr_desktop.storage.products import DEMO
from tests.reports.records import FAIL, INVALID, PASS, Records, pages


@pytest.fixture
def page(user):
    user.wait(lambda: user.workstation.station.status.input)
    page = user.go(Place.REPORTS)
    user.sees("No results in this period")
    assert not user.button("PDF")
    records = Records(user.workstation.history)
    records.add("long ago", FAIL, origin=Origin.DEMO, product=DEMO.number)
    records.time = now() - timedelta(hours=1)
    records.add("real", FAIL)
    for serial, verdict in zip("ABBCD", (PASS, INVALID, PASS, FAIL, PASS), strict=True):
        records.add(serial, verdict, origin=Origin.DEMO, product=DEMO.number, provisional=True)
    user.press("F5")
    user.wait(lambda: page.report)
    return page


def test_the_page_shows_the_week_of_the_station_s_product_and_source(user, page):
    for text in ("75.0 %", "3 of 4 units", "DEMO LINE", "PROVISIONAL MODEL in 5 of 5"):
        user.sees(text)
    picture = page.grab().toImage()
    row = [picture.pixelColor(300, y).name() for y in range(picture.height())]
    assert "#2d5c9a" in row  # a bar of the Pareto chart


def test_the_report_and_the_results_are_saved(user, page, tmp_path):
    user.press("Ctrl+P")
    user.choose_file(tmp_path / "week")
    [text] = pages(tmp_path / "week.pdf")
    assert text.startswith("DEMO LINE") and "75.0 %" in text
    user.click("CSV")
    user.choose_file(tmp_path / "week.csv")
    assert (tmp_path / "week.csv").read_text("utf-8").count("demo") == 5


def test_a_file_of_another_kind_is_never_written(user, page, tmp_path):
    user.click("PDF")
    user.choose_file(tmp_path / "model.json")
    user.sees("must end in .pdf")
    assert not (tmp_path / "model.json").exists()
