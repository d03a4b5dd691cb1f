"""Every view in the smallest window: nothing clipped, large targets, plain text, Tab's order."""

from PySide6.QtWidgets import QApplication

from amr_desktop.audio.demo_line import DemoLine
from amr_desktop.gui.places import Place
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.storage.files import bundled
from tests.gui import looks, tour


def test_every_view_fits_and_can_be_worked_by_keyboard(start):
    user, found = start(DemoLine(speed=4, seed=1)), {}
    user.window.resize(user.window.minimumSize())
    for name in tour.views(user):
        user.settle()
        user.focus()
        found[name] = looks.faults(QApplication.activeModalWidget() or user.window)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_a_button_that_is_too_small_is_noticed(user):
    user.go(Place.LISTEN).findChild(Button).setFixedWidth(30)
    assert {fault.partition(":")[0] for fault in looks.faults(user.window)} >= {"small", "clipped"}


def test_every_page_has_its_page_of_the_manual():
    assert all(bundled("docs", place.doc).is_file() for place in Place)
