"""A walk through every page, dialog and wizard step. The sound is synthetic."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amr_desktop.audio import synth
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.gui.places import Place
from amr_desktop.storage.draft import Stage
from amr_desktop.storage.sound_file import write_sound
from tests.gui import engineer

NAME = "<b>Pump</b> P&200"


def views(user):
    """Yields the name of each view while it is shown."""
    for place in Place:
        user.go(place)
        yield f"empty {place.title}"
    yield from _wizard(user)
    yield from _dialogs(user, Place.PRODUCTS, "Edit", "Export", "Retire")
    user.click("Record")
    yield "new reference"
    user.click("Back")
    yield from _tests(user)
    products = user.workstation.products
    user.go(Place.PRODUCTS)
    for button in ("From a model", "Release a model file"):
        user.click(button)
        user.choose_file(products.model_path(products.load(1).model_hash))
        yield from _dialog(user, button)
    user.go(Place.RECORD).takes.import_paths([products.recordings(1)])
    yield from _dialog(user, "Import")
    user.go(Place.PRODUCTS)
    wizard = engineer.begin(user, NAME, verdicts=False)
    _write(wizard, synth.demo_takes(units=3, seconds=1))
    yield from _steps(user, wizard, "naming")
    user.go(Place.STATION, 2)
    yield "naming Station"
    user.go(Place.STATION, 1)
    user.go(Place.RECORD).recordings.open(products.recordings(1))
    yield from _dialogs(user, Place.RECORD, "Advanced", "Relabel", "Demo line")
    yield from _dialogs(user, Place.SETTINGS, "Set a PIN")
    user.workstation.access.set_pin("2468")
    yield from _dialogs(user, Place.HISTORY, "Overrule", "Allow a new test", "Add to training")
    user.workstation.access.lock()
    yield from _dialogs(user, Place.SETTINGS, "Change the PIN")
    user.context.banners.post("other", "A second banner.")
    user.context.banners.post("trouble", "The microphone was unplugged. Plug it in again.")
    for place in Place:
        user.go(place)
        yield f"full {place.title}"


def _wizard(user):
    wizard = engineer.begin(user, NAME)
    takes = synth.demo_takes(faults=True, units=8, seconds=1)
    _write(wizard, (take for take in takes if take.label in ("good", "background")))
    yield from _steps(user, wizard, "wizard")


def _write(wizard, takes):
    for number, take in enumerate(takes):
        stem = wizard.session.recordings.folder / take.label / f"synthetic-{number}"
        write_sound(stem, take.samples[: 2 * take.rate], take.rate)
    wizard.session.recordings.refresh()


def _steps(user, wizard, title):
    user.click("Back")
    for stage in wizard.session.draft.stages:
        engineer.settle(user)
        engineer.trained(user, wizard)
        yield f"{title} {stage.name}"
        if stage == Stage.REVIEW:
            tabs = wizard.step.tabs
            for tab in filter(tabs.isTabVisible, range(tabs.currentIndex() + 1, tabs.count())):
                tabs.setCurrentIndex(tab)
                yield f"{title} {tabs.tabText(tab)}"
        user.press("Alt+Right")
    user.sees("is released")
    user.context.banners.clear("news")


def _tests(user):
    station = user.workstation.station
    page = user.go(Place.STATION, 1)
    for serial, defect in (("<i>1</i>", None), ("<i>2</i>", Defect.WHINE)):
        user.window.top_bar.demo.defect.choose(defect)
        QTest.keyClicks(page.serial, serial)
        user.click("Start")
        user.wait(lambda wanted=serial: (done := station.status.result) and done.serial == wanted)
        user.wait(lambda: page.panel.face.result)
        yield f"tested with {defect}"


def _dialogs(user, place, *buttons):
    user.go(place)
    engineer.settle(user)
    for button in buttons:
        user.click(button)
        yield from _dialog(user, button)


def _dialog(user, name):
    dialog = user.dialog()
    user.settle()
    yield f"dialog {name}"
    dialog.reject()
    user.wait(lambda: not QApplication.activeModalWidget())
