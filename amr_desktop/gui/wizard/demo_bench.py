"""On the demo line, the wizard puts the units on the bench itself."""

import math
import zlib

from amr_desktop.audio.demo_line import DemoLine, Scene
from amr_desktop.audio.synth import MACHINES, PUMP
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.take import folded
from amr_desktop.gui.context import Context
from amr_desktop.gui.shell.demo_controls import play_demo

HALL = Scene(None)
GOOD_UNIT = Scene(PUMP)
_CHANGE_S, _RUN_ON_S = 1.2, 0.5


def on_demo_line(context: Context) -> bool:
    return isinstance(context.workstation.listener.source, DemoLine)


def play(context: Context, *scenes: Scene) -> None:
    play_demo(context.workstation.listener, *scenes)


def one_unit(unit: Scene, take_s: float) -> tuple[Scene, ...]:
    """A pause, a new unit for as long as a take needs, and then the hall."""
    running = Scene(unit.machine, unit.defect, take_s + _RUN_ON_S)
    return Scene(None, seconds=_CHANGE_S), running, Scene(None, seconds=math.inf)


def faulty_unit(label: str) -> Scene:
    return Scene(PUMP, list(Defect)[_pick(label, list(Defect))])


def machine(label: str) -> Scene:
    return Scene(MACHINES[_pick(label, [machine.name for machine in MACHINES])])


def _pick(label: str, names: list[str]) -> int:
    """The one of that name or, for any other label, always the same one."""
    name = folded(label)
    return names.index(name) if name in names else zlib.crc32(name.encode()) % len(names)
