"""Floors under the figures of docs/inspection-accuracy.md."""

from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.evaluation import auc_percent, evaluate
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.sound import resample
from amr_desktop.storage.dataset import load_dataset
from benchmarks.inspection_accuracy import false_rejects_percent, ours, trained
from benchmarks.inspection_products import demo
from benchmarks.inspection_tasks import cuts, fan_splits, motor_splits, seeded


@pytest.fixture(scope="module")
def fans(recordings):
    return load_dataset(recordings / "fans").takes


def test_real_faults(recordings):
    motors = cuts(recordings / "motors")
    aucs = [
        evaluate(inspector, test + [take for take in motors if take.label == label]).auc_percent
        for train, test in motor_splits(motors)
        for inspector in [trained(train)]
        for label in ("propeller", "bearing")
    ]
    assert np.mean(aucs) >= 94


@pytest.mark.parametrize(
    ("kind", "level_db"),
    [(Defect.WHINE, -21), (Defect.TICK, -21), (Defect.HISS, -15), (Defect.WOBBLE, -27)],
)
def test_seeded_defects(recordings, kind, level_db):
    aucs = []
    for train, test in fan_splits(cuts(recordings / "fans")):
        score = ours(train)
        spoiled = [score(sound) for sound, _ in seeded(test, kind, level_db)]
        aucs.append(auc_percent([score(take.samples) for take in test], spoiled))
    assert np.mean(aucs) >= 95


@pytest.mark.parametrize("chosen", [slice(10, 15), slice(15, 20), slice(10, 20)])
def test_every_faulty_fan_fails_though_one_good_take_has_a_stray_click(fans, chosen):
    inspector = trained(fans[chosen])
    assert {inspector.inspect(t.samples, t.rate).verdict for t in fans[:10]} == {Verdict.FAIL}


def test_three_faulty_fans_among_ten_good_ones_are_left_out(fans):
    wrong = [replace(take, label="good", unit=take.name) for take in fans[:3]]
    left_out = {suspect.name for suspect in trained(fans[10:] + wrong).left_out}
    assert left_out >= {take.name for take in wrong}


@pytest.mark.parametrize("chosen", [(10, 12, 13, 15, 16), (10, 12, 13, 15, 16, 18)])
def test_two_faulty_fans_among_few_good_ones_do_not_let_others_pass(fans, chosen):
    wrong = [replace(take, label="good", unit=take.name) for take in fans[:2]]
    inspector = trained([fans[index] for index in chosen] + wrong, seconds=3)
    assert {suspect.name for suspect in inspector.left_out} >= {take.name for take in wrong}
    assert Verdict.PASS not in {inspector.inspect(t.samples, t.rate).verdict for t in fans[2:10]}


def test_a_clipped_fan_is_invalid_after_resampling(fans):
    samples = fans[12].samples
    flat = resample(samples.clip(-1.5 * samples.std(), 1.5 * samples.std()), 16_000, 48_000)
    assert trained(fans[10:]).inspect(flat, 48_000).reasons[0].code == "clipped"


def test_a_good_fan_passes_after_a_trip_to_another_rate(fans):
    inspector, samples = trained(fans[10:]), fans[12].samples
    back = resample(resample(samples, 16_000, 48_000), 48_000, 16_000)
    assert inspector.inspect(back, 16_000).verdict == Verdict.PASS


def test_a_loud_motor_that_stops_is_invalid_though_quiet_motors_are_good(recordings):
    good = [take for take in cuts(recordings / "motors") if take.label == "good"]
    samples = max(good, key=lambda take: take.samples.std()).samples.copy()
    samples[30_000:] /= 8
    assert trained(good, "recording").inspect(samples, 16_000).reasons[0].code == "stopped"


def test_other_machines_do_not_pass_as_motors_of_any_speed(recordings):
    motors = [replace(t, unit=t.name) for t in load_dataset(recordings / "motors/good").takes]
    inspector = trained([replace(take, label="good") for take in motors], "cut", seconds=3)
    for take in load_dataset(recordings / "machines/test").takes:
        as_loud = take.samples * 10 ** (inspector.unit_level_db / 20) / take.samples.std()
        assert inspector.inspect(as_loud, take.rate).verdict != Verdict.PASS, take.name


def hiss_like(take, slope, seed=0):
    white = np.fft.rfft(np.random.default_rng(seed).standard_normal(len(take.samples)))
    hiss = np.fft.irfft(white * (100 + np.arange(len(white))) ** -slope)
    return (hiss * take.samples.std() / hiss.std()).astype(np.float32)


@pytest.mark.parametrize("unit", ["motor", "recording"])
def test_mere_hiss_does_not_pass_as_a_motor_of_any_speed(recordings, unit):
    for train, test in motor_splits(cuts(recordings / "motors")):
        inspector = trained(train, unit)
        for seed, take in enumerate(test):
            assert inspector.inspect(take.samples, take.rate).verdict != Verdict.INVALID
            hiss = hiss_like(take, seed % 3 / 4, seed)
            assert inspector.inspect(hiss, take.rate).verdict != Verdict.PASS


def test_a_take_of_mere_hiss_is_left_out_and_slow_motors_are_not(recordings):
    good = [take for take in cuts(recordings / "motors") if take.label == "good"]
    wrong = replace(good[5], name="hiss", samples=hiss_like(good[5], 0))
    inspector = trained([*good, wrong], "recording")
    assert [suspect.name for suspect in inspector.left_out] == ["hiss"]
    assert inspector.inspect(hiss_like(good[5], 0, 1), 16_000).reasons[0].code == "not_running"


@pytest.mark.trial
def test_false_rejects_are_near_the_stated_rate():
    assert 1 <= false_rejects_percent(demo)[0] <= 4
