"""What an engineer does at the wizard, for the tests that drive it."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amr_desktop.core.sound import rms_db
from amr_desktop.gui.places import Place
from amr_desktop.storage.sound_file import read_sound

RATE = 16_000  # of the real recordings


def cut(path, start_s, seconds, level_db):
    samples = read_sound(path, 1).samples
    samples = samples * 10 ** ((level_db - rms_db(samples)) / 20)
    return samples[round(start_s * RATE) :][: round(seconds * RATE)]


def begin(user, name, *, verdicts=True):
    page = user.go(Place.PRODUCTS)
    user.click("New product")
    wizard = page.wizard
    user.wait(wizard.isVisible)
    assert user.button("Next") is None
    QTest.keyClicks(wizard.step.field, name)
    user.click(wizard.step.verdicts if verdicts else wizard.step.names)
    user.click("Next")
    return wizard


def use_microphone(user):
    user.click("Choose the microphone")
    picker = user.dialog().picker
    user.click("Microphone")
    user.wait(picker.device.count)
    user.click("Listen")
    user.sees("No signal")


def fill_the_hall(mic, recordings):
    mic.play(np.tile(cut(recordings / "noise/hall-train.flac", 0, 30, -56), 12), RATE)


def record_background(user, wizard):
    while wizard.step.skippable():  # a loaded machine may lose sound, and the take with it
        user.click("Record now")
        user.wait(lambda: not wizard.step.desk.collector.busy)
        settle(user)
    user.click("Next")


def run_unit(user, mic, sound):
    """Start a unit when asked to, and let it run to its end."""
    user.sees("Start the unit")
    player = mic.play(sound, RATE)
    user.wait(lambda: player.poll() is not None)
    user.sees("Start the unit")
    settle(user)


def run_units(user, mic, sounds, done):
    user.click("Record hands-free")
    for sound in sounds:
        run_unit(user, mic, sound)
        if done():
            break
    user.click("Stop")
    settle(user)
    assert done()


def settle(user):
    for _ in range(2):  # one task's end may begin another
        user.settle()


def bring(user, takes, folder):
    takes.ask_folder()
    user.choose_file(folder)
    user.click(user.dialog().ok)
    settle(user)


def trained(user, wizard):
    user.wait(lambda: user.context.tasks.idle and wizard.step.isVisible(), 120)
    return wizard.session.prepared


def drag(user, plot, from_x, to_x):
    """With the mouse, along the middle of the plot."""
    view = plot.getViewBox()
    left = Qt.MouseButton.LeftButton
    QApplication.processEvents()
    plot.scene().prepareForPaint()
    y = view.viewRect().center().y()
    first, *rest = (
        plot.mapFromScene(view.mapViewToScene(QPointF(x, y))) for x in np.linspace(from_x, to_x, 5)
    )
    QTest.mouseMove(plot.viewport(), first)
    QTest.mousePress(plot.viewport(), left, pos=first)
    for point in rest:
        QTest.qWait(30)  # pyqtgraph drops moves that come faster than a hand's
        QTest.mouseMove(plot.viewport(), point)
    QTest.mouseRelease(plot.viewport(), left, pos=rest[-1])
    user.settle()


def release(user, wizard):
    """Returns the new product's number."""
    user.wait(lambda: wizard.step is wizard.release)
    user.click(user.wait(lambda: wizard.next_button.isEnabled() and wizard.next_button))
    user.wait(lambda: not wizard.isVisible())
    settle(user)
    return wizard.session.draft.product.number


def assert_as_the_command_line(user, amr, number, options, path):
    products = user.workstation.products
    done = amr("train", products.recordings(number), "-o", path, *options)
    assert done.returncode == 0, done.stderr
    assert path.read_bytes() == products.model_path(products.load(number).model_hash).read_bytes()
