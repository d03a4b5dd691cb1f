import numpy as np
import pytest
from pydantic import TypeAdapter

from amr_desktop.audio import synth
from amr_desktop.core.inspection.defects import Defect, add_defect
from amr_desktop.core.inspection.verdict import Code, Inspection, Verdict
from amr_desktop.core.sound import resample, rms_db


def spoiled(line, kind, hz=None, level_db=-8):
    return add_defect(line.new[0], line.rate, kind, level_db, np.random.default_rng(3), hz=hz)


@pytest.mark.parametrize("kind", Defect)
def test_a_defect_has_the_level_that_was_asked_for(pumps, kind):
    added = spoiled(pumps, kind, level_db=-15) - pumps.new[0]
    assert rms_db(added) - rms_db(pumps.new[0]) == pytest.approx(-15, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "hz", "words"),
    [
        (Defect.WHINE, 6200, "Whine at 6."),
        (Defect.TICK, 13, "Ticking, 13 times a second"),
        (Defect.HISS, 4000, "Hiss"),
        (Defect.WOBBLE, 17, "Wobble, 17 times a second"),
    ],
)
def test_the_first_reason_names_the_defect_and_can_be_drawn(line, kind, hz, words):
    result = line.inspect(spoiled(line, kind, hz))
    reason = result.reasons[0]
    assert (result.verdict, reason.code) == (Verdict.FAIL, kind.value), reason.text
    assert reason.text.startswith(words)
    assert reason.hz == pytest.approx(hz, rel=0.4 if kind == Defect.HISS else 0.02)
    plot = reason.plot
    assert 8 <= len(plot.x) == len(plot.unit) == len(plot.low) == len(plot.high) <= 200
    assert (np.array(plot.unit) > plot.high).any()
    adapter = TypeAdapter(Inspection)
    assert adapter.validate_json(adapter.dump_json(result)) == result


def test_a_brief_squeak(line):
    time = np.arange(len(line.new[0])) / line.rate
    squeak = 0.5 * line.new[0].std() * np.sin(2 * np.pi * 3500 * time) * (abs(time - 0.8) < 0.05)
    reason = line.inspect(line.new[0] + squeak).reasons[0]
    assert (reason.code, reason.hz) == (Code.BURST, pytest.approx(3500, rel=0.05))


def test_a_whine_above_8_khz(bench):
    assert bench.inspect(spoiled(bench, Defect.WHINE, 13_000, -20)).reasons[0].hz == pytest.approx(
        13_000, rel=0.02
    )


@pytest.mark.parametrize(("gain", "code"), [(2.5, Code.TOO_LOUD), (0.45, Code.TOO_QUIET)])
def test_level(line, gain, code):
    result = line.inspect(line.new[0] * gain)
    assert (result.verdict, result.reasons[0].code) == (Verdict.FAIL, code)


def test_a_unit_that_does_not_pause_fails(bench):
    samples = bench.new[0].copy()
    samples[52_000:92_000] = samples[92_000:132_000][::-1]
    assert bench.inspect(samples).verdict == Verdict.FAIL


@pytest.mark.parametrize("machine", synth.MACHINES[:-1], ids=lambda machine: machine.name)
def test_another_product_fails_and_matches_no_known_fault(pumps, machine):
    samples = resample(synth.demo_unit(machine, 3, np.random.default_rng(4)), synth.RATE, 16_000)
    result = pumps.inspect(samples * pumps.new[0].std() / samples.std())
    assert (result.verdict, result.label) == (Verdict.FAIL, None)


@pytest.mark.parametrize("kind", Defect)
def test_only_known_faults_are_named(pumps, kind):
    known = kind in (Defect.WHINE, Defect.TICK)
    assert pumps.inspect(spoiled(pumps, kind, level_db=-12)).label == (kind if known else None)


def test_a_pass_has_the_good_label_and_is_marginal_near_the_limit(pumps):
    results = [pumps.inspect(pumps.new[0] * 10 ** (db / 20)) for db in np.arange(0, 6, 0.1)]
    passes = [result for result in results if result.verdict == Verdict.PASS]
    assert all(result.label == "good" and not result.reasons for result in passes)
    assert [passes[0].marginal, passes[-1].marginal] == [False, True]
    assert all((result.score > 1) == (result.verdict == Verdict.FAIL) for result in results)


@pytest.mark.parametrize("rate", [44_100, 48_000, 96_000])
def test_the_same_sound_saved_another_way_has_the_same_score(line, rate):
    samples = line.new[0]
    expected = line.inspect(samples)
    assert line.inspect(samples.astype(np.float64)) == expected
    other = resample(samples, line.rate, rate)
    pcm = np.round(other * 2**15).astype(np.int16)
    padded = np.append(np.zeros(rate // 50), other)
    for sound in (other, pcm, np.stack([other, other * 0], axis=1), other + 0.05, padded):
        result = line.inspector.inspect(sound, rate)
        assert result.score == pytest.approx(expected.score, abs=0.12), result.reasons


def test_only_the_listening_window_is_judged(pumps):
    inspector, _ = pumps.fit(pumps.good(), skip_s=0.5, seconds=2)
    samples = pumps.new[0].copy()
    samples[:8000] = samples[40_000:] = np.nan
    assert inspector.inspect(samples, pumps.rate) == inspector.inspect(pumps.new[0], pumps.rate)


def test_a_short_stretch_has_a_level_on_the_same_footing(pumps):
    inspector, samples = pumps.inspector, resample(pumps.new[0], 16_000, 44_100)
    assert inspector.level_db(pumps.new[0], 16_000) == pytest.approx(
        pumps.inspect(pumps.new[0]).level_db, abs=0.01
    )
    assert inspector.level_db(samples[:4410], 44_100) == pytest.approx(
        inspector.unit_level_db, abs=2
    )
    assert inspector.background_level_db < inspector.unit_level_db - 15
    assert inspector.level_db(np.zeros(1600), 16_000) == inspector.level_db([], 16_000) == -200
