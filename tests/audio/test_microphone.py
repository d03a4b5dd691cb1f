import json
from contextlib import closing

import numpy as np
import pytest

from amr_desktop.audio.microphone import Microphone
from amr_desktop.audio.portaudio import find_device
from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.audio.speaker import Speaker
from amr_desktop.core.errors import AmrError
from tests.waiting import wait_until


def next_block(microphone):
    return wait_until(lambda: isinstance(heard := microphone.read(0.05), Block) and heard)


def next_trouble(microphone):
    return wait_until(lambda: isinstance(heard := microphone.read(0.05), Trouble) and heard)


def hear(microphone, count):
    """So many samples, from the first that is not silence."""
    heard = np.empty(0, np.float32)
    while len(heard) < count:
        heard = np.trim_zeros(np.append(heard, next_block(microphone).samples), "f")
    return heard[:count]


@pytest.mark.parametrize("channel", [1, 2])
def test_one_channel_is_heard_exactly_and_never_the_sum(mic, channel):
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, 24_000).astype(np.float32)
    played = np.column_stack((noise, -noise))
    with closing(Microphone(channel=channel)) as microphone:
        assert next_block(microphone).input.rate == 48_000
        mic.play(played)
        np.testing.assert_array_equal(hear(microphone, len(noise)), played[:, channel - 1])


@pytest.mark.parametrize(
    ("mishap", "code"), [("unplug", TroubleCode.LOST), ("stall", TroubleCode.STALLED)]
)
def test_trouble_is_reported_and_listening_resumes_with_a_gap(mic, mishap, code):
    with closing(Microphone()) as microphone:
        next_block(microphone)
        getattr(mic, mishap)()
        wait_until(lambda: next_trouble(microphone).code == code)
        mic.plug_in()
        assert next_block(microphone).gap


def test_a_missing_microphone_is_not_replaced_by_another(mic):
    with closing(Microphone("Bench 7")) as microphone:
        wait_until(lambda: next_trouble(microphone).code == TroubleCode.LOST)
        assert "Bench 7" in next_trouble(microphone).text


def test_devices_are_listed_and_found_by_a_part_of_the_name(mic, amr):
    (listed,) = map(json.loads, amr("devices", "--json").stdout.splitlines())
    assert find_device("DEFAU").name == listed["name"] == "default"
    with pytest.raises(AmrError, match="No microphone matches"):
        find_device("Bench 7")


def test_playback_and_testing_exclude_each_other(mic):
    speaker = Speaker()
    tone = 1e-3 * np.sin(np.arange(24_000) / 10)
    with closing(Microphone()) as microphone:
        next_block(microphone)
        speaker.play(tone, 48_000)
        assert not speaker.hush()
        assert hear(microphone, 10_000).max() == pytest.approx(0.5, abs=0.06)
    wait_until(speaker.hush)
    with pytest.raises(AmrError, match="A test is running"):
        speaker.play(tone, 48_000)
