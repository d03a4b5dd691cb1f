"""A real workstation whose source is fed by the test, on the test's own thread."""

from collections import deque
from contextlib import contextmanager
from functools import cache

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.audio.source import Block
from amr_desktop.core.origin import Input, Origin
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.training import train
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.product import Product

WINDOW_S = 1.0


@cache
def pump_model(seed=0):
    """Passes synthetic pumps, after one second. Its limit is wide, so that good ones all pass."""
    takes = synth.demo_takes(faults=True, seconds=WINDOW_S, seed=seed)
    good = [take for take in takes if take.label in ("good", "background")]
    return train(good, inspection=InspectionSettings(good="good", false_rejects_percent=0.1))


@cache
def pump(defect=None, seed=13):
    """Two seconds of a unit in the hall, which can be looped. A defect is a gross one.

    Its speed wanders more slowly than the training takes', which fails some seeds in some windows.
    The default passes in every window, as a test that starts at any moment needs.
    """
    rng = np.random.default_rng(seed)
    sound = synth.demo_unit(synth.PUMP, 2 * WINDOW_S, rng)
    return synth.add_defect(sound, synth.RATE, defect, -3, rng) if defect else sound


@cache
def hall(seconds=2.0):
    return synth.hall(seconds, np.random.default_rng(2))


class ScriptedSource:
    """Calls itself a microphone, and gives the blocks and troubles that are put in `script`."""

    def __init__(self):
        self.input = Input(Origin.MICROPHONE, "scripted", 1, synth.RATE)
        self.script = deque()
        self.position = 0

    def read(self, timeout_s):
        return self.script.popleft() if self.script else None

    def close(self):
        pass


class Rig:
    def __init__(self, workstation):
        self.workstation = workstation
        self.station, self.history = workstation.station, workstation.history
        self.source = workstation.listener.source = ScriptedSource()

    def block(self, samples, gap=False):
        self.source.position += len(samples)
        return Block(samples, self.source.input, self.source.position - len(samples), gap)

    def feed(self, samples, *, gap=False, block=4800):
        for start in range(0, len(samples), block):
            self.deliver(self.block(samples[start : start + block], gap and not start))

    def deliver(self, block_or_trouble):
        self.source.script.append(block_or_trouble)
        self.workstation.listener.step(0)

    def test(self, sound, serial=""):
        """One whole cycle, after an idle moment. Returns the result that is shown."""
        self.feed(hall())
        self.station.start(serial)
        self.feed(sound)
        return self.station.status.result


@contextmanager
def open_rig(path, **product):
    """A station that is ready to test product 1, the synthetic pump."""
    with Workstation.open(DataFolder(path), listen=False) as workstation:
        if not workstation.products.all():
            pumps = Product(number=1, name="Pump", **product)
            workstation.products.create(pumps, pump_model(), "for a test")
        rig = Rig(workstation)
        rig.station.choose(1)
        rig.station.sign_in("badge 7")
        rig.feed(hall()[:4800])
        yield rig
