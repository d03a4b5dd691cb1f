"""The demo line: a live source of synthetic machines in a synthetic hall."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.audio.source import BLOCK_S, Block, Pace
from amr_desktop.core.arrays import Samples
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.origin import Input, Origin

_BLOCK = round(synth.RATE * BLOCK_S)
_LOOP_S = 4.0  # longer than the demo product's listening window


@dataclass(frozen=True, slots=True)
class Scene:
    """A new unit runs for so long. With no machine, only the hall is heard."""

    machine: synth.Machine | None
    defect: Defect | None = None
    seconds: float = math.inf


TOUR = tuple(
    scene
    for machine in synth.MACHINES
    for scene in (Scene(machine, seconds=4), Scene(None, seconds=1.5))
)


class DemoLine:
    input = Input(Origin.DEMO, "Demo line", 1, synth.RATE)

    def __init__(self, *scenes: Scene, speed: float = 1.0, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self._pace = Pace(speed)
        self._hall: Samples | None = None
        self._unit: Samples | None = None
        self._position = self._scene_start = 0
        self.play(*scenes or TOUR)

    def play(self, *scenes: Scene) -> None:
        """From the next block on, go round these scenes. Call it on the thread that reads."""
        self._scenes = itertools.cycle(scenes)
        self._scene_end: float = self._position

    def read(self, timeout_s: float) -> Block | None:
        if not self._pace.wait(timeout_s):
            return None
        if self._hall is None:
            self._hall = synth.hall(_LOOP_S, self._rng)
        if self._position >= self._scene_end:
            self._begin(next(self._scenes))
        places = np.arange(self._position, self._position + _BLOCK)
        samples = self._hall[places % len(self._hall)]
        if self._unit is not None:
            samples += self._unit[(places - self._scene_start) % len(self._unit)]
        self._position += _BLOCK
        return Block(samples, self.input, self._position - _BLOCK)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _begin(self, scene: Scene) -> None:
        self._scene_start = self._position
        self._scene_end = self._position + scene.seconds * synth.RATE
        machine = scene.machine
        self._unit = synth.running(machine, _LOOP_S, self._rng, scene.defect) if machine else None
