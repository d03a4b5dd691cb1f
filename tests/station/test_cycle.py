from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.audio import synth
from amr_desktop.audio.source import Trouble, TroubleCode
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.station.reasons import Refused
from amr_desktop.station.status import Phase
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import DEMO_NUMBER, Trigger
from amr_desktop.storage.sound_file import read_sound
from tests.rig import hall, open_rig, pump, pump_model

PASS, FAIL, INVALID = Verdict
LOST = Trouble(TroubleCode.LOST, "It was unplugged.")


def code(attempt):
    return attempt.inspection.reasons[0].code


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.reason.code


@pytest.mark.parametrize(("defect", "verdict"), [(None, PASS), (Defect.WHINE, FAIL)])
def test_the_shown_result_is_stored_and_equals_inspecting_its_audio(rig, defect, verdict):
    shown = rig.test(pump(defect), "Šč-序列")
    assert (shown.outcome, shown.serial, shown.operator) == (verdict, "Šč-序列", "badge 7")
    assert rig.history.latest(Query(serial="ŠČ-序列")) == [shown]
    assert shown.time.utcoffset() is not None
    sound = read_sound(shown.audio)
    np.testing.assert_array_equal(sound.samples, pump(defect)[: len(sound.samples)])
    assert pump_model().inspect(sound.samples, sound.rate) == shown.inspection


def test_the_verdict_is_latched_until_the_next_unit(rig):
    shown = rig.test(pump(), "A")
    rig.feed(hall())
    assert rig.station.status.result == shown
    rig.station.scan("B")
    assert rig.station.status.result is None


def test_sound_that_was_queued_before_the_start_is_not_judged(rig):
    rig.source.script.append(rig.block(pump()))
    rig.workstation.listener.submit(rig.station.start)
    rig.workstation.listener.step(0)
    assert (rig.station.status.phase, rig.station.status.progress) == (Phase.LISTENING, 0)


@pytest.mark.parametrize(
    ("mishap", "expected"),
    [
        (lambda rig: rig.deliver(LOST), "microphone_lost"),
        (lambda rig: rig.feed(pump()[24_000:28_800], gap=True), "overflow"),
        (lambda rig: rig.deliver("not a block"), "internal_error"),
        (lambda rig: rig.station.abort(), "aborted"),
    ],
)
def test_a_mishap_gives_a_stored_retest_and_the_station_recovers(rig, mishap, expected):
    rig.station.start("A")
    rig.feed(pump()[:24_000])
    mishap(rig)
    rig.feed(pump()[24_000:])
    result = rig.station.status.result
    assert (result.outcome, code(rig.history.get(result.cycle))) == (INVALID, expected)
    assert len(read_sound(result.audio).samples) >= 24_000
    assert rig.station.status.serial == "A"
    assert (rig.test(pump(), None).outcome, rig.station.status.result.number) == (PASS, 2)


def test_no_test_starts_without_sound(rig):
    rig.deliver(LOST)
    assert refusal(rig.station.start) == "microphone_lost"


@pytest.mark.parametrize("running_s", [0, 2])
def test_a_loud_hall_gives_retest_even_if_the_unit_already_runs(rig, running_s):
    rig.feed(np.concatenate((hall(), hall() * 4, pump()[: running_s * synth.RATE])))
    rig.station.start()
    rig.feed(pump())
    assert code(rig.station.status.result) == "loud_hall"
    assert rig.test(pump()).outcome == PASS


@pytest.mark.parametrize("defect", [None, *Defect])
def test_a_run_up_and_a_clatter_are_not_a_loud_hall(rig, defect):
    ramp = np.geomspace(0.03, 1, len(pump()), dtype=np.float32)
    clatter = hall()[:30_000] * 8
    rig.feed(np.concatenate((hall(), clatter, pump(defect) * ramp + hall(), pump(defect))))
    rig.station.start()
    rig.feed(pump(defect))
    assert rig.station.status.result.outcome == (FAIL if defect else PASS)


def test_the_scan_can_start_a_test_and_must_fit_the_pattern(tmp_path):
    with open_rig(tmp_path, trigger=Trigger.SCAN, serial_pattern="P[##*") as rig:
        assert refusal(rig.station.scan, "P[1x") == refusal(rig.station.start) == "bad_serial"
        rig.station.scan("p[12-a\r")
        rig.feed(pump())
        assert rig.station.status.result.serial == "p[12-a"


def test_the_sound_starts_one_test_for_each_unit(tmp_path):
    with open_rig(tmp_path, trigger=Trigger.SOUND) as rig:
        knock = pump()[:2000]
        sound = np.concatenate((hall(), knock, hall(), pump(), pump(), hall(), pump(Defect.TICK)))
        rig.feed(sound, block=1234)
        assert [attempt.outcome for attempt in rig.history.each(Query())] == [PASS, FAIL]


def test_a_test_finishes_on_the_model_that_it_began_with(rig):
    first = rig.station.status.released.model_hash
    rig.station.start()
    rig.workstation.products.release(1, pump_model(seed=5), "more units")
    rig.feed(pump())
    assert rig.station.status.result.model == first != rig.test(pump()).model
    rig.workstation.products.roll_back(1, 1)
    assert rig.test(pump()).model == first


def test_simulated_results_never_mix_with_production(rig):
    rig.station.choose(DEMO_NUMBER)
    assert refusal(rig.station.start) == "wrong_source"
    rig.station.choose(1)
    microphone = rig.source.input
    rig.source.input = replace(microphone, origin=Origin.DEMO)
    assert not rig.test(pump(Defect.WHINE), "A").production
    assert rig.history.latest(Query()) == []
    rig.source.input = microphone
    assert rig.test(pump(), "A").number == 1


def test_only_the_plc_starts_while_it_is_in_control(rig):
    rig.station.give_control(True)
    assert refusal(rig.station.start) == refusal(rig.station.scan, "A") == "plc_in_control"
    rig.station.start("A", remote=True)
    assert rig.station.status.phase == Phase.LISTENING


def test_a_real_test_needs_an_operator(rig):
    rig.station.sign_in(" ")
    assert refusal(rig.station.start) == "no_operator"


def test_playback_and_testing_exclude_each_other(rig, mic):
    speaker = rig.workstation.speaker
    rig.station.start()
    with pytest.raises(Exception, match="A test is running"):
        speaker.play(pump(), synth.RATE)
    rig.feed(pump())
    speaker.play(pump(), synth.RATE)
    assert refusal(rig.station.start) == "playing"


@pytest.mark.parametrize("gap_s", [0.1, 0.27, 0.33, 0.45])
def test_a_short_gap_between_two_units_is_not_a_loud_hall(rig, gap_s):
    for lead in range(0, 24_000, 5000):
        rig.feed(np.concatenate((pump()[lead:], hall()[: round(gap_s * synth.RATE)], pump())))
        rig.station.start()
        rig.feed(pump())
        assert rig.station.status.result.outcome == PASS


def test_a_faulty_units_quiet_moments_are_not_a_loud_hall(rig):
    uneven = pump(Defect.HISS).copy()
    uneven[10_000:40_000] *= 4
    rig.feed(np.concatenate((hall(), pump(Defect.HISS))))
    rig.station.start()
    rig.feed(uneven)
    assert rig.station.status.result.outcome == FAIL


def test_the_rigs_pump_passes_wherever_the_window_falls():
    windows = (np.roll(pump(), shift) for shift in range(0, len(pump()), 1100))
    assert {pump_model().inspect(window, synth.RATE).verdict for window in windows} == {PASS}
