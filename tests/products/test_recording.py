"""The live check of the microphone, and takes that begin by themselves."""

import numpy as np
import pytest

from amr_desktop.audio.source import Block
from amr_desktop.audio.synth import RATE
from amr_desktop.core.microphone_advice import Finding, advise
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.sound import resample
from amr_desktop.core.take import Take
from amr_desktop.station.hands_free import UnitGate, objection
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.sound_file import read_sound, write_sound
from tests.rig import hall, pump

TONE = np.sin(2 * np.pi * 5000 * np.arange(2 * RATE) / RATE).astype(np.float32)


def findings(samples, rate=RATE):
    return [advice.finding for advice in advise(samples, rate)]


def through(rate):
    return resample(resample(pump(), RATE, rate), rate, RATE)


def test_the_advice_names_what_is_wrong():
    assert findings(pump()) == findings(pump() + 0.5 * TONE) == findings(through(32_000)) == []
    assert findings(0 * pump() + 0.01) == findings(pump() * np.nan) == [Finding.NO_SIGNAL]
    assert findings(pump() / 100) == [Finding.TOO_QUIET]
    assert findings((20 * pump()).clip(-1, 1)) == [Finding.CLIPPING]
    assert findings(resample(pump(), RATE, 16_000), 16_000) == [Finding.NO_HIGHS]
    for rate in (8000, 16_000):
        in_16_bits = np.rint(through(rate) * 2**15) / 2**15
        assert f"about {rate // 2000} kHz" in advise(in_16_bits, RATE)[0].text


def test_real_recordings_that_were_cut_at_8_khz_are_found_out(recordings):
    for path in sorted(recordings.glob("machines/test/*/*.flac")):
        sound = read_sound(path, seconds=2)
        assert Finding.NO_HIGHS in findings(resample(sound.samples, sound.rate, RATE)), path


def opens_at_s(gate, sound):
    heard = Input(Origin.MICROPHONE, "", 1, RATE)
    for start in range(0, len(sound), 1600):
        if (begun := gate(Block(sound[start : start + 1600], heard, start))) is not None:
            return (start + 1600 - len(begun)) / RATE
    return None


@pytest.mark.parametrize("known", [0, 1, 2], ids=["nothing", "the hall", "a unit too"])
def test_a_take_begins_with_its_unit_and_only_after_quiet(known):
    def gate():
        background, unit = (Take("", "", "", sound, RATE) for sound in (hall(), pump()))
        return UnitGate(background if known else None, [unit] * (known == 2))

    knock = hall().copy()
    knock[RATE + 100 : RATE + 1100] += pump()[:1000] * 10
    assert opens_at_s(gate(), knock) is None
    assert opens_at_s(gate(), pump()) is None
    assert opens_at_s(gate(), np.concatenate((pump(), hall(), pump()))) == pytest.approx(
        4.1, abs=0.1
    )


@pytest.mark.parametrize(
    ("sound", "why"),
    [
        (pump(seed=2), None),
        (pump(seed=2)[:RATE], "stopped after 1.0 of 2 s"),
        (hall(), "hardly louder than the hall"),
        ((20 * pump(seed=2)).clip(-1, 1), "clipped"),
        (pump(), "same recording"),
    ],
)
def test_a_bad_take_is_turned_away_with_the_reason(tmp_path, sound, why):
    for name, samples in {"background/a": hall(), "good/a": pump(), "good/new": sound}.items():
        write_sound(tmp_path / name, samples, RATE)
    takes = entries(tmp_path)
    found = objection(takes[-1], 2, takes, alike=True)
    assert why in found if why else found is None
