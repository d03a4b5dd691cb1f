import sys

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop import AmrError, fcc
from amr_desktop.storage.dataset import load_dataset, sound_files
from amr_desktop.storage.files import name_for, text_of
from amr_desktop.storage.sound_file import read_sound, write_sound

SOUND = (np.random.default_rng(0).integers(-8000, 8000, 16_000) / 2**15).astype(np.float32)


def save(path, samples=SOUND, rate=16_000, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples, rate, **options)
    return path


@pytest.mark.parametrize(
    ("kind", "subtype"),
    [("WAV", "PCM_16"), ("WAVEX", "PCM_24"), ("RF64", "FLOAT"), ("FLAC", "PCM_24")],
)
def test_every_lossless_form_gives_the_same_samples(tmp_path, kind, subtype):
    stereo = np.column_stack((SOUND, -SOUND))
    path = save(tmp_path / "Šč 序列.WAV", stereo, format=kind, subtype=subtype)
    np.testing.assert_array_equal(read_sound(path).samples, SOUND)
    np.testing.assert_array_equal(read_sound(path, 2).samples, -SOUND)


@pytest.mark.parametrize("wanted", [{}, {"seconds": 0.01}])
def test_sound_on_another_channel_is_pointed_out(tmp_path, wanted):
    path = save(tmp_path / "a.wav", np.column_stack((SOUND * 2e-4, SOUND)))
    with pytest.raises(AmrError, match=r'"a\.wav" is silent on channel 1.* channel 2'):
        read_sound(path, **wanted)
    with pytest.raises(AmrError, match="no channel 3"):
        read_sound(path, 3)
    assert len(read_sound(path, 1).samples) == len(SOUND)


@pytest.mark.parametrize(
    ("riff", "data"), [(0, 0), (36, 0), (8, 0), (2**32 - 1,) * 2, (2036, 2000)]
)
def test_a_wav_whose_recorder_died_gives_the_sound_that_is_there(tmp_path, riff, data):
    path = save(tmp_path / "a.wav")
    content = bytearray(path.read_bytes())
    content[4:8], content[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    path.write_bytes(content)
    np.testing.assert_array_equal(read_sound(path).samples, SOUND)


def test_an_appended_tag_is_not_sound(tmp_path):
    path = save(tmp_path / "a.wav")
    path.write_bytes(path.read_bytes() + b"ID3" + bytes(range(256)) * 100)
    np.testing.assert_array_equal(read_sound(path).samples, SOUND)


@given(
    st.sampled_from(["wav", "flac", "rf64"]),
    st.lists(st.tuples(st.integers(0, 120), st.integers(0, 255)), max_size=6),
    st.integers(0, 40_000),
)
def test_a_damaged_header_gives_sound_or_a_refusal(tmp_path_factory, suffix, damage, length):
    path = save(tmp_path_factory.mktemp("sound") / f"a.{suffix}")
    content = bytearray(path.read_bytes())
    for place, value in damage:
        content[place] = value
    path.write_bytes(content[:length])
    try:
        assert len(read_sound(path).samples) <= 8 * length
    except AmrError as error:
        assert f'"a.{suffix}"' in str(error)


@pytest.mark.parametrize(
    ("samples", "suffix"),
    [(SOUND, ".flac"), (SOUND / 3, ".wav"), (SOUND * 8, ".wav"), (SOUND * np.nan, ".wav")],
)
def test_writing_loses_nothing(tmp_path, samples, suffix):
    path = write_sound(tmp_path / "new" / "1.5", samples, 48_000)
    assert path.name == f"1.5{suffix}"
    np.testing.assert_array_equal(read_sound(path).samples, samples)


def test_each_real_format_is_read_or_refused_by_name(recordings):
    files = sound_files([recordings / "formats"])
    assert len(files) == 38
    for path in files:
        sound = read_sound(path)
        if path.suffix != ".m4a":
            expected, rate = soundfile.read(path, dtype="float32", always_2d=True)
            np.testing.assert_allclose(sound.samples, expected[:, 0], atol=1e-6)
            assert sound.rate == rate
        if sound.rate >= 16_000 and len(sound.samples) >= 0.05 * sound.rate:
            assert fcc(sound.samples, sound.rate).shape[1] == 11
        else:
            with pytest.raises(AmrError, match=r"one frame needs|nothing above"):
                fcc(sound.samples, sound.rate)


def test_m4a_without_the_extra_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(AmrError, match=r'"a\.M4A" is M4A, which needs the "m4a" extra'):
        read_sound(tmp_path / "a.M4A")


def test_a_dataset_as_people_keep_one(tmp_path):
    save(tmp_path / "Črpalka" / "1.WAV", rate=44_100)
    save(tmp_path / "Črpalka" / "unit 2" / "a.flac")
    save(tmp_path / "Črpalka" / "unit 2" / "b.flac")
    save(tmp_path / "Background" / "hall.wav")
    save(tmp_path / "__MACOSX" / "x.wav")
    save(tmp_path / "loose.wav")
    for stray in ("Thumbs.db", "._1.WAV", "notes.txt", "broken.wav"):
        (tmp_path / "Črpalka" / stray).write_bytes(b"not sound")
    dataset = load_dataset(tmp_path)
    assert [(take.label, take.unit) for take in dataset.takes] == [
        ("background", "hall.wav"),
        ("Črpalka", "1.WAV"),
        ("Črpalka", "unit 2"),
        ("Črpalka", "unit 2"),
    ]
    assert [sentence.split('"')[1] for sentence in dataset.unread] == [
        "loose.wav",
        "Črpalka/broken.wav",
    ]


@given(st.text("aé序.%2F /\\:<_$@\n", min_size=1, max_size=12) | st.sampled_from(["CON", "nul.x"]))
def test_any_label_makes_one_safe_name_and_comes_back(label):
    name = name_for(label)
    assert text_of(name) == label
    assert not set(name) & set("/\\:<\n")
    assert not name.startswith((".", "CON", "nul", "__")) and not name.endswith((".", " "))
