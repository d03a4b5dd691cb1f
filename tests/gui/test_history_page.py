from datetime import timedelta

import numpy as np
import pytest
from PySide6.QtCore import QDate
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.origin import Origin
from amr_desktop.gui.history import page as history_page
from amr_desktop.gui.history import results
from amr_desktop.gui.history.scope import CHOSEN
from amr_desktop.gui.places import Place
from amr_desktop.station.reasons import Refused
from amr_desktop.station.retests import admit
from amr_desktop.storage.products import DEMO
from tests.reports.records import AWKWARD, FAIL, INVALID, PASS, Records, pages

SIMULATED = {"origin": Origin.DEMO, "product": DEMO.number}


@pytest.fixture
def records(user):
    user.wait(lambda: user.workstation.station.status.input)
    return Records(user.workstation.history)


def pick(user, choice, value):
    choice.choose(value)
    choice.activated.emit(choice.currentIndex())
    user.settle()


def scan(user, page, serial):
    page.serial.insert(serial)  # QTest types only ASCII
    user.press("Return")
    user.settle()


def serials(page):
    return [attempt.serial for attempt in page.table.values]


def test_an_empty_history_says_what_to_do_and_a_new_result_joins_it(user, records):
    page = user.go(Place.HISTORY)
    user.sees("Test a unit on the Station page")
    station = user.workstation.station
    user.workstation.listener.submit(lambda: station.turn_away("live", Reason("busy", "Busy.")))
    user.wait(lambda: serials(page) == ["live"])


def test_results_are_found_by_source_verdict_and_date(user, records):
    records.add("simulated", **SIMULATED)
    records.add("A")
    records.add("B", FAIL)
    records.time += timedelta(days=1)
    records.add("C", FAIL)
    page = user.go(Place.HISTORY)
    assert serials(page) == ["simulated"]
    user.sees("not production")
    pick(user, page.scope.source, Origin.MICROPHONE)
    assert serials(page) == ["C", "B", "A"]
    assert not page.scope.mark.isVisible()
    pick(user, page.verdict, FAIL)
    assert serials(page) == ["C", "B"]
    pick(user, page.scope.period, CHOSEN)
    user.sees("No result fits")
    page.scope.first.setDate(QDate(2026, 3, 2))
    page.scope.last.setDate(QDate(2026, 3, 2))
    user.wait(lambda: serials(page) == ["B"])
    scan(user, page, "nothing")
    user.click("Show all results")
    user.wait(lambda: serials(page) == ["C", "B", "A"])


def test_each_scan_replaces_the_last_and_serials_stay_text(user, records):
    for serial in (*AWKWARD, "SN1", "SN10", "SN20"):
        records.add(serial, **SIMULATED)
    page = user.go(Place.HISTORY)
    for serial in (*AWKWARD, "SN1"):
        scan(user, page, serial.lower())
        assert serials(page) == [serial]
        assert page.table.model().index(0, 1).data() == serial
        user.sees(serial)
    scan(user, page, "SN2")
    assert serials(page) == ["SN20"]
    user.sees("No such serial")


def test_older_results_are_a_page_away(user, records, monkeypatch):
    for module in (results, history_page):
        monkeypatch.setattr(module, "PAGE", 2)
    for serial in "ABC":
        records.add(serial, **SIMULATED)
    page = user.go(Place.HISTORY)
    user.click("Older")
    user.sees("Results 3 to 3")
    assert (serials(page), page.detail.attempt.serial, user.button("Older")) == (["A"], "A", None)
    user.click("Newer")
    user.wait(lambda: serials(page) == ["C", "B"])


def test_a_result_opens_and_is_played(user, records, monkeypatch):
    played = []
    monkeypatch.setattr(user.context, "play", lambda samples, rate, peak: played.append(samples))
    tone = np.sin(np.arange(8000, dtype=np.float32)) / 4
    failed = records.add("A", FAIL, samples=tone)
    records.add("A")
    user.go(Place.HISTORY, failed)
    user.sees("The reason is whine.")
    user.click("Hear this unit")
    assert user.wait(lambda: played)[0] == pytest.approx(tone, abs=1e-4)


def test_an_overrule_needs_the_pin_and_a_reason_and_keeps_the_original(user, records):
    page = user.go(Place.HISTORY, records.add("A", FAIL))
    user.click("Overrule")
    user.sees("none is set")
    user.workstation.access.set_pin("4711")
    user.click("Overrule")
    dialog = user.dialog()
    user.click("Overrule to PASS")
    user.sees("Say why")
    QTest.keyClicks(dialog.reason, "Loose fixture")
    QTest.keyClicks(dialog.name, "QE 2")
    QTest.keyClicks(dialog.pin, "0000")
    user.click("Overrule to PASS")
    user.sees("not the engineer's PIN")
    QTest.keyClicks(dialog.pin, "4711")
    user.press("Return")
    user.sees("The station found FAIL. QE 2 decided PASS")
    assert page.table.model().index(0, 2).data() == "FAIL → PASS"
    assert records.history.get(1).outcome == PASS


def test_an_unheard_unit_is_offered_no_pass_and_a_simulated_one_no_certificate(user, records):
    user.go(Place.HISTORY, records.add("A", INVALID, set_aside=True))
    assert user.button("Certificate") and not user.button("Overrule")
    user.go(Place.HISTORY, records.add("A", **SIMULATED))
    assert user.button("Overrule") and not user.button("Certificate")
    assert not user.button("Allow a new test")


def test_the_engineer_allows_a_new_test(user, records):
    user.go(Place.HISTORY, records.add("A", FAIL, **SIMULATED))
    with pytest.raises(Refused):
        admit(records.history, "A", DEMO, Origin.DEMO)
    user.click("Allow a new test")
    QTest.keyClicks(user.dialog().reason, "Bearing replaced")
    user.click("Allow")
    user.sees("The unit may be tested once more.")
    user.settle()
    assert admit(records.history, "A", DEMO, Origin.DEMO).attempts == 1
    assert "Bearing replaced" in user.workstation.access.trail()[0].detail
    user.wait(lambda: not user.button("Allow a new test"))


def test_a_certificate_is_proposed_under_a_name_that_is_no_path(user, records, tmp_path):
    user.go(Place.HISTORY, records.add("../../x"))
    user.click("Certificate")
    dialog = user.dialog(QFileDialog)
    dialog.setDirectory(str(tmp_path))
    dialog.accept()
    user.sees("Saved")
    [pdf] = tmp_path.glob("Certificate*.pdf")
    assert "PASSED Unit Serial number ../../x" in pages(pdf)[0]
