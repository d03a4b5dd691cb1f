"""Nothing that goes wrong with a recording may end in PASS."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.audio import synth
from amr_desktop.core.inspection.verdict import Code, Verdict
from amr_desktop.core.sound import resample


def assert_invalid(result, *codes):
    assert result.verdict == Verdict.INVALID, result.reasons
    assert result.score is None and result.label is None
    assert result.reasons[0].code in codes, result.reasons[0].text


def room(like, below_db):
    noise = np.random.default_rng(0).standard_normal(len(like))
    return (noise * like.std() * 10 ** (-below_db / 20)).astype(np.float32)


def test_good_units_pass_even_if_they_tick_pause_or_are_faint(line):
    verdicts = [line.inspect(samples).verdict for samples in line.new]
    assert Verdict.INVALID not in verdicts
    assert verdicts.count(Verdict.PASS) >= 7
    assert not line.inspector.left_out


@pytest.mark.parametrize("value", [0, 0.3, 1])
def test_silence(line, value):
    assert_invalid(line.inspect(np.full_like(line.new[0], value)), Code.SILENCE)


def test_a_unit_that_never_started(line):
    assert_invalid(line.inspect(room(line.new[0], 20)), Code.NOT_RUNNING)


def test_the_hall_alone(pumps):
    hall = resample(synth.hall(3, np.random.default_rng(9)), synth.RATE, pumps.rate)
    assert_invalid(pumps.inspect(hall), Code.NOT_RUNNING)
    assert pumps.inspect(hall * 10).verdict != Verdict.PASS


def test_a_noisy_hall_alone_though_no_background_was_recorded(pumps):
    halls = resample(synth.hall(33, np.random.default_rng(9)), synth.RATE, 16_000).reshape(11, -1)
    halls *= pumps.new[0].std() / halls.std() / 1.5
    takes = [
        pumps.take(t.name, t.samples + h) for t, h in zip(pumps.good(), halls[1:], strict=False)
    ]
    assert_invalid(pumps.fit(takes)[0].inspect(halls[0], 16_000), Code.NOT_RUNNING)


@pytest.mark.parametrize("seconds", [0.5, 3, 20])
def test_a_product_that_is_all_noise_needs_no_tones(pumps, seconds):
    noise = np.random.default_rng(3).normal(0, 0.05, (25, round(seconds * pumps.rate)))
    inspector, _ = pumps.fit([pumps.take(str(n), each) for n, each in enumerate(noise[:10])])
    assert not inspector.left_out
    assert Verdict.INVALID not in {inspector.inspect(x, pumps.rate).verdict for x in noise[10:]}


@pytest.mark.parametrize("share", [0.15, 0.5, 0.7])
def test_a_unit_that_stopped_early_or_started_late(line, share):
    for step in (1, -1):
        samples = line.new[0].copy()
        lost = samples[::step][round(share * len(samples)) :]
        lost[:] = room(samples, 22)[: len(lost)]
        assert_invalid(line.inspect(samples), Code.STOPPED, Code.NOT_RUNNING)


def test_a_stall_in_the_middle(pumps):
    samples = pumps.new[0].copy()
    samples[20_000:28_000] = room(samples, 15)[:8000]
    assert_invalid(pumps.inspect(samples), Code.STOPPED)


@pytest.mark.parametrize("at_s", [0.6, 1.5, 2.3])
@pytest.mark.parametrize("ms", [2, 20, 300])
@pytest.mark.parametrize("held", [False, True])
def test_a_gap(line, at_s, ms, held):
    samples, start = line.new[0].copy(), round(at_s * line.rate)
    samples[start : start + ms * line.rate // 1000] = samples[start] * held
    assert_invalid(line.inspect(samples), Code.DROPOUT)


def test_a_gap_that_was_resampled(pumps):
    samples = resample(pumps.new[0], pumps.rate, 44_100)
    samples[50_000:50_512] = 0
    assert_invalid(pumps.inspect(resample(samples, 44_100, pumps.rate)), Code.DROPOUT)


@pytest.mark.parametrize("size", [256, 441, 4096])
def test_a_repeated_block(line, size):
    samples, start = line.new[0].copy(), round(0.7 * line.rate)
    samples[start : start + size] = samples[start - size : start]
    assert_invalid(line.inspect(samples), Code.DROPOUT)


def test_clipping_is_invalid_unless_the_unit_is_much_too_loud(line):
    samples = line.new[0]
    knocked = samples.copy()
    knocked[9000:9040] = 1
    assert_invalid(line.inspect(knocked), Code.CLIPPED)
    rail = np.quantile(np.abs(samples), 0.97)
    assert_invalid(line.inspect(samples.clip(-rail, rail)), Code.CLIPPED)
    assert_invalid(line.inspect((samples + 1 - rail).clip(-1, 1)), Code.CLIPPED)
    for gain in (0.5, 100):
        loud = line.inspect((samples * gain / samples.std()).clip(-1, 1))
        assert (loud.verdict, loud.reasons[0].code) == (Verdict.FAIL, Code.TOO_LOUD)
        assert loud.score > 1


@pytest.mark.parametrize("rail", [1.5, 2])
def test_clipping_whose_rail_was_blurred(pumps, rail):
    samples = pumps.new[0]
    flat = samples.clip(-rail * samples.std(), rail * samples.std())
    assert pumps.inspect(flat + room(flat, 40)).verdict != Verdict.PASS
    raised = resample(flat, pumps.rate, 48_000)
    assert pumps.inspector.inspect(raised, 48_000).verdict != Verdict.PASS


@pytest.mark.parametrize("ms", [10, 50, 150])
def test_a_gap_of_dither_in_a_faint_recording(pumps, ms):
    def faint(samples):
        return np.round(samples * 16 / pumps.new[0].std()) / 2**15

    inspector, _ = pumps.fit([pumps.take(t.name, faint(t.samples)) for t in pumps.good(8)])
    samples = faint(pumps.new[0])
    assert inspector.inspect(samples, pumps.rate).verdict != Verdict.INVALID
    samples[30_000:][: 16 * ms] = np.random.default_rng(0).integers(-1, 2, 16 * ms) / 2**15
    assert_invalid(inspector.inspect(samples, pumps.rate), Code.DROPOUT)


def test_a_faint_sound_in_eight_bits_is_not_told_to_lower_the_gain(pumps):
    result = pumps.inspect(np.round(pumps.new[0] * 0.6 / pumps.new[0].std()) / 32)
    assert result.verdict == Verdict.INVALID and "bit depth" in result.reasons[0].text


def test_a_half_that_is_played_twice(pumps):
    assert_invalid(pumps.inspect(np.tile(pumps.new[0][:24_000], 2)), Code.DROPOUT)


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
@pytest.mark.parametrize("zeros", [(320, 0), (0, 790), (80, 80)])
def test_zeros_at_the_ends_are_ignored_at_any_rate(pumps, rate, zeros):
    padded = np.pad(pumps.new[0][sum(zeros) :], zeros)
    assert pumps.inspector.inspect(resample(padded, 16_000, rate), rate).verdict == Verdict.PASS


def test_a_unit_that_is_much_too_loud_fails_though_it_starts_late(pumps):
    samples = pumps.new[0] * 3
    samples[:8000] = room(samples, 30)[:8000]
    assert pumps.inspect(samples).verdict == Verdict.FAIL


def test_a_tenth_shorter_is_judged_and_no_less(pumps):
    assert pumps.inspect(pumps.new[0][:43_200]).verdict == Verdict.PASS
    for count in (0, 1, 43_000):
        assert_invalid(pumps.inspect(pumps.new[0][:count]), Code.TOO_SHORT)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 1e300])
def test_a_sample_that_is_no_number(pumps, value):
    samples = pumps.new[0].astype(float)
    samples[-1] = value
    assert_invalid(pumps.inspect(samples), Code.NOT_A_NUMBER)


def test_a_rate_that_cannot_cover_the_band_even_if_it_was_raised_again(line):
    rate = 8000 if line.rate == 16_000 else 16_000
    narrow = resample(line.new[0], line.rate, rate)
    assert_invalid(line.inspector.inspect(narrow, rate), Code.LOW_RATE)
    assert_invalid(line.inspect(resample(narrow, rate, line.rate)), Code.LOW_RATE)


@pytest.mark.parametrize(
    ("sound", "rate"),
    [("text", 16_000), (np.ones((3, 3, 3)), 16_000), (np.ones(9), 0), (np.ones(9), np.nan)],
)
def test_what_is_no_sound(pumps, sound, rate):
    assert_invalid(pumps.inspector.inspect(sound, rate), Code.UNREADABLE)


@pytest.mark.filterwarnings("error")
@given(
    exponent=st.integers(-44, 38),
    kind=st.sampled_from(["noise", "sine", "click", "square", "steps"]),
    seed=st.integers(0, 99),
)
def test_no_odd_signal_passes_or_raises(pumps, exponent, kind, seed):
    noise = np.random.default_rng(seed).uniform(-1, 1, 48_000)
    sine = np.sin(np.arange(48_000) * (seed + 1) / 32)
    click = np.arange(48_000) == seed * 400
    shapes = {"noise": noise, "sine": sine, "click": click, "square": np.sign(sine)}
    result = pumps.inspect(shapes.get(kind, noise.round()) * 10.0**exponent)
    assert result.verdict != Verdict.PASS and result.reasons
    assert np.isfinite([result.score or 0, result.level_db or 0, *result.scores.values()]).all()
