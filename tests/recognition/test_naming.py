from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.core.model import Model
from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.recognition.noise import Noise
from amr_desktop.core.settings import PRESETS, Preset, RecognitionSettings
from amr_desktop.core.sound import resample
from amr_desktop.storage.dataset import load_background, load_dataset
from amr_desktop.storage.model_file import load_model, save_model

RATE = 48_000
TIME = np.arange(RATE) / RATE
WHITE = np.random.default_rng(0).normal(size=RATE)


def test_new_units_and_the_hall_are_named(any_recogniser, new_units):
    for label, samples in new_units.items():
        answer = any_recogniser.classify(samples, RATE)
        assert answer.label == label
        assert answer.probabilities[label] > 0.8
        assert sum(answer.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize("rate", [16_000, 44_100, 96_000])
@pytest.mark.parametrize("bits", [16, 24])
def test_rate_and_depth_do_not_change_the_answer(mixture, new_units, rate, bits):
    for samples in new_units.values():
        stored = np.round(resample(samples, RATE, rate) * 2 ** (bits - 1)) / 2 ** (bits - 1)
        answer, expected = mixture.classify(stored, rate), mixture.classify(samples, RATE)
        assert answer.label == expected.label
        assert answer.probabilities == pytest.approx(expected.probabilities, abs=0.02)


def test_a_faint_sound_is_not_silence(mixture, new_units):
    pump = new_units["pump"] / new_units["pump"].std()
    at_66_db = np.round(pump * 10 ** (-66 / 20) * 2**15).astype(np.int16)
    assert mixture.classify(at_66_db, RATE).label == "pump"
    assert mixture.classify(pump * 1e-6, RATE).label == "pump"


@pytest.mark.parametrize(
    ("samples", "rate", "cause"),
    [
        (np.zeros(RATE), RATE, "silent"),
        (np.full(RATE, 0.3), RATE, "silent"),
        (np.round(WHITE / 2) / 2**15, RATE, "silent"),
        (np.round(WHITE / 2 + 900) / 2**15, RATE, "silent"),
        (np.round(WHITE) / 2**23, RATE, "silent"),
        (np.append(WHITE, np.nan), RATE, "NaN"),
        (np.insert(WHITE, 9000, np.inf), RATE, "NaN"),
        (WHITE[:100], RATE, "one frame"),
        (WHITE[:0], RATE, "one frame"),
        (WHITE, 8000, "sample rate"),
    ],
)
def test_what_cannot_be_heard_gets_a_cause(any_recogniser, samples, rate, cause):
    with pytest.raises(SoundError, match=cause):
        any_recogniser.classify(samples, rate)


@pytest.mark.parametrize("samples", [np.sin(6000 * TIME), TIME * 220 % 1 - 0.5, WHITE])
def test_a_sound_like_no_class_is_unknown(mixture, samples):
    answer = mixture.classify(0.1 * samples, RATE)
    assert answer.label is None
    assert max(answer.probabilities.values()) < 0.7


@pytest.mark.parametrize("hall_gain", [0, 0.1])
def test_a_machine_that_runs_for_a_third_of_the_sound_is_named(mixture, new_units, hall_gain):
    pump, hall = new_units["pump"], new_units["background"]
    quiet = pump.std() * (hall_gain * hall / hall.std() + np.tile(WHITE, 3) / 100)
    blocks = np.array_split(np.concatenate((quiet, pump, quiet)), 7)
    assert mixture.classify_stream(blocks, RATE).label == "pump"


def test_a_loud_moment_does_not_take_over(mixture, new_units):
    for label in ("pump", "background"):
        sound = np.append(np.tile(new_units[label], 4), 30 * new_units[mixture.labels[0]][:RATE])
        assert mixture.classify(sound, RATE).label != mixture.labels[0]


def test_blocks_and_a_saved_model_change_nothing(any_recogniser, new_units, tmp_path):
    samples = new_units["pump"]
    whole = any_recogniser.classify(samples, RATE)
    streamed = any_recogniser.classify_stream(np.array_split(samples, 37), RATE)
    assert streamed.familiarity == pytest.approx(whole.familiarity, abs=1e-3)
    save_model(Model(any_recogniser, None, (), ()), tmp_path / "model.json")
    assert load_model(tmp_path / "model.json").classify(samples, RATE) == whole


def test_profiles_that_contradict_the_settings_are_refused(any_recogniser):
    settings = any_recogniser.settings
    narrower = replace(settings, features=replace(settings.features, coefficients=5))
    with pytest.raises(AmrError, match="do not match"):
        replace(any_recogniser, settings=narrower)


def test_training_ignores_order_and_names_what_it_leaves_out(machine_takes, mixture, new_units):
    silent = replace(machine_takes[1], name="mute.wav", samples=np.zeros(RATE))
    broken = replace(machine_takes[1], name="nan.wav", label="other", samples=WHITE * np.nan)
    again, notes = fit_recogniser([silent, broken, *machine_takes[::-1]], mixture.settings)
    assert again.classify(new_units["pump"], RATE) == mixture.classify(new_units["pump"], RATE)
    assert all(name in " ".join(notes) for name in ("mute.wav", "nan.wav", '"other"'))
    with pytest.raises(AmrError, match=r"mute\.wav"):
        fit_recogniser([silent], mixture.settings)


def test_one_take_of_one_class_is_enough(any_recogniser, machine_takes, new_units):
    take = next(take for take in machine_takes if take.label == "pump")
    alone, _ = fit_recogniser([take], any_recogniser.settings)
    assert alone.classify(new_units["pump"], RATE).label == "pump"
    assert alone.classify(np.sin(6000 * TIME), RATE).label is None


def test_the_default_halves_the_papers_errors_on_real_machines(recordings):
    train, test = (load_dataset(recordings / "machines" / part).takes for part in ("train", "test"))
    hall, (later,) = (
        load_background(recordings / f"noise/hall-{p}.flac") for p in ("train", "test")
    )
    noisy = list(Noise(later.samples, later.rate).mixes(test, 2))

    def errors(recogniser):
        shares = [recogniser.classify(take.samples, take.rate).probabilities for take in noisy]
        return sum(max(p, key=p.get) != take.label for p, take in zip(shares, noisy, strict=True))

    default = fit_recogniser(train + hall, RecognitionSettings())[0]
    assert 2 * errors(default) <= errors(fit_recogniser(train, PRESETS[Preset.PAPER])[0])
    whole = default.classify(later.samples, later.rate)
    assert whole.label == "background"
    assert whole.confidence > 0.8
    seconds = [default.classify(cut, later.rate).label for cut in np.split(later.samples, 30)]
    assert set(seconds) <= {"background", None}
    assert seconds.count("background") > 15


def test_plain_noise_and_a_click_are_no_machine_without_a_background(recordings):
    takes = load_dataset(recordings / "machines/train").takes
    recogniser = fit_recogniser(takes, RecognitionSettings())[0]
    clicks = [np.insert(np.zeros(RATE), at, 1) for at in (24_000, 24_600, 25_200)]
    for samples in (WHITE / 20, np.round(3 * WHITE) / 2**15, *clicks):
        assert recogniser.classify(samples, RATE).label is None
