import json

import pytest
import soundfile


@pytest.fixture(scope="module")
def folder(pumps, amr, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inspect")
    for take in pumps.takes[12:]:
        (folder / "data" / take.label).mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / "data" / f"{take.name}.wav", take.samples, take.rate)
    done = amr("train", folder / "data", "-o", folder / "model.json", "--good", "good")
    assert all(word in done.stdout for word in ("provisional", "confidence", "simulated")), done
    return folder


def test_inspect_prints_a_line_for_each_file_and_the_worst_status(folder, amr):
    (folder / "broken.wav").write_text("no sound", encoding="utf-8")
    files = [folder / "data/good/12.wav", folder / "data/tick/22.wav", folder / "broken.wav"]
    for count, status in ((1, 0), (2, 1), (3, 3)):
        done = amr("inspect", folder / "model.json", *files[:count][::-1], "--json")
        assert done.returncode == status
    invalid, fail, good = map(json.loads, done.stdout.splitlines())
    assert (good["verdict"], good["label"], good["reasons"]) == ("PASS", "good", [])
    assert (fail["verdict"], fail["label"], fail["codes"][0]) == ("FAIL", "tick", "tick")
    assert (invalid["verdict"], invalid["score"], invalid["label"]) == ("INVALID", None, None)
    assert good["score"] < 1 < fail["score"] and good["provisional"]
    assert invalid["file"].endswith("broken.wav") and "could not be read" in invalid["reasons"][0]


def test_inspect_speaks_plainly(folder, amr):
    line = amr("inspect", folder / "model.json", folder / "data/tick/22.wav").stdout
    assert all(words in line for words in ("FAIL", "provisional", "Ticking", 'fault "tick"'))


def test_evaluate_counts_errors_and_notices_training_takes(folder, amr):
    done = amr("evaluate", folder / "model.json", folder / "data")
    for words in ("Misses: 0 of 8", "False rejects: 0 of 8", "AUC: 100.0", "FAIL: whine"):
        assert words in done.stdout
    assert "trained on" in done.stdout + done.stderr
