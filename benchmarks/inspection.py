"""The speed of a verdict and of training."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.core.arrays import Samples
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.sound import resample
from amr_desktop.core.take import Take
from amr_desktop.core.training import train
from benchmarks import inspection_peers as peers
from benchmarks.inspection_tasks import RATE, cuts, fan_splits, motor_splits
from benchmarks.timing import Row, best_times, race, recordings

_SETTINGS = InspectionSettings(good="good")
_PEER = "librosa and scikit-learn"


def rows() -> Iterator[Row]:
    for rate, units, seconds in [
        *((rate, 20, 3) for rate in (16_000, 44_100, 48_000, 96_000)),
        (16_000, 5, 3),
        (16_000, 500, 3),
        (48_000, 5, 30),
    ]:
        yield from _verdicts(rate, units, seconds)
    yield from _training()


def _verdicts(rate: int, units: int, seconds: int) -> Iterator[Row]:
    rng = np.random.default_rng(0)

    def unit(defect: Defect | None = None) -> Samples:
        return resample(synth.demo_unit(synth.PUMP, seconds, rng, defect), synth.RATE, rate)

    takes = [Take(str(n), "good", str(n), unit(), rate) for n in range(units)]
    inspector, _ = fit_inspector(takes, _SETTINGS)
    peer = peers.assembled_views([take.samples for take in takes], rate)
    for name, sound in {"good": unit(), "ticking": unit(Defect.TICK)}.items():
        work = f"Inspect a {name} unit, {seconds} s at {rate / 1000:g} kHz, {units} units"
        ours = partial(inspector.inspect, sound, rate)
        row = race(work, ours, {_PEER: partial(peer, sound)}, 2, repeats=25)
        yield row
    if units == 20:
        yield Row(work, "the sound's duration", row.ours, seconds, 100)


def _training() -> Iterator[Row]:
    motors, _ = next(motor_splits(cuts(recordings() / "motors")))
    fans, _ = fan_splits(cuts(recordings() / "fans"))[0]
    peers.autoencoder([fans[0].samples], RATE)  # its first run compiles and imports
    for name, takes in {"fan": fans, "motor": motors}.items():
        theirs = partial(peers.autoencoder, [take.samples for take in takes], RATE)
        ours_s = best_times({"": partial(train, takes, inspection=_SETTINGS)}, 3)[""]
        work = f"Train a whole model on {len(takes)} {name} cuts, with the sensitivity check"
        yield Row(work, "the autoencoder", ours_s, best_times({"": theirs}, 1)[""], 10)
