import csv
import json

import numpy as np
import pytest
import soundfile

from amr_desktop.core.training import train
from amr_desktop.storage.model_file import save_model

ODD = "=a&b"  # a formula to a spreadsheet, and an entity to a browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory, machine_takes, new_units):
    folder = tmp_path_factory.mktemp("recognition")
    save_model(train(machine_takes), folder / "model.json")
    files = {f"train/{take.name}.wav": (take.samples, take.rate) for take in machine_takes}
    files |= {f"test/{label.upper()}/1.wav": (sound, 48_000) for label, sound in new_units.items()}
    for name, (samples, rate) in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / name, samples, rate, "FLOAT")
    soundfile.write(folder / "silent.wav", np.zeros(48_000), 48_000)
    soundfile.write(folder / "tone.wav", 0.1 * np.sin(np.arange(96_000) / 8), 48_000)
    return folder


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_one_bad_file_does_not_stop_classify(amr, folder):
    done = amr(
        "classify", "model.json", "silent.wav", "test/PUMP", "tone.wav", "--json", cwd=folder
    )
    assert [json.loads(line)["label"] for line in done.stdout.splitlines()] == ["pump", None]
    assert (done.returncode, '"silent.wav" is silent' in done.stderr) == (3, True)


def test_an_added_class_appears_in_a_timeline_as_text(amr, folder, new_units):
    add = ("add", "model.json", "tone.wav", "--label", ODD, "-o")
    assert amr(*add, "model.json", cwd=folder).returncode == 2
    assert amr(*add, "more.json", cwd=folder).returncode == 0
    samples = np.concatenate((new_units["pump"], soundfile.read(folder / "tone.wav")[0]))
    soundfile.write(folder / "long.rf64", samples, 48_000)
    assert amr("timeline", "more.json", "long.rf64", "-o", "day.csv", cwd=folder).returncode == 0
    assert [row["class"] for row in table(folder / "day.csv")] == ["pump", f"'{ODD}"]
    assert (folder / "day.labels.txt").read_text("utf-8").endswith(f"\t5.000000\t{ODD}\n")
    totals = {row["class"]: float(row["seconds"]) for row in table(folder / "day.totals.csv")}
    assert totals["pump"] == pytest.approx(3, abs=0.35)


def test_a_failed_timeline_writes_nothing(amr, folder):
    assert amr("timeline", "model.json", "silent.wav", "-o", "none.csv", cwd=folder).returncode == 2
    assert not list(folder.glob("none*"))


def test_evaluate_measures_in_noise_and_notices_training_takes(amr, folder):
    noise = ("--noise", "test/BACKGROUND/1.wav", "--snr", 20, "--snr", -40)
    done = amr("evaluate", "model.json", "test", *noise, "--json", cwd=folder)
    clear, drowned = map(json.loads, done.stdout.splitlines())
    assert (clear["seconds_right_percent"], clear["trained_on"]) == (100, [])
    assert drowned["seconds_right_percent"] < 40
    assert "optimistic" in amr("evaluate", "model.json", "train", cwd=folder).stderr


def test_the_experiment_writes_its_grid_and_report(amr, folder, tmp_path):
    for part in ("train", "test"):
        for label, source in zip(
            (ODD, "b"), sorted((folder / "train").iterdir())[1:], strict=False
        ):
            (tmp_path / part / label).mkdir(parents=True)
            take = sorted(source.iterdir())[part == "test"]
            (tmp_path / part / label / take.name).write_bytes(take.read_bytes())
    noise = folder / "test/BACKGROUND/1.wav"
    done = amr("experiment", "train", "test", "--noise", noise, "-o", "out", cwd=tmp_path)
    rows = table(tmp_path / "out/accuracy.csv")
    assert (done.returncode, len(rows)) == (0, 3 * 7 * 2 * 3 + 3)
    assert float(rows[-3]["seconds_right_percent"]) == 100
    report = (tmp_path / "out/report.html").read_text("utf-8")
    assert ("=a&amp;b" in report, ODD in report, "<svg" in report) == (True, False, True)
