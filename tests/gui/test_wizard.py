"""The whole wizard, through the real window and the virtual microphone."""

from collections import Counter

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amr_desktop.audio import synth
from amr_desktop.core.settings import Classifier
from amr_desktop.gui.places import Place
from amr_desktop.gui.wizard import background_step
from amr_desktop.storage.draft import DraftFolder, Stage
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.sound_file import write_sound
from tests.gui import engineer
from tests.gui.engineer import RATE, cut, trained
from tests.rig import pump


@pytest.fixture
def short_background(monkeypatch):
    monkeypatch.setattr(background_step, "SECONDS", 1.5)


def fans(recordings, kind, start_s, seconds):
    paths = sorted(recordings.glob(f"fans/{kind}/*.flac"))
    return [cut(path, start_s, seconds, -30) for path in paths]


@pytest.mark.usefixtures("short_background")
def test_passing_and_failing_real_fans(start, mic, recordings, amr, data, tmp_path):
    user = start()
    wizard = engineer.begin(user, "Fan <b>1</b>")
    engineer.use_microphone(user)
    engineer.fill_the_hall(mic, recordings)
    user.sees("No high frequencies")  # these recordings end at 8 kHz
    user.click("Next")
    engineer.record_background(user, wizard)

    session, good = wizard.session, fans(recordings, "good", 0, 1.6)
    wizard.step.seconds.setValue(1)
    user.click("Record hands-free")
    engineer.run_unit(user, mic, (60 * good[0]).clip(-1, 1))
    user.sees("Turned away")
    assert user.workstation.station.held and not session.good_takes
    user.click("Stop")
    engineer.run_units(user, mic, good, lambda: len(session.good_takes) == 2)
    user.sees("2 good units")
    assert user.button("Next") is None

    user = start()  # nothing is saved on closing, so this is as after a crash
    page = user.go(Place.PRODUCTS)
    user.click("Go on")
    wizard = page.wizard
    user.sees("2 good units")
    session, folder, faulty = wizard.session, tmp_path / "fans", fans(recordings, "faulty", 3, 1)
    hall = cut(recordings / "noise/hall-train.flac", 0, 30, -56).reshape(-1, RATE)
    for number, sound in enumerate(fans(recordings, "good", 3, 1) + fans(recordings, "good", 6, 1)):
        write_sound(
            folder / "good" / f"fan {number % 10}" / str(number), sound + hall[number], RATE
        )
    for number, sound in enumerate(faulty[:4]):
        write_sound(folder / "rough" / str(number), sound, RATE)
    write_sound(folder / "good" / "loud", 3 * fans(recordings, "good", 8, 1)[0], RATE)
    write_sound(folder / "good" / "misfiled", 3 * faulty[5], RATE)
    engineer.bring(user, wizard.step.desk.takes, folder)
    user.sees("14 good units, 4 faulty")
    user.click("Next")

    assert user.wait(lambda: user.context.tasks.idle and wizard.step.window_s)
    engineer.drag(user, wizard.step.waveform, wizard.step.waveform.span[0], 0.3)
    assert session.draft.inspection.skip_s == 0.3
    user.click("Next")

    repeats = [cut(recordings / "fans/good/09.flac", at, 1.6, -30) for at in (0, 2, 4, 6, 8)]
    engineer.run_units(user, mic, repeats, lambda: len(session.reference.takes) == 1)
    user.click("Next")

    trained(user, wizard)
    review = wizard.step
    review.tabs.setCurrentIndex(review.tabs.indexOf(review.suspects.parent()))
    for name, action in (("good/misfiled.wav", "Drop"), ("good/loud.wav", "Keep")):
        table = review.suspects.table
        table.choose(next(doubt for doubt in table.values if doubt.name == name))
        user.click(action)
        trained(user, wizard)
    review.tabs.setCurrentIndex(0)
    before = session.prepared.model.inspector
    engineer.drag(user, review.limit.plot, before.limit, 0.7 * before.limit)
    assert session.prepared.model.inspector.limit == pytest.approx(0.7 * before.limit, rel=0.1)
    user.click("Back")
    user.click("Next")
    options = trained(user, wizard).train_options()
    assert {"--skip=0.3", "--keep=good/loud.wav"} < set(options)
    assert "--false-rejects=2.0" not in options
    user.click("Next")

    number = engineer.release(user, wizard)
    released = user.workstation.products.load(number)
    product = released.product
    assert (product.name, product.trigger) == ("Fan <b>1</b>", Trigger.SOUND)
    assert len(product.reference_takes) == 1 and product.good_take and not product.simulated
    assert len({(t.label, t.unit) for t in released.model.takes if t.label == "good"}) == 13
    assert not DraftFolder.of(data).path.exists()
    user.wait(lambda: not user.workstation.station.held)
    engineer.assert_as_the_command_line(user, amr, number, options, tmp_path / "cli.json")


@pytest.mark.usefixtures("short_background")
def test_telling_real_machines_apart(user, mic, recordings, amr, tmp_path):
    wizard = engineer.begin(user, "Workshop", verdicts=False)
    engineer.use_microphone(user)
    engineer.fill_the_hall(mic, recordings)
    user.click("Next")
    engineer.record_background(user, wizard)
    wizard.step.seconds.setValue(2)
    names = ("vacuum-1", "engine-1")
    for name in names:
        assert user.button("Next") is None
        wizard.step.label.setEditText(name)
        sound = cut(recordings / f"machines/train/{name}/{name}_A.flac", 0, 2.4, -28)
        engineer.run_units(user, mic, [sound] * 3, lambda n=name: wizard.session.units()[n])
    user.click("Next")

    comparison = trained(user, wizard).comparison
    assert wizard.session.prepared.model.recogniser.settings.classifier == comparison.recommended
    user.sees("optimistic")
    assert set(names) <= set(wizard.step.classifiers.matrix.rows)
    user.click(wizard.step.classifiers.choices[Classifier.KNN])
    assert trained(user, wizard).comparison is comparison
    options = wizard.session.prepared.train_options()
    assert options == ["--classifier=knn"]
    user.click("Next")
    number = engineer.release(user, wizard)
    engineer.assert_as_the_command_line(user, amr, number, options, tmp_path / "cli.json")

    user.click("Listen with it")
    sound = cut(next(recordings.glob("machines/test/vacuum-1/*.flac")), 0, 5, -28)
    mic.play(sound, RATE)
    user.wait(lambda: (answer := user.context.monitor.snapshot.answer) and answer.label == names[0])


def test_a_microphone_that_is_lost_leaves_no_half_take(user, mic):
    wizard = engineer.begin(user, "Pump")
    engineer.use_microphone(user)
    user.click("Next")
    user.click("Skip")
    wizard.step.seconds.setValue(60)
    user.click("Record now")
    user.sees("Recording: ")
    mic.unplug()
    user.sees("Turned away")
    engineer.settle(user)
    assert not wizard.session.takes and not wizard.step.desk.collector.busy


def test_the_demo_line_by_keyboard_alone(user, data):
    def press(keys):
        user.press(keys)
        user.settle()

    page = user.go(Place.PRODUCTS)
    press("Ctrl+N")
    wizard = page.wizard
    QTest.keyClicks(QApplication.focusWidget(), "Trial")
    press("Return")
    user.sees("The signal is good")
    press("Return")
    press("Alt+Right")  # no background
    assert wizard.session.draft.stage == Stage.UNITS
    wizard.step.seconds.setValue(1)
    press("Space")
    user.wait(lambda: len(wizard.session.good_takes) > 1)
    press("Space")
    for seed in range(5):  # to save the time that more would take
        sound = pump(seed=seed)[: synth.RATE]
        write_sound(wizard.session.recordings.folder / "good" / str(seed), sound, synth.RATE)
    wizard.session.recordings.refresh()
    engineer.settle(user)
    for _ in range(3):
        press("Alt+Right")
    trained(user, wizard)
    user.sees("Provisional")
    press("Return")
    user.sees("Simulated")
    press("Return")
    user.sees("is released")
    assert user.workstation.products.get(1).simulated
    assert not DraftFolder.of(data).path.exists()


@pytest.mark.trial
@pytest.mark.timeout(900)
def test_real_motors_from_an_empty_station_to_verdicts(user, mic, recordings, amr, tmp_path):
    """With the usual settings. The good units that are tested were learnt, from earlier sound."""

    def motors(kind, start_s, seconds):
        paths = sorted(recordings.glob(f"motors/{kind}/*/*.flac"))
        return [cut(path, start_s, seconds, -30) for path in paths]

    wizard = engineer.begin(user, "Motor")
    engineer.use_microphone(user)
    engineer.fill_the_hall(mic, recordings)
    user.click("Next")
    engineer.record_background(user, wizard)
    session = wizard.session
    engineer.run_units(user, mic, motors("good", 0.3, 4.5), lambda: len(session.good_takes) == 20)
    user.click("Next")
    user.click("Next")
    user.click("Skip")
    options = trained(user, wizard).train_options()
    user.click("Next")
    number = engineer.release(user, wizard)
    engineer.assert_as_the_command_line(user, amr, number, options, tmp_path / "cli.json")

    user.click("Test with it")
    station = user.workstation.station
    user.workstation.listener.submit(lambda: station.sign_in("badge 7"))
    verdicts = {"good": Counter(), "bearing": Counter()}
    for kind, counts in verdicts.items():
        for sound in motors(kind, 5.3, 4.5)[:7]:
            last = station.status.result
            user.screenshot(tmp_path / "pause.png", after_s=1.5)
            player = mic.play(sound, RATE)
            user.wait(lambda p=player: p.poll() is not None)
            user.wait(lambda last=last: station.status.result not in (None, last))
            counts[station.status.result.outcome.value] += 1
    print(verdicts)
    assert verdicts["good"]["PASS"] > verdicts["bearing"]["PASS"]
