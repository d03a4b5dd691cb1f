"""The Station page, worked as an operator and an engineer would."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from amr_desktop.audio import synth
from amr_desktop.audio.demo_line import DemoLine
from amr_desktop.audio.source import Trouble, TroubleCode
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.core.take import Take
from amr_desktop.gui.places import Place
from amr_desktop.gui.shell.unlock import UnlockDialog
from amr_desktop.gui.station.reason_dialog import ReasonDialog
from amr_desktop.station import disk
from amr_desktop.station.retests import overrule
from amr_desktop.storage.history import Query
from tests.rig import pump, pump_model
from tests.shift import FastBench, Operator

LOST = Trouble(TroubleCode.LOST, "The microphone is gone. Plug it in.")


@pytest.fixture
def bench():
    return FastBench()


@pytest.fixture
def operator(start, bench):
    return Operator(start(bench))


def keep(operator, samples):
    return operator.workstation.products.keep_sound(Take("a", "good", "a", samples, synth.RATE))


def change_product(operator, **fields):
    products = operator.workstation.products
    products.update(changed := replace(products.get(1), **fields))
    operator.user.wait(lambda: operator.status.released.product == changed)


def give_reason(user, verb):
    dialog = user.dialog(ReasonDialog)
    user.click(verb)
    user.sees("Say why")
    dialog.reason.setText("reworked")
    user.click(verb)
    user.wait(lambda: not user.window.findChildren(ReasonDialog))
    user.focus()


def test_a_newcomer_gets_a_pass_and_a_fail_for_each_simulated_defect(start):
    user = start(DemoLine(speed=12, seed=1))
    page = user.go(Place.STATION)
    user.sees("Press Start")

    def test_a_unit():
        before = page.panel.face.result
        user.click("Start")
        return user.wait(lambda: (now := page.panel.face.result) is not before and now)

    # The units are random, and a few in a hundred fall on the wrong side of the limit.
    assert any(test_a_unit().outcome == Verdict.PASS for _ in range(3))
    assert page.panel.mark.isVisible() and page.panel.mark.text() == "SIMULATION"
    for defect in Defect:
        user.window.top_bar.demo.defect.choose(defect)
        found = (reason for _ in range(3) for reason in test_a_unit().inspection.reasons[:1])
        user.sees(next(reason for reason in found if reason.code == defect).text)
        assert page.panel.face.word == "FAIL" and page.panel.details.plot.isVisible()
    counts = user.workstation.history.counts(Query(origin=Origin.DEMO))
    user.wait(lambda: all(page.today.counts[v].text() == str(counts[v]) for v in Verdict))
    assert not user.workstation.history.latest(Query(origin=Origin.MICROPHONE))


def test_a_pass_is_stored_latched_and_counted_and_the_next_scan_clears_it(operator):
    result = operator.test("A1")
    assert operator.stored == [result] and result.operator == "badge 7"
    assert operator.green and operator.page.panel.serial.text() == "A1"
    assert not operator.page.panel.mark.isVisible()
    operator.user.wait(lambda: operator.page.today.latest.values == [result])
    assert operator.green and operator.page.today.counts[Verdict.PASS].text() == "1"
    operator.type("A")
    operator.sees("READY")
    operator.press(Qt.Key.Key_Escape)
    operator.user.sees("Scan the serial")
    assert not operator.green


def test_the_ring_follows_the_test_and_the_third_retest_sets_the_unit_aside(operator, bench):
    operator.scan("A1")
    bench.paused = True
    for word in ("RETEST", "RETEST", "SET ASIDE"):
        operator.start()
        operator.sees("TESTING")
        assert not operator.page.start.isEnabled() and not operator.page.product.isEnabled()
        operator.user.click("Stop the test")
        assert "stopped before its end" in operator.sees(word).text
    operator.scan("A2")
    operator.start()
    listener = operator.workstation.listener
    block = FastBench().read(0)
    listener.submit(lambda: operator.workstation.station.hear(block))
    operator.user.wait(lambda: operator.page.panel.sign.progress == pytest.approx(0.25, abs=0.01))


def test_a_pass_goes_when_the_station_stops_and_does_not_return(operator, bench):
    operator.test("A1")
    operator.user.go(Place.LISTEN)
    bench.trouble = LOST
    operator.user.sees("The microphone is gone")
    bench.trouble = None
    operator.user.wait(lambda: operator.status.ready)
    operator.user.go(Place.STATION)
    operator.sees("READY")
    operator.test("A2")
    bench.trouble = LOST
    assert operator.sees("STOPPED").text == LOST.text and not operator.green


def test_a_refused_scan_or_start_takes_the_place_of_a_pass(operator):
    change_product(operator, serial_pattern="A#")
    for keys in ("B1\n", " "):
        operator.test("A1")
        operator.type(keys)
        assert '"A#"' in operator.sees("NOT TESTED").text and not operator.green
    assert len(operator.stored) == 2


def test_a_scan_during_a_test_is_said_to_be_lost(operator, bench):
    operator.scan("A1")
    bench.paused = True
    operator.start()
    operator.type("A2\n")
    operator.user.sees("was not taken")
    bench.paused = False
    assert operator.verdict().serial == "A1" and "was not taken" in operator.face.note
    operator.type(" ")
    operator.sees("NOT TESTED")


def test_an_overruled_pass_is_no_longer_shown(operator):
    result, workstation = operator.test("A1"), operator.workstation
    workstation.access.set_pin("2468")
    operator.user.go(Place.LISTEN)
    stores = workstation.history, workstation.access
    overrule(*stores, result, Verdict.FAIL, "a dent", engineer="QE", pin="2468")
    operator.user.go(Place.STATION)
    operator.sees("READY")


def test_a_failed_unit_needs_the_engineer_who_is_offered_the_way_on(operator, bench):
    user, access = operator.user, operator.workstation.access
    bench.sound = pump(Defect.WHINE)
    assert operator.test("A1").outcome == Verdict.FAIL
    access.set_pin("2468")
    access.lock()
    bench.sound = pump()
    operator.type("A1\n")
    user.click("Allow a new test")
    unlock = user.dialog(UnlockDialog)
    unlock.name.setText("QE")
    unlock.pin.setText("2468")
    user.click("Unlock")
    give_reason(user, "Allow")
    user.wait(lambda: operator.face.word == "READY" and operator.face.serial == "A1")
    assert operator.test().outcome == Verdict.PASS
    user.sees("Attempt 2")
    assert (access.trail()[0].who, access.trail()[0].action) == ("QE", "new test allowed")


def test_both_sounds_are_played_at_one_gain(operator, bench, monkeypatch):
    change_product(operator, good_take=keep(operator, pump()))
    played = []
    monkeypatch.setattr(
        operator.user.context, "play", lambda samples, rate, peak: played.append((samples, peak))
    )
    bench.sound = 3 * pump(Defect.HISS)
    assert operator.test("A1").outcome == Verdict.FAIL
    for count, button in enumerate(("Hear this unit", "Hear a good one"), 1):
        operator.user.click(button)
        operator.user.wait(lambda count=count: len(played) == count)
    (unit, unit_peak), (good, good_peak) = played
    assert unit_peak == good_peak == np.abs(unit).max() and np.array_equal(good, pump())
    details = operator.page.panel.details
    operator.user.click("Next reason")
    assert details.first.text() == details.attempt.inspection.reasons[1].text


def test_the_station_does_not_test_its_own_loudspeaker(mic, operator, bench):
    bench.sound = pump(Defect.WHINE)
    operator.test()
    operator.user.click("Hear this unit")
    operator.user.wait(lambda: operator.workstation.speaker.playing)
    operator.type(" ")
    assert "loudspeaker" in operator.sees("NOT TESTED").text


def test_a_reference_check_never_looks_like_a_unit_s_pass(operator, bench):
    user = operator.user
    change_product(operator, reference_takes=(keep(operator, pump()),))
    operator.sees("CHECK DUE")
    user.go(Place.LISTEN)
    user.click("Go to the station")
    user.click("Test the reference unit")
    operator.sees("CHECKED")
    assert not operator.green and operator.page.today.counts[Verdict.PASS].text() == "0"

    bench.sound = 2 * pump()
    user.click("Reference")
    operator.sees("CHECK FAILED")
    user.sees("louder than when it was recorded")
    assert not operator.page.start.isEnabled()
    user.click("Release the check")
    give_reason(user, "Release")
    operator.sees("READY")


def test_a_product_that_only_names_machines_shows_the_live_answer(start, bench):
    operator = Operator(start(bench), replace(pump_model(), inspector=None))
    answer = operator.page.panel.answer
    operator.user.wait(lambda: answer.isVisible() and answer.text.lower() == "good")
    assert not operator.page.start.isEnabled() and not operator.page.panel.sign.isVisible()


def test_the_product_is_chosen_from_the_list_and_restored_at_the_next_start(start, operator):
    user, products, choice = operator.user, operator.workstation.products, operator.page.product
    few = replace(pump_model(), inspector=replace(pump_model().inspector, units=5))
    products.create(replace(products.get(1), number=2, name="<i>Other</i>"), few, "for a test")
    operator.test("A1")
    user.wait(lambda: choice.count() == 2)  # and not the demo line's
    QTest.keyClick(choice, Qt.Key.Key_Down)
    user.wait(lambda: operator.workstation.settings.product == 2)
    user.sees("PROVISIONAL")
    assert not operator.green
    user = start(FastBench())
    assert user.window.place == Place.STATION
    page = user.window.page(Place.STATION)
    user.wait(lambda: page.product.currentText() == "2 · <i>Other</i>")
    user.wait(lambda: page.panel.face.word == "SIGN IN")


def test_failures_in_a_row_are_noticed_on_every_page(operator, bench):
    bench.sound = pump(Defect.WHINE)
    for serial in ("A1", "A2", "A3"):
        operator.test(serial)
    operator.user.go(Place.LISTEN)
    operator.user.sees("3 units in a row have failed")


def test_the_disk_is_warned_of_on_every_page(operator, monkeypatch):
    user = operator.user
    user.go(Place.LISTEN)
    monkeypatch.setattr(disk, "WARN_BYTES", 2**62)
    user.sees("is left on the disk")
    monkeypatch.setattr(disk, "STOP_BYTES", 2**62)
    user.sees("The disk is full")
    user.go(Place.STATION)
    assert "The disk is full" in operator.sees("STOPPED").text


def test_odd_serials_stay_text(operator, bench, data):
    serials = ["../../x", "<b>1</b>", "=1+1", "Šč-序列", "{0} %s &amp;", "01\x1d21", "W" * 200]
    bench.sound = pump(Defect.WHINE)
    width = operator.page.panel.width()
    for serial in serials:
        result = operator.test(serial)
        shown = serial.replace("\x1d", "\\x1d")
        assert operator.page.panel.serial.text() == shown
        assert result.audio.resolve().is_relative_to(data.audio.resolve())
        rows = operator.page.today.latest.model()
        operator.user.wait(lambda rows=rows, shown=shown: rows.index(0, 1).data() == shown)
        assert "<b>" not in rows.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
        operator.type(f"{serial}\n")
        assert serial in operator.sees("NOT TESTED").text
    assert [each.serial for each in operator.stored] == serials
    assert operator.page.panel.width() == width
    labels = operator.page.findChildren(QLabel)
    formats = {label.textFormat() for label in labels if label.isVisible()}
    assert formats == {Qt.TextFormat.PlainText}
    assert [path.name for path in data.path.parent.iterdir()] == [data.path.name]


def test_while_the_plc_is_in_control_the_page_only_shows(operator):
    station, submit = operator.workstation.station, operator.workstation.listener.submit
    submit(lambda: station.give_control(True))
    operator.user.sees("The PLC starts each test")
    assert not operator.page.start.isEnabled() and not operator.page.product.isEnabled()
    submit(lambda: station.start("P1", remote=True))
    assert operator.sees("PASS").serial == "P1"
    operator.type(" ")
    assert "PLC" in operator.sees("NOT TESTED").text
    submit(lambda: station.give_control(False))
    operator.sees("READY")


def test_looking_for_devices_waits_for_the_end_of_a_test(operator, bench):
    operator.scan("A1")
    bench.paused = True
    operator.start()
    user = operator.user
    user.press("Ctrl+M")
    user.click("Microphone")
    user.wait(lambda: not user.button("Look again"))
    bench.paused = False
    user.wait(lambda: user.button("Look again") and operator.stored)
    assert operator.stored[0].outcome == Verdict.PASS
    user.click("Cancel")
