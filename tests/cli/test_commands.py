import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

import amr_desktop
from amr_desktop.audio.synth import RATE
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.storage.model_file import save_model
from tests.rig import open_rig, pump, pump_model


def imported_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_help_loads_neither_qt_nor_any_arithmetic():
    loaded = imported_by("sys.argv[1:] = ['--help']; from amr_desktop.cli import main; main()")
    assert "amr_desktop.cli.train" in loaded
    assert not loaded & {"PySide6", "scipy", "numpy"}


def test_the_python_names_load_neither_qt_nor_portaudio():
    loaded = imported_by("from amr_desktop import fcc, load_model")
    assert "amr_desktop.core.model" in loaded
    assert not loaded & {"PySide6", "sounddevice", "scipy", "sklearn"}


def test_features_writes_what_python_gives(amr, tmp_path):
    sound = np.tile(pump(), 4)  # longer than one block of the reader
    soundfile.write(tmp_path / "a.wav", sound, RATE, "FLOAT")
    options = ("--scale", "MEL", "--filters", 20)
    assert amr("features", tmp_path / "a.wav", "-o", tmp_path / "a.csv", *options).returncode == 0
    table = np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1)
    expected = amr_desktop.fcc(sound, RATE, scale="mel", filters=20)
    np.testing.assert_allclose(table[:, -12:], expected, atol=1e-4)


@pytest.mark.parametrize(
    ("sound", "output", "cause"),
    [
        (np.zeros(RATE), "a.csv", '"a.wav" is silent'),
        (np.full(RATE, np.nan), "a.csv", "NaN"),
        (pump()[:100], "a.csv", "one frame needs"),
        (pump(), "a.wav", "would destroy it"),
    ],
)
def test_features_refuses_with_the_cause_and_writes_nothing(amr, tmp_path, sound, output, cause):
    soundfile.write(tmp_path / "a.wav", sound, RATE, "FLOAT")
    done = amr("features", "a.wav", "-o", output, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.wav"]


@pytest.mark.parametrize("name", ["history.sqlite", "settings.json", "model.json"])
def test_no_output_replaces_what_is_kept(amr, tmp_path, name):
    with open_rig(tmp_path) as rig:
        rig.workstation.remember_product(1)
    save_model(pump_model(), tmp_path / "model.json")
    soundfile.write(tmp_path / "a.wav", pump(), RATE)
    before = (tmp_path / name).read_bytes()
    assert "would destroy it" in amr("features", "a.wav", "-o", name, cwd=tmp_path).stderr
    assert (tmp_path / name).read_bytes() == before


def test_demo_train_and_classify(amr, tmp_path):
    for folder, seed in (("train", 0), ("test", 1)):
        amr("demo", folder, "--units", 3, "--seconds", 1, "--seed", seed, cwd=tmp_path, check=True)
    amr("train", "train", "-o", "m.json", cwd=tmp_path, check=True)
    lines = amr("classify", "m.json", "test", "--json", cwd=tmp_path).stdout.splitlines()
    results = list(map(json.loads, lines))
    assert len(results) == 16
    assert all(result["label"] in result["file"] for result in results)


def test_demo_never_mixes_with_real_recordings(amr, tmp_path):
    soundfile.write(tmp_path / "real.wav", pump(), RATE)
    assert amr("demo", tmp_path).returncode == 2


def test_the_station_runs_without_a_window(amr, mic, tmp_path):
    save_model(pump_model(), tmp_path / "pump.json")
    command = [sys.executable, "-m", "amr_desktop", "station", "pump.json", "--data=d", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", bufsize=1, **pipes) as station:
        try:
            assert any('Ready to test product 1, "pump"' in line for line in station.stderr)
            for serial, defect in (("../../x", None), ("Šč-序列", Defect.WHINE)):
                mic.silence()
                mic.play_and_wait_until_heard(np.tile(pump(defect), 5))
                station.stdin.write(f"{serial}\r\n")
                assert json.loads(station.stdout.readline())["serial"] == serial
        finally:
            station.terminate()
        assert station.wait() == 0
    lines = amr("history", "--data", tmp_path / "d", "--json").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["PASS", "FAIL"]


def test_the_command_line_cannot_release_past_the_pin(amr, tmp_path):
    with open_rig(tmp_path) as rig:
        rig.workstation.access.set_pin("2468")
    save_model(pump_model(seed=5), tmp_path / "Pump.json")
    done = amr("station", tmp_path / "Pump.json", "--data", tmp_path, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and "PIN" in done.stderr
