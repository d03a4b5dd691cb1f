"""Synthetic machines, and recognisers of them."""

from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.audio import synth
from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.settings import PRESETS, Classifier, Preset
from amr_desktop.core.sound import resample

SETTINGS = {
    "gmm": PRESETS[Preset.DEFAULT],
    "mgd": PRESETS[Preset.PAPER],
    "knn": replace(PRESETS[Preset.PAPER], classifier=Classifier.KNN),
}


@pytest.fixture(scope="session")
def machine_takes():
    """The hall, and four units of each of five machines."""
    takes = synth.demo_takes(units=4, seconds=2)
    return [replace(t, samples=resample(t.samples, t.rate, 24_000), rate=24_000) for t in takes]


@pytest.fixture(scope="session")
def new_units():
    """Three seconds of the hall and of another unit of each machine, at 48 kHz."""
    random = np.random.default_rng(99)
    sounds = {machine.name: synth.demo_unit(machine, 3, random) for machine in synth.MACHINES}
    return {**sounds, "background": synth.hall(3, random)}


@pytest.fixture(scope="session")
def mixture(machine_takes):
    return fit_recogniser(machine_takes, SETTINGS["gmm"])[0]


@pytest.fixture(scope="session", params=SETTINGS)
def any_recogniser(request, machine_takes):
    return fit_recogniser(machine_takes, SETTINGS[request.param])[0]
