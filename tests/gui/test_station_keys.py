"""The scanner, the foot switch and the keyboard, wherever the focus is."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from amr_desktop.gui.places import Place
from amr_desktop.gui.widgets.dialogs import confirm
from amr_desktop.storage.product import Trigger
from tests.rig import pump_model
from tests.shift import FastBench, Operator


@pytest.fixture
def operator(start):
    return Operator(start(FastBench()))


def focusable(operator):
    return [
        widget
        for widget in operator.user.window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.isEnabled()
        and widget is not operator.page.operator
    ]


def test_a_scan_works_wherever_the_focus_is_and_does_nothing_else(operator):
    products, page = operator.workstation.products, operator.page
    products.create(replace(products.get(1), number=2, name="Other"), pump_model(), "for a test")
    operator.test("first")
    operator.user.wait(lambda: page.product.count() == 2 and page.today.latest.isVisible())
    widgets = focusable(operator)
    assert {page.product, page.start, page.today.latest} < set(widgets)
    for number, widget in enumerate(widgets):
        widget.setFocus()
        operator.type(f" 2 AB {number}" + ("\n", "\t", "\n\n")[number % 3])
        operator.user.wait(lambda number=number: operator.status.serial == f"2 AB {number}")
    page.product.showPopup()
    operator.type("2")
    operator.user.focus()  # as a window manager does once the list has closed
    operator.type(" last\n")
    operator.user.wait(lambda: operator.status.serial == "2 last")
    operator.pause()
    assert len(operator.stored) == 1 and operator.status.released.product.number == 1
    assert operator.user.window.place == Place.STATION
    assert not QApplication.activeModalWidget() and not QApplication.activePopupWidget()


def test_a_serial_may_be_typed_slowly_and_started_without_enter(operator):
    for key in "A 1":
        operator.type(key)
        operator.pause()
    assert not operator.stored
    operator.press(Qt.Key.Key_F9)
    assert operator.sees("PASS").serial == "A 1"


def test_the_foot_switch_starts_a_test_and_presses_nothing(operator):
    page, rail = operator.page, operator.user.window.rail
    for widget in (page.product, page.operator, rail.buttons[Place.LISTEN]):
        widget.setFocus()
        operator.test()
    assert len(operator.stored) == 3 and operator.status.operator == "badge 7"
    assert operator.user.window.place == Place.STATION


def test_a_key_that_is_held_down_starts_one_test(operator):
    operator.test()
    for key, text in ((Qt.Key.Key_Space, " "), (Qt.Key.Key_F9, "")):
        repeat = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, True)
        QApplication.sendEvent(QApplication.focusWindow(), repeat)
        operator.pause()
    assert len(operator.stored) == 1 and operator.green


def test_tab_reaches_every_control_and_enter_presses_it(operator):
    page, reached = operator.page, set()
    operator.sees("READY")
    while (focus := QApplication.focusWidget()) not in reached:
        reached.add(focus)
        operator.type("\t")
    assert {page.product, page.operator, page.serial, page.start} < reached
    page.start.setFocus()
    operator.type("\n")
    operator.sees("PASS")


def test_a_badge_takes_the_place_of_the_name_and_is_asked_for(operator):
    page = operator.page
    page.operator.setFocus()
    operator.type("badge 8\t")
    assert operator.test("A1").operator == "badge 8"
    page.operator.setFocus()
    page.operator.selectAll()
    operator.press(Qt.Key.Key_Backspace)
    operator.type("\n")
    operator.sees("SIGN IN")
    operator.type(" ")
    operator.user.wait(lambda: operator.status.refusal and page.operator.hasFocus())


def test_a_scan_on_another_page_goes_to_the_station_and_typing_stays(start):
    operator = Operator(start(FastBench()), trigger=Trigger.SCAN)
    name = operator.user.go(Place.SETTINGS).station.name
    name.setFocus()
    name.clear()
    operator.type("Line 4")
    operator.user.wait(lambda: name.text() == "Line 4")
    operator.pause(0.5)
    operator.type("AB 12\n")
    assert operator.sees("PASS").serial == "AB 12"
    assert name.text() == "Line 4" and operator.workstation.settings.station != "Line 4"


def test_a_scan_that_broke_in_two_is_not_taken(operator):
    operator.user.go(Place.LISTEN)
    operator.type("AB")
    operator.pause()
    operator.type("1234\n")
    operator.user.sees("Scan it again")
    assert not operator.status.serial


def test_a_scan_confirms_no_dialog(operator):
    confirmed = []
    confirm(operator.page, "Delete?", "Really?", "Delete", lambda: confirmed.append(True))
    dialog = operator.user.dialog()
    operator.user.focus()
    dialog.ok.setFocus()
    operator.type("AB 12\n\n")
    operator.user.sees("That scan was not taken")
    operator.pause()
    assert not confirmed
    operator.type("\n")
    operator.user.wait(lambda: confirmed)
