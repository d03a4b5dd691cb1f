"""The Products page, through the real window. The sound is synthetic."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from amr_desktop.audio import synth
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.training import train
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.places import Place
from amr_desktop.gui.products.add_to_training import add_to_training
from amr_desktop.gui.products.page import NEW, Retrain
from amr_desktop.gui.shell.unlock import UnlockDialog
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.dataset import load_dataset
from amr_desktop.storage.draft import DraftFolder, Stage
from amr_desktop.storage.model_file import save_model
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.sound_file import write_sound
from tests.gui import engineer
from tests.rig import pump


@pytest.fixture(scope="module")
def pumps(tmp_path_factory):
    """Named as a microphone's takes would be."""
    home = tmp_path_factory.mktemp("pumps")
    for number, take in enumerate(synth.demo_takes(faults=True, units=12, seconds=1)):
        if take.label in ("good", "background"):
            sound = take.samples[: 2 * take.rate]
            write_sound(home / "takes" / take.label / f"take-{number}", sound, take.rate)
    settings = InspectionSettings(good="good", false_rejects_percent=0.5, skip_s=0.2)
    model = train(load_dataset(home / "takes").takes, inspection=settings)
    save_model(model, home / "pump.json")
    return Trained(model, home / "pump.json", home / "takes")


@pytest.fixture
def page(user, pumps):
    """With product 1, as the Record page makes it."""
    page = user.go(Place.PRODUCTS, pumps)
    user.click("Release")
    user.sees("Give the product a name")
    QTest.keyClicks(user.dialog().fields.name, "<b>Pump</b>")
    submit(user)
    user.sees("<b>Pump</b>")
    return page


def submit(user):
    user.click(user.dialog().ok)
    engineer.settle(user)


def store_test(user, model, serial, sound, **judged):
    attempt = Attempt(
        input=Input(Origin.MICROPHONE, "bench", 1, synth.RATE),
        station="1",
        operator="badge 7",
        serial=serial,
        product=1,
        product_name="Pump",
        model="",
        inspection=replace(model.inspect(sound, synth.RATE), **judged),
    )
    return user.workstation.history.add(attempt, sound)


def test_editing_a_product(user, page, tmp_path):
    products = user.workstation.products
    first = products.get(1)
    assert first.good_take and not first.simulated
    user.click("Edit")
    fields = user.dialog().fields
    fields.trigger.choose(Trigger.SCAN)
    fields.pattern.setText("P-##")
    user.click(fields.rework)
    submit(user)
    assert products.get(1) == replace(first, trigger="scan", serial_pattern="P-##", rework=True)

    for sound, passes in ((pump(Defect.WHINE), False), (pump(), True)):
        user.click("Choose")
        user.choose_file(write_sound(tmp_path / "take", sound, synth.RATE))
        assert ("does not pass" not in user.context.banners.texts.get("problem", "")) == passes
        assert (products.get(1).good_take != first.good_take) == passes

    user.click("Record")
    for seed in (1, 2):
        write_sound(tmp_path / "unit" / str(seed), pump(seed=seed), synth.RATE)
    engineer.bring(user, page.new_reference.desk.takes, tmp_path / "unit")
    user.click("Use these takes")
    user.sees("2 takes, checked every 8 hours")

    user.click("Edit")
    user.dialog().fields.hours.setValue(4)
    user.dialog().fields.number.setValue(7)
    user.sees("stay under number 1")
    submit(user)
    assert products.get(1).retired and products.load(7).product.reference_hours == 4
    user.click("Retire")
    submit(user)
    assert products.get(7).retired and user.button("Test with it") is None
    user.click("Bring it back")
    user.wait(lambda: user.button("Test with it"))


def test_teaching_replaying_releasing_and_going_back(user, page, pumps, amr, tmp_path):
    products = user.workstation.products
    first = products.load(1).model_hash
    store_test(user, pumps.model, "usual", pump())
    louder = store_test(user, pumps.model, "louder", 1.7 * pump(seed=3))
    assert louder.outcome == "FAIL"
    user.go(Place.HISTORY)
    add_to_training(user.context, louder)
    user.click("Add")
    user.sees("Say whether")
    user.click("A good unit")
    submit(user)
    user.click("Retrain now")

    wizard = page.wizard
    user.wait(wizard.isVisible)
    prepared = engineer.trained(user, wizard)
    assert (prepared.inspection.false_rejects_percent, prepared.inspection.skip_s) == (0.5, 0.2)
    assert prepared.model.inspector.units == pumps.model.inspector.units + 1
    user.click("Next")
    user.sees("Of 2 stored tests, 1 would change. 1 that failed would now pass.")
    assert [change.serial for change in wizard.step.replay.table.values] == ["louder"]
    assert user.button("Release") is None and products.load(1).model_hash == first
    QTest.keyClicks(wizard.step.reason, "A new batch is louder")
    engineer.release(user, wizard)
    assert products.releases(1)[0].reason == "A new batch is louder"
    engineer.assert_as_the_command_line(user, amr, 1, prepared.train_options(), tmp_path / "m.json")

    user.click("Go back to version 1")
    user.wait(lambda: products.load(1).model_hash == first)
    user.click("Release a model file")
    user.choose_file(tmp_path / "m.json")
    user.sees("1 that failed would now pass")
    user.dialog().reason.setText("After all")
    submit(user)
    assert [release.version for release in products.releases(1)] == [4, 3, 2, 1]


def test_export_and_import(user, page, pumps, tmp_path):
    user.click("Export")
    user.click(user.dialog().ok)
    user.choose_file(tmp_path / "pump")
    user.click("Import")
    user.choose_file(pumps.path)
    user.sees("Nothing was changed")
    user.click("Import")
    user.choose_file(tmp_path / "pump.amrproduct")
    user.sees("as number 2. Its own number, 1, is taken here.")
    engineer.settle(user)
    facts = page.catalogue.details.facts
    assert (facts.product.number, len(facts.takes)) == (2, len(pumps.model.takes))


def test_a_cancelled_training_loses_nothing(user, page, data):
    user.go(Place.PRODUCTS, Retrain(1, Stage.WINDOW))
    wizard = page.wizard
    user.wait(lambda: wizard.isVisible() and wizard.step.skip.isEnabled())
    wizard.step.skip.setValue(0.1)
    user.click("Next")
    wizard.training.task.cancel_button.click()
    user.sees("Not trained yet")
    assert user.button("Next") is None
    user.click("Finish later")
    user.click("Go on retraining")
    user.wait(wizard.isVisible)
    assert engineer.trained(user, wizard).model.inspector.skip_s == 0.1
    user.click("Finish later")
    user.click("Start again")
    user.sees("Retraining starts from the released settings")
    assert not DraftFolder.of(data, 1).state.exists()
    actions = [change.action for change in user.workstation.access.trail(2)]
    assert actions == ["retraining begun again", "model trained"]


def test_the_wizard_is_the_engineers(user, pumps):
    access = user.workstation.access
    access.set_pin("8642")
    access.lock()
    page = user.go(Place.PRODUCTS, NEW)
    user.dialog().name.setText("engineer 2")
    user.dialog().pin.setText("8642")
    submit(user)
    user.wait(page.wizard.isVisible)
    QTest.keyClicks(page.wizard.step.field, "Valve")
    user.click("Lock")
    user.sees('The setup of "Valve" is not finished')
    assert not page.wizard.isVisible()

    user.click("From a model")
    user.choose_file(pumps.path)
    assert user.dialog().windowTitle() == "This needs the engineer"
    user.click("Cancel")
    assert not user.workstation.products.all()


def test_a_result_is_added_to_training_from_the_history_page(user, page, pumps):
    store_test(user, pumps.model, "P-7", pump(Defect.WHINE))
    history = user.go(Place.HISTORY)
    history.scope.widen(Origin.MICROPHONE)
    history.scope.refresh()
    user.click("Add to training")
    QTest.keyClicks(user.dialog().fault, "whine")
    submit(user)
    assert user.workstation.access.trail(1)[0].action == "added to the training set"
    user.click("Retrain now")
    user.wait(page.wizard.isVisible)
    assert "whine" in {take.label for take in engineer.trained(user, page.wizard).model.takes}


def test_enter_presses_the_button_that_has_the_focus(user, page):
    for keys, retired in ((["Return"], False), (["Tab", "Return"], True)):
        user.wait(lambda: user.button("Retire")).setFocus()
        user.press("Return")
        user.dialog()
        for key in keys:
            user.press(key)
        engineer.settle(user)
        assert user.workstation.products.get(1).retired == retired


def test_a_locked_station_changes_nothing_without_the_pin(user, page, pumps):
    store_test(user, pumps.model, "P-7", pump(Defect.WHINE))
    user.go(Place.HISTORY).scope.widen(Origin.MICROPHONE)
    user.go(Place.RECORD).recordings.open(pumps.dataset)
    access = user.workstation.access
    access.set_pin("8642")
    access.lock()
    before = access.trail()
    for place, buttons in {
        Place.RECORD: "Record, Folder, Delete, Train, Add to the open model, Make a product",
        Place.PRODUCTS: "New product, Import, Retrain, Edit, Export, Record, Release a model file",
        Place.HISTORY: "Allow a new test, Add to training",
        Place.LINE: "Apply, Start commissioning",
        Place.SETTINGS: "Change the PIN, Restore, Demo line",
    }.items():
        for button in buttons.split(", "):
            user.go(place)
            user.click(button)
            user.dialog(UnlockDialog)
            user.click("Cancel")
    user.go(Place.PRODUCTS)
    user.click("Retire")
    user.click(user.dialog().ok)
    user.dialog(UnlockDialog)
    user.click("Cancel")
    engineer.settle(user)
    assert access.trail() == before
