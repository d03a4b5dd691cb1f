"""Real motors through the virtual microphone and the real window.

The recordings are those of Prieto Estacio, Bravo Montenegro and Rengifo Rodas (CC BY 4.0).
"""

import json
from collections import Counter

import pytest

from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.sound import resample
from amr_desktop.core.take import Take
from amr_desktop.core.training import train
from amr_desktop.storage.sound_file import read_sound
from tests.shift import at_the_station, run_unit
from tests.virtual_mic import RATE

TRAINED_S = 3.5  # of each good recording. The cycles hear what follows.


def motor_model(motors, window_s):
    takes = []
    for path in sorted(motors.glob("good/*/*.flac")):
        sound = read_sound(path, 1)
        samples = sound.samples[round(0.3 * sound.rate) : round(TRAINED_S * sound.rate)]
        name = path.relative_to(motors).as_posix()
        takes.append(Take(name, "good", path.parent.name, samples, sound.rate))
    return train(takes, inspection=InspectionSettings(good="good", seconds=window_s))


def run_cycles(mic, folder, amr, motors, paths, window_s):
    """Each motor's verdict, after checking that `amr inspect` agrees on the stored audio."""
    with at_the_station(folder, Microphone(), motor_model(motors, window_s)) as operator:
        results = {}
        for path in paths:
            sound = read_sound(path, 1)
            samples = sound.samples[round(TRAINED_S * sound.rate) :]
            run_unit(operator, mic, resample(samples, sound.rate, RATE))
            results[path] = result = operator.test(path.relative_to(motors).as_posix())
            assert operator.green == (result.outcome == Verdict.PASS)
            if result.outcome == Verdict.FAIL:
                operator.user.sees(result.inspection.reasons[0].text)
        assert operator.stored == list(results.values())
        model = operator.workstation.products.model_path(result.model)
    judged = [each for each in results.values() if each.outcome != Verdict.INVALID]
    lines = amr("inspect", model, *(each.audio for each in judged), "--json").stdout.splitlines()
    for result, again in zip(judged, map(json.loads, lines), strict=True):
        assert again["verdict"] == result.outcome
        assert again["score"] == pytest.approx(result.inspection.score, abs=1e-3)
    return [result.outcome for result in results.values()]


def test_a_good_motor_passes_and_faulty_ones_fail(mic, tmp_path, amr, recordings):
    motors = recordings / "motors"
    # This tests the cycle, so it takes motors whose verdict holds wherever the window falls. The
    # slower runs of the bad bearing lie near the limit, and often pass a window this short.
    takes = ("good/M1/1650", "propeller/M1/1400", "bearing/M4/1900")
    paths = [motors / f"{take}.flac" for take in takes]
    verdicts = run_cycles(mic, tmp_path / "data", amr, motors, paths, 1.0)
    assert verdicts == [Verdict.PASS, Verdict.FAIL, Verdict.FAIL]


@pytest.mark.trial
def test_every_motor(mic, tmp_path, amr, recordings):
    """The good motors are the trained ones, a few seconds later: this shows no accuracy."""
    motors = recordings / "motors"
    paths = sorted(motors.glob("*/*/*.flac"))
    verdicts = run_cycles(mic, tmp_path / "data", amr, motors, paths, 3.0)
    counts = Counter(zip((path.parts[-3] for path in paths), verdicts, strict=True))
    print(
        "", *(f"{kind}: {count} {verdict}" for (kind, verdict), count in counts.items()), sep="\n"
    )
    assert counts["good", Verdict.PASS] >= 20
    assert counts["propeller", Verdict.PASS] + counts["bearing", Verdict.PASS] <= 5
