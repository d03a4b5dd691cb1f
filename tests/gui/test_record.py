import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from amr_desktop.audio import synth
from amr_desktop.audio.demo_line import DemoLine, Scene
from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.settings import PRESETS, Preset
from amr_desktop.gui import theme
from amr_desktop.gui.places import Place
from amr_desktop.gui.record.label_field import LabelField
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.sound_file import write_sound


@pytest.fixture
def user(start):
    return start(DemoLine(Scene(synth.PUMP), speed=10))


def write_units(folder, label, machine, count=2, prefix=""):
    rng = np.random.default_rng(count)
    for number in range(count):
        sound = synth.demo_unit(machine, 1.5, rng)
        write_sound(folder / label / f"{prefix}{number}", sound, synth.RATE)


def names(page):
    return [take.entry.name for take in page.takes.table.values]


def test_a_take_is_recorded_trimmed_relabelled_deleted_and_brought_back(user, data):
    page = user.go(Place.RECORD)
    user.click("Record")
    user.sees("needs a label")
    page.panel.label.setEditText("<b>1</b>")
    page.panel.length.setValue(2)
    user.press("Ctrl+R")
    original = user.wait(lambda: page.editor.take)
    assert (original.name, original.seconds) == ("<b>1</b>/synthetic-001.wav", 2)

    page.editor.waveform.setFocus()
    for key in ["Right"] * 5 + ["Shift+Left"] * 10:
        user.press(key)
    user.click("Trim")
    user.wait(lambda: page.editor.take.seconds < 2)
    np.testing.assert_array_equal(page.editor.take.samples, original.samples[4800:-9600])

    user.click("Relabel")
    user.dialog().findChild(LabelField).setEditText("pump")
    user.click("Relabel")
    user.wait(lambda: names(page) == ["pump/synthetic-001.flac"])
    user.click("Delete")
    user.sees("No takes yet")
    for _ in range(3):
        user.click("Undo")
        user.settle()
    (entry,) = entries(data.recordings)
    assert (entry.name, entry.load().fingerprint) == (original.name, original.fingerprint)
    assert user.workstation.access.trail()[3].action == "takes deleted"


def test_closing_the_window_keeps_the_take_that_is_being_recorded(user, start, data):
    page = user.go(Place.RECORD)
    user.click("Record the background")
    user.sees("Recording:")
    assert not page.training.isEnabled()
    assert user.workstation.station.held
    start()
    (entry,) = entries(data.recordings)
    assert entry.label == "background"
    assert entry.load().seconds > 0


def test_a_lost_microphone_ends_the_take_and_says_so(mic, start):
    user = start(Microphone())
    page = user.go(Place.RECORD)
    user.wait(lambda: user.context.monitor.snapshot.hearing)
    user.click("Record the background")
    user.sees("Recording:")
    mic.unplug()
    user.sees("ended early")
    user.wait(lambda: names(page) == ["background/take-001.wav"])


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its successor is not in Qt 6.9
def test_a_dropped_dataset_is_imported_and_trained_with_the_papers_recipe(user, tmp_path):
    write_units(tmp_path / "set", "pump", synth.PUMP)
    write_units(tmp_path / "set", "drill", synth.MACHINES[1])
    (tmp_path / "set" / "pump" / "bad.wav").write_text("not sound")
    page, dropped = user.go(Place.RECORD), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "set")])
    how = (Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, dropped)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(9, 9), *how, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(page, event)
    assert event.dropAction() == Qt.DropAction.CopyAction
    user.dialog()
    user.click("Import")
    user.sees('4 takes imported, and 1 left out: "bad.wav"')

    user.click("Advanced")
    advanced = user.dialog().advanced
    advanced.scale.setCurrentText("Logarithmic")
    user.sees("falls between two FFT bins")
    user.click("Use these")
    user.click("Use the paper's recipe")
    peaks = [x for curve in advanced.plot.listDataItems() for x in curve.xData[curve.yData == 1]]
    assert sorted(peaks) == pytest.approx(np.linspace(0.1, 8, 14)[1:-1])
    user.click("Use these")
    user.click("Train")
    user.click("Listen with it")
    assert user.context.model.current.model.recogniser.settings == PRESETS[Preset.PAPER]
    user.wait(lambda: user.window.page(Place.LISTEN).answer.text == "pump")


def test_cancelled_training_leaves_the_open_model(user, data):
    write_units(data.recordings, "pump", synth.PUMP)
    page, before = user.go(Place.RECORD), user.context.model.current
    user.click("Train")
    page.training.task.cancel_button.click()
    user.settle()
    assert user.context.model.current is before
    assert not user.context.banners.texts


def test_a_class_is_added_to_the_open_model_without_its_recordings(user, data):
    siren = synth.Machine("siren", 90, 3, ((800, 25),), 0.9, 0.0, -24)
    write_units(data.recordings, "siren", siren, prefix="synthetic-")
    user.go(Place.RECORD)
    before = user.context.model.current.model.recogniser.labels
    user.click("Add to the open model")
    user.sees("The other classes are unchanged")
    user.click("Listen with it")
    assert user.context.model.current.dataset is None  # no folder holds all of its takes
    assert set(user.context.model.current.model.recogniser.labels) == {*before, "siren"}
    user.workstation.listener.use(DemoLine(Scene(siren), speed=10))
    user.wait(lambda: user.window.page(Place.LISTEN).answer.text == "siren")


def test_a_pass_or_fail_model_is_offered_as_a_product(user, data):
    write_units(data.recordings, "good", synth.PUMP, 6)
    page, gone = user.go(Place.RECORD), []
    page.training.good.choose("good")
    user.click("Train")
    user.sees("The model is trained")
    user.context.going.connect(lambda *where: gone.append(where))
    user.click("Make a product")
    ((place, trained),) = gone
    assert (place, trained.dataset) == (Place.PRODUCTS, data.recordings)
    assert trained.model.inspector is not None


def test_recording_training_and_editing_need_the_pin(user, data):
    write_units(data.recordings, "pump", synth.PUMP)
    user.go(Place.RECORD)
    user.workstation.access.set_pin("4711")
    user.workstation.access.lock()
    before = user.context.model.current
    for button in (
        "Record the background",
        "Train",
        "Add to the open model",
        "Delete",
        "Demo line",
    ):
        user.click(button)
        user.sees("This needs the engineer")
        user.click("Cancel")
        user.settle()
    assert len(entries(data.recordings)) == 2
    assert user.context.model.current is before


def test_simulated_and_real_takes_are_never_learnt_together(user, data):
    write_units(data.recordings, "pump", synth.PUMP)
    user.go(Place.RECORD)
    before = user.wait(lambda: user.context.model.current)
    user.click("Add to the open model")
    user.sees("cannot hold both")
    (data.recordings / "pump" / "0.wav").rename(data.recordings / "pump" / "synthetic-001.wav")
    user.click("Train")
    user.sees("Some takes are from the demo line")
    assert user.context.model.current is before


def test_a_class_keeps_a_colour_of_its_own_from_run_to_run(start):
    labels = ["Hall 3, left", "good", "pump"]
    start()
    colours = {label: theme.class_colour(label).name() for label in labels}
    start()
    assert {label: theme.class_colour(label).name() for label in reversed(labels)} == colours
    assert len(set(colours.values())) == len(labels)
