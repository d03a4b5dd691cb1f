"""The demo line as a bench: a pump is running on it, and each test has a new one."""

from collections.abc import Callable

from amr_desktop.audio.demo_line import TOUR, Scene
from amr_desktop.audio.synth import PUMP
from amr_desktop.core.origin import Origin
from amr_desktop.gui.context import Context
from amr_desktop.gui.shell.demo_controls import DemoControls
from amr_desktop.station.status import Status


class DemoUnits:
    """It works the top bar's choosers, so that they always say what is being heard."""

    def __init__(self, context: Context, swapped: Callable[[], object]) -> None:
        controls = context.window.findChild(DemoControls)
        assert controls is not None
        self._controls = controls
        self._steering = self._toured = False
        self._cycle = 0
        for choice in (controls.machine, controls.defect):
            choice.activated.connect(lambda _: swapped())

    def follow(self, status: Status) -> None:
        if not (status.input and status.input.origin == Origin.DEMO and status.released):
            return
        if not self._steering and status.released.product.simulated:
            self._steering, self._toured = True, self._controls.machine.value == TOUR
            self._controls.machine.choose((Scene(PUMP),))
        if status.result and status.result.cycle != self._cycle:
            self._cycle = status.result.cycle
            self._controls.apply()

    def leave(self) -> None:
        if self._steering and self._toured:
            self._controls.machine.choose(TOUR)
        self._steering = False
