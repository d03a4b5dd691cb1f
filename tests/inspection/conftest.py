"""Trained inspectors of synthetic products, at 16 kHz so that they are quick."""

from dataclasses import dataclass

import numpy as np
import pytest

from amr_desktop.audio import synth
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.sound import resample
from amr_desktop.core.take import Take
from benchmarks import inspection_products as products


@dataclass(frozen=True)
class Line:
    rate: int
    takes: list[Take]
    inspector: Inspector
    notes: list[str]
    new: list[np.ndarray]  # good units that it was not trained on

    def good(self, count=None):
        return [take for take in self.takes if take.label == "good"][:count]

    def take(self, name, samples, label="good"):
        return Take(name, label, name, np.asarray(samples, np.float32), self.rate)

    def fit(self, takes, **settings):
        return fit_inspector(takes, InspectionSettings(good="good", **settings))

    def inspect(self, samples):
        return self.inspector.inspect(samples, self.rate)


def _line(product, rate, others=()):
    rng = np.random.default_rng(1)

    def made(samples):
        return resample(samples, synth.RATE, rate)

    labelled = [("good", product(rng)) for _ in range(20)] + list(others)
    takes = [
        Take(f"{label}/{number:02}", label, f"{number:02}", made(samples), rate)
        for number, (label, samples) in enumerate(labelled)
    ]
    inspector, notes = fit_inspector(takes, InspectionSettings(good="good"))
    return Line(rate, takes, inspector, notes, [made(product(rng)) for _ in range(8)])


@pytest.fixture(scope="session")
def pumps():
    """With a background, and with whines and ticks as known faults."""
    rng = np.random.default_rng(2)
    faults = [
        (kind.value, synth.demo_unit(synth.PUMP, 3, rng, kind))
        for kind in (Defect.WHINE, Defect.TICK) * 4
    ]
    return _line(products.demo, 16_000, [("background", synth.hall(6, rng)), *faults])


@pytest.fixture(scope="session")
def bench():
    """Faint, with a pause and a reverse run, and its strongest tone near 10 kHz."""
    return _line(products.reversing, synth.RATE)


@pytest.fixture(scope="session")
def ratchets():
    return _line(products.ticking, 16_000)


@pytest.fixture(params=["pumps", "bench", "ratchets"])
def line(request):
    return request.getfixturevalue(request.param)
