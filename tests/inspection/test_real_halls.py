"""Real units with real factory noise added: the hall is never taken for the unit."""

from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.inspection.verdict import Code, Verdict
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.take import BACKGROUND, Take
from amr_desktop.storage.sound_file import read_sound
from benchmarks.inspection_tasks import RATE, cuts

TIME = np.arange(3 * RATE) / RATE


def off(start_s, end_s):
    return (start_s > TIME) | (end_s <= TIME)


class Bench:
    """Trained on two recordings in three, in a hall that is `below_db` under their median."""

    def __init__(self, good, halls, below_db, run=lambda samples: samples):
        gain = np.median([take.samples.std() for take in good]) * 10 ** (-below_db / 20)
        before, self.hall = (hall * gain / hall.std() for hall in halls)
        self.rng = np.random.default_rng(0)
        self.new = [take.samples for n, take in enumerate(good) if n // 3 % 3 == 1]
        takes = [
            replace(take, unit=str(n // 3), samples=self.mixed(run(take.samples), before))
            for n, take in enumerate(good)
            if n // 3 % 3 != 1
        ]
        takes.append(Take("hall", BACKGROUND, "hall", before, RATE))
        self.inspector, self.notes = fit_inspector(takes, InspectionSettings(good="good"))

    def mixed(self, samples, hall):
        start = self.rng.integers(len(hall) - len(TIME))
        return (samples + hall[start:][: len(TIME)]).astype(np.float32)

    def results(self, run):
        return [self.inspector.inspect(self.mixed(run(x), self.hall), RATE) for x in self.new]

    def count(self, verdict, run):
        return sum(result.verdict == verdict for result in self.results(run))


@pytest.fixture(scope="module")
def halls(recordings):
    return [read_sound(recordings / f"noise/hall-{n}.flac").samples for n in ("train", "test")]


@pytest.fixture(scope="module")
def motors(recordings):
    return [take for take in cuts(recordings / "motors") if take.label == "good"]


@pytest.fixture(scope="module")
def fans(recordings):
    every = cuts(recordings / "fans")
    return [[take for take in every if take.label == label] for label in ("good", "faulty")]


@pytest.fixture(scope="module")
def noisy(motors, halls):
    return Bench(motors, halls, 10)


@pytest.mark.parametrize("louder_db", [0, 6, 12, 20])
def test_the_hall_alone_never_passes_however_loud(noisy, louder_db):
    stretches = noisy.hall[: 27 * RATE].reshape(9, -1) * 10 ** (louder_db / 20)
    verdicts = [noisy.inspector.inspect(each, RATE).verdict for each in stretches]
    assert Verdict.PASS not in verdicts and verdicts.count(Verdict.INVALID) >= 8


def test_a_motor_that_is_off_for_half_the_test_is_invalid(noisy):
    assert noisy.count(Verdict.INVALID, lambda x: x) == 0
    assert noisy.count(Verdict.INVALID, lambda x: x * off(0, 1.5)) == len(noisy.new)
    assert any("less than 6 dB louder than the background" in note for note in noisy.notes)


def test_a_loud_background_that_is_not_in_the_takes_does_no_harm(motors, halls):
    takes = [replace(take, unit=take.name.partition("@")[0]) for take in motors]
    hall = Take("hall", BACKGROUND, "hall", halls[0], RATE)
    inspector, _ = fit_inspector([*takes, hall], InspectionSettings(good="good"))
    assert not inspector.left_out
    assert {inspector.inspect(take.samples, RATE).verdict for take in takes} == {Verdict.PASS}


@pytest.mark.parametrize(("second_db", "hall_db", "stops"), [(-4, 25, 9), (-14, 20, 6)])
def test_the_phase_after_a_pause_is_judged(fans, halls, second_db, hall_db, stops):
    """Of nine extra `stops`, some go unheard if the second phase is only 6 dB over the hall."""
    rng = np.random.default_rng(0)

    def run(first, second=None):
        pause_s = rng.uniform(1.05, 1.35)
        second = first if second is None else second
        return first * off(pause_s, 3) + second * 10 ** (second_db / 20) * off(0, pause_s + 0.5)

    bench = Bench(fans[0], halls, hall_db, run)
    every, faulty = len(bench.new), iter(fans[1][::3])
    assert bench.count(Verdict.INVALID, run) == 0
    assert bench.count(Verdict.PASS, run) >= every - 2
    assert bench.count(Verdict.INVALID, lambda x: run(x, 0 * x)) == every
    assert bench.count(Verdict.INVALID, lambda x: run(x) * off(2.2, 2.7)) >= stops
    assert bench.count(Verdict.PASS, lambda x: run(x)[::-1]) == 0
    assert bench.count(Verdict.PASS, lambda x: run(x, 1.8 * x)) == 0
    assert bench.count(Verdict.PASS, lambda x: run(x, next(faulty).samples)) <= 1


def test_a_lead_in_does_not_excuse_a_stop_in_mid_run(fans, halls):
    rng = np.random.default_rng(0)
    bench = Bench(fans[0], halls, 25, lambda x: x * off(0, rng.uniform(0, 1)))
    results = bench.results(lambda x: x * off(1.5, 2.3))
    assert {result.reasons[0].code for result in results} == {Code.STOPPED}
