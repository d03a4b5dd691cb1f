import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.core.errors import AmrError, Cancelled
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.dataset_edit import DatasetEditor
from amr_desktop.storage.dataset_import import find_sounds

LABELS = ["fan", "FAN ", "pump", "../../x", "<b>1</b>", "Šč-序列", "con", ".hidden", "Background"]


def write(path, seed=0, channels=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    steps = np.random.default_rng(seed).integers(-9000, 9000, (4000, channels), np.int16)
    soundfile.write(path, steps, 8000, format="WAV")
    return path


def contents(folder):
    return {entry.name: entry.path.read_bytes() for entry in entries(folder)}


@pytest.fixture
def editor(tmp_path):
    for seed, name in enumerate(["fan/a.wav", "fan/M1/b.wav", "pump/a.wav"]):
        write(tmp_path / "set" / name, seed)
    return DatasetEditor(tmp_path / "set")


edits = st.tuples(
    st.sampled_from(["add", "trim", "relabel", "delete"]),
    st.integers(0, 9),
    st.sampled_from(LABELS),
)


@given(steps=st.lists(edits, max_size=6))
def test_no_edit_loses_a_recording_and_every_one_can_be_undone(tmp_path_factory, steps):
    root = tmp_path_factory.mktemp("edits")
    for seed, name in enumerate(["fan/a.wav", "fan/M1/a.wav", "pump/a.wav"]):
        write(root / "set" / name, seed)
    editor, states = DatasetEditor(root / "set"), [contents(root / "set")]
    for number, (kind, pick, label) in enumerate(steps):
        takes = entries(editor.folder)
        if kind == "add" or not takes:
            editor.add(find_sounds([write(root / "new" / "a.wav", 10 + number)]), label)
        elif kind == "trim":
            editor.trim(takes[pick % len(takes)], 0.01, 1)
        elif kind == "relabel":
            editor.relabel(takes[pick % len(takes) :], label)
        else:
            editor.delete([takes[pick % len(takes)]])
        if contents(editor.folder) != states[-1]:
            states.append(contents(editor.folder))
    on_disk = {path.read_bytes() for path in editor.folder.rglob("*") if path.is_file()}
    assert {content for state in states for content in state.values()} <= on_disk
    assert {path.name for path in root.iterdir()} <= {"set", "new"}
    for state in reversed(states[:-1]):
        editor.undo()
        assert contents(editor.folder) == state
    assert not editor.can_undo


def test_a_new_take_never_takes_the_name_of_another_even_a_deleted_one(editor):
    first = editor.new_take(" FAN")
    assert first.name == "fan/take-001.wav"
    write(first.path)
    assert first in entries(editor.folder)
    editor.delete([first])
    assert editor.new_take("fan").name == "fan/take-002.wav"
    assert editor.new_take("a/b", "M:1").name == "a/b/M:1/take-001.wav"
    with pytest.raises(AmrError, match="needs a label"):
        editor.new_take("  ")


def test_trimming_keeps_exactly_the_chosen_samples(editor):
    entry = entries(editor.folder)[-1]
    before = entry.load().samples
    with pytest.raises(AmrError, match="Keep at least"):
        editor.trim(entry, 0.2, 0.21)
    editor.trim(entry, 0.1, 0.3)
    np.testing.assert_array_equal(entries(editor.folder)[-1].load().samples, before[800:2400])


def test_an_import_takes_what_it_can_and_names_the_rest(editor, tmp_path):
    brought = tmp_path / "brought"
    write(brought / "Fan" / "A.WAV", 7)
    write(brought / "drill" / "unit 1" / "x.wav", 8)
    write(brought / "pump" / "a.wav", 2)
    for name in ("Thumbs.db", "._x.wav", "broken.wav"):
        (brought / "drill" / name).write_bytes(b"junk")
    result = editor.add(find_sounds([brought]), "", by_folder=True)
    added = [path.relative_to(editor.folder).as_posix() for path in result.added]
    assert added == ["fan/A (2).WAV", "drill/unit 1/x.wav"]
    assert '"broken.wav" could not be read' in result.skipped[0]
    assert result.skipped[1:] == ['"a.wav" is there already.']


def test_an_import_can_take_another_channel(editor, tmp_path):
    stereo = write(tmp_path / "stereo.wav", channels=2)
    (path,) = editor.add(find_sounds([stereo]), "fan", channel=2).added
    np.testing.assert_array_equal(soundfile.read(path)[0], soundfile.read(stereo)[0][:, 1])


def test_a_cancelled_import_changes_nothing(editor, tmp_path):
    def cancel(fraction):
        if fraction:
            raise Cancelled

    before = contents(editor.folder)
    sounds = find_sounds([write(tmp_path / f"{seed}.wav", seed) for seed in (5, 6)])
    with pytest.raises(Cancelled):
        editor.add(sounds, "fan", progress=cancel)
    assert contents(editor.folder) == before
    assert not editor.can_undo


def test_an_undo_that_would_overwrite_changes_nothing_and_can_be_tried_again(editor):
    before, takes = contents(editor.folder), entries(editor.folder)
    editor.delete(takes)
    write(takes[0].path, 99)
    with pytest.raises(AmrError, match="is in the way"):
        editor.undo()
    assert list(contents(editor.folder)) == [takes[0].name]
    takes[0].path.unlink()
    editor.undo()
    assert contents(editor.folder) == before
