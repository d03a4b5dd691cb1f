import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop import fcc, load_model
from amr_desktop.audio import synth
from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.settings import RecognitionSettings
from amr_desktop.station.monitor import FLOOR_DB, Monitor, fcc_shade
from amr_desktop.storage.files import bundled

PUMP = synth.demo_unit(synth.PUMP, 2, np.random.default_rng(1))


@pytest.fixture(scope="module")
def recogniser():
    return load_model(bundled("models", "demo-machines.json")).recogniser


def hear(samples, rate=synth.RATE, size=1600, recogniser=None):
    monitor = Monitor()
    monitor.recogniser = recogniser
    for start in range(0, len(samples), size):
        monitor.hear(Block(samples[start : start + size], Input(Origin.FILE, "a", 1, rate), start))
    return monitor


@pytest.mark.parametrize("rate", [8000, 16_000, 44_100, 96_000])
def test_a_tone_is_drawn_at_its_frequency_and_level(rate):
    tone = 0.1 * np.sin(2 * np.pi * 3000 * np.arange(rate) / rate, dtype=np.float32)
    snapshot = hear(tone, rate).snapshot
    column = snapshot.spectrogram[-1]
    assert snapshot.edges_hz[column.argmax()] == pytest.approx(3000, abs=70)
    assert FLOOR_DB * (1 - column.max() / 255) == pytest.approx(-20, abs=1)
    assert (snapshot.level_db, snapshot.peak_db) == pytest.approx((-23, -20), abs=0.1)
    assert not snapshot.clipping


def test_the_heatmap_shows_the_real_coefficients():
    features = RecognitionSettings().features
    options = {name: getattr(features, name) for name in features.__slots__}
    expected = fcc_shade(fcc(PUMP[: features.frame_length(synth.RATE)], synth.RATE, **options))
    drawn = hear(PUMP[: features.frame_length(synth.RATE)]).snapshot.fcc[-1]
    np.testing.assert_allclose(drawn, expected[0], atol=1)


@given(size=st.integers(300, 30_000))
def test_the_pictures_do_not_depend_on_the_block_size(size):
    whole, pieces = (hear(PUMP[:24_000], size=each).snapshot for each in (24_000, size))
    np.testing.assert_allclose(pieces.spectrogram, whole.spectrogram.astype(int), atol=1)
    np.testing.assert_allclose(pieces.fcc, whole.fcc.astype(int), atol=1)


def test_one_clipped_sample_is_marked_for_a_while():
    sound = np.tile(PUMP, 2)
    sound[5000] = -1
    assert hear(sound[:48_000]).snapshot.clipping
    assert not hear(sound).snapshot.clipping


def test_the_answer_does_not_outlive_the_sound(recogniser):
    monitor = hear(PUMP, recogniser=recogniser)
    assert monitor.snapshot.answer.label == monitor.snapshot.strip[-1] == "pump"
    monitor.miss(Trouble(TroubleCode.LOST, "unplugged"))
    assert monitor.snapshot.answer is None
    assert not monitor.snapshot.hearing


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, np.nan, np.inf])
def test_silence_and_nonsense_get_no_class(recogniser, value):
    snapshot = hear(np.full(96_000, value, np.float32), recogniser=recogniser).snapshot
    assert snapshot.answer is None
    assert set(snapshot.strip) == {""}


def test_a_rate_too_low_for_the_model_is_explained(recogniser):
    snapshot = hear(PUMP[:16_000], 8000, recogniser=recogniser).snapshot
    assert "8000 Hz" in snapshot.problem
    assert snapshot.spectrogram.any()
