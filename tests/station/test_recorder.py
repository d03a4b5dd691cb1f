import shutil
import sys
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.core.origin import Input, Origin
from amr_desktop.station.recorder import Recorder
from amr_desktop.storage.sound_file import read_sound

INPUT = Input(Origin.MICROPHONE, "bench", 1, 16_000)
SOUND = (np.random.default_rng(0).integers(-(2**23), 2**23, 16_000) / 2**23).astype(np.float32)


def block(start, end, **options):
    return Block(SOUND[start:end], options.pop("input", INPUT), start, **options)


@given(size=st.integers(50, 9000))
def test_a_take_is_exact_and_as_long_as_asked_for_any_block_size(tmp_path_factory, size):
    recorder = Recorder(tmp_path_factory.mktemp("takes") / "pump" / "take.wav", 0.5)
    for start in range(0, len(SOUND), size):
        recorder.hear(block(start, start + size))
    assert recorder.ended.result(0).problem is None
    np.testing.assert_array_equal(read_sound(recorder.path).samples, SOUND[:8000])


def test_a_crash_after_any_block_leaves_an_ordinary_file(tmp_path):
    recorder = Recorder(tmp_path / "take.wav")
    for end in (333, 666, 999):
        recorder.hear(block(end - 333, end))
        with wave.open(str(shutil.copy(recorder.path, tmp_path / "left.wav"))) as left:
            assert (left.getsampwidth(), len(left.readframes(10**6))) == (3, 3 * end)
    recorder.stop()


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda r: r.hear(block(900, 1000, gap=True)), "sound was lost"),
        (lambda r: r.hear(block(0, 9, input=Input(Origin.MICROPHONE, "bench", 1, 8000))), "lost"),
        (lambda r: r.miss(Trouble(TroubleCode.LOST, "It was unplugged.")), "unplugged"),
        (lambda r: r.hear(Block(np.array([np.nan]), INPUT, 800)), "not numbers"),
    ],
)
def test_an_interruption_ends_the_take_and_keeps_what_came_before(tmp_path, mishap, cause):
    recorder = Recorder(tmp_path / "take.wav")
    recorder.hear(block(0, 800))
    mishap(recorder)
    recorder.hear(block(1000, 2000))
    assert cause in recorder.ended.result(0).problem
    np.testing.assert_array_equal(read_sound(recorder.path).samples, SOUND[:800])


def test_an_overload_is_clipped_and_does_not_wrap_around(tmp_path):
    recorder = Recorder(tmp_path / "take.wav")
    recorder.hear(Block(np.array([1, 3, -3], np.float32), INPUT, 0))
    recorder.stop()
    assert read_sound(recorder.path).samples == pytest.approx([1, 1, -1])


def test_no_file_is_made_until_the_gate_opens(tmp_path):
    recorder = Recorder(tmp_path / "take.wav", gate=lambda block: None)
    recorder.hear(block(0, 800))
    recorder.stop()
    assert recorder.ended.result(0).seconds == 0
    assert not recorder.path.exists()


def test_an_existing_file_is_never_overwritten(tmp_path):
    (tmp_path / "take.wav").write_bytes(b"precious")
    recorder = Recorder(tmp_path / "take.wav")
    recorder.hear(block(0, 800))
    assert "could not be written" in recorder.ended.result(0).problem
    assert recorder.path.read_bytes() == b"precious"


if sys.platform != "win32":

    def test_a_disk_that_fills_ends_the_take_and_keeps_its_beginning(tmp_path):
        import resource

        recorder, limits = (
            Recorder(tmp_path / "take.wav"),
            resource.getrlimit(resource.RLIMIT_FSIZE),
        )
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
        try:
            for start in range(0, 4000, 1000):
                recorder.hear(block(start, start + 1000))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert "could not be written" in recorder.ended.result(0).problem
        np.testing.assert_array_equal(read_sound(recorder.path).samples[:1000], SOUND[:1000])
