"""The Settings page: the name, retention, the PIN, backups and the audit trail."""

import pytest

from amr_desktop.gui.places import Place
from amr_desktop.gui.settings.pin_card import PinDialog
from amr_desktop.gui.shell.unlock import UnlockDialog
from amr_desktop.storage.sound_file import read_sound
from tests.shift import FastBench, Operator


@pytest.fixture
def page(user):
    return user.go(Place.SETTINGS)


def test_the_name_is_saved_audited_and_found(start, user, page):
    assert not page.station.save.isEnabled()
    page.station.name.setText(" ")
    user.click("Save")
    user.sees("station's name")
    page.station.name.setText("<b>Line 4</b>")
    user.click("Save")
    (change,) = user.wait(lambda: page.trail.table.values)
    assert change.detail == "station: <b>Line 4</b>"
    page.trail.table.choose(change)
    user.sees(change.detail)
    for wanted, found in (("LINE 4", [change]), ("line 5", [])):
        page.trail.search.setText(wanted)
        assert page.trail.table.values == found
    assert start().workstation.settings.station == "<b>Line 4</b>"


def test_a_limit_that_deletes_audio_is_confirmed_first(user, page):
    page.station.days.box.click()
    user.click("Save")
    user.click("Cancel")
    user.settle()
    assert user.workstation.settings.keep_audio_days is None
    user.click("Save")
    user.click("Set the limit")
    user.wait(lambda: user.workstation.settings.keep_audio_days == 90)
    user.settle()
    page.station.days.box.click()
    user.click("Save")
    user.wait(lambda: user.workstation.settings.keep_audio_days is None)


def test_a_limit_finer_than_its_field_is_left_alone(user):
    user.workstation.change_settings(keep_audio_gb=0.25, keep_audio_days=1.4)
    assert not user.go(Place.SETTINGS).station.save.isEnabled()


def test_once_a_pin_is_set_and_locked_every_change_needs_it(user, page):
    user.click("Set a PIN")
    dialog = user.dialog(PinDialog)
    for pin, again, problem in (("2468", "2469", "differ"), ("24", "24", "at least")):
        dialog.pin.setText(pin)
        dialog.again.setText(again)
        user.click("Set")
        user.wait(lambda problem=problem: problem in dialog.problem.text())
    dialog.pin.setText("2468")
    dialog.again.setText("2468")
    user.click("Set")
    user.click("Lock now")
    page.station.name.setText("Line 4")
    for button in ("Change the PIN", "Restore", "Save"):
        user.click(button)
        user.dialog(UnlockDialog)
        user.click("Cancel")
    assert user.workstation.settings.station != "Line 4"
    user.click("Save")
    unlock = user.dialog(UnlockDialog)
    unlock.name.setText("QE")
    unlock.pin.setText("2468")
    user.click("Unlock")
    user.wait(lambda: [each.who for each in page.trail.table.values][:1] == ["QE"])


def test_a_backup_made_during_a_test_is_restored_at_the_next_start(start, data, tmp_path):
    operator = Operator(start(bench := FastBench()))
    user, kept = operator.user, operator.test("kept")
    operator.scan("later")
    bench.paused = True
    operator.start()
    user.go(Place.SETTINGS)
    user.click("Back up")
    user.choose_file(tmp_path / "backup.zip")
    user.sees('Saved "')
    bench.paused = False
    user.wait(lambda: len(operator.stored) == 2)

    (tmp_path / "other.zip").write_text("not a backup")
    for name, outcome in (("other.zip", "other.zip"), ("backup.zip", "The backup is ready")):
        user.click("Restore")
        user.choose_file(tmp_path / name)
        user.dialog()
        user.click("Restore")
        user.wait(lambda text=outcome: text in "".join(user.context.banners.texts.values()))
    user.click("Restart now")
    assert user.context.restarting and not user.window.isVisible()
    assert Operator(start(FastBench())).stored == [kept]
    assert len(read_sound(kept.audio).samples) and (data.path / "replaced").is_dir()
