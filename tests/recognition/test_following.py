import tracemalloc
from itertools import groupby, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amr_desktop.core.errors import SoundError
from amr_desktop.core.recognition.follower import Follower
from amr_desktop.core.recognition.timeline import Timeline
from amr_desktop.core.sound import rms_db

RATE = 48_000
TONE = 0.1 * np.sin(np.arange(3 * RATE) / 8)


def live(recogniser, samples):
    """The answer after each thirtieth of a second."""
    follower, said = Follower(recogniser, RATE), []
    for block in np.split(samples, len(samples) // 1600):
        follower.push(block)
        said.append(follower.answer.label if follower.answer else "nothing")
    return said


def test_every_change_is_followed_within_a_second_without_flicker(mixture, new_units):
    sounds = {**new_units, None: TONE}
    for first, second in permutations(sounds, 2):
        said = live(mixture, np.concatenate((sounds[first][:57_600], sounds[second][:57_600])))
        assert [label for label, _ in groupby(said)] == ["nothing", first, second]
        assert said.index(second) < 36 + 30


@pytest.mark.parametrize("bad", [0, np.nan, np.inf, 1e38])
def test_bad_samples_give_no_answer_and_leave_no_trace(any_recogniser, new_units, bad):
    pump = new_units["pump"][:RATE]
    said = live(any_recogniser, np.concatenate((pump, np.full(RATE, bad), pump)))
    assert [label for label, _ in groupby(said)] == ["nothing", "pump", "nothing", "pump"]


@settings(max_examples=8)
@given(st.integers(500, 500_000))
def test_the_timeline_is_the_same_for_any_block_size(mixture, new_units, size):
    other = mixture.labels[0]
    parts = (new_units["pump"], new_units[other], 0 * TONE, TONE, new_units["background"])
    samples = np.concatenate(parts)
    blocks = (samples[start : start + size] for start in range(0, len(samples), size))
    events = list(Timeline(mixture, RATE).events(blocks))
    assert [event.label for event in events] == ["pump", other, None, "background"]
    assert [event.start_s for event in events] == pytest.approx([0, 3, 9, 12], abs=0.35)
    assert [event.end_s for event in events] == pytest.approx([3, 6, 12, 15], abs=0.35)
    assert events[0].level_db == pytest.approx(rms_db(parts[0]), abs=1)
    assert min(event.confidence for event in events) > 0.8


def test_a_silent_recording_has_no_timeline(mixture):
    with pytest.raises(SoundError, match="silent"):
        list(Timeline(mixture, RATE).events([0 * TONE]))


def test_memory_does_not_grow_with_length(mixture, new_units):
    def peak(repeats):
        tracemalloc.start()
        list(Timeline(mixture, RATE).events(new_units["pump"] for _ in range(repeats)))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(100) < 1.1 * peak(5)
