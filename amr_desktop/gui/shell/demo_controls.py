"""Choosing what the demo line runs."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from amr_desktop.audio.demo_line import TOUR, DemoLine, Scene
from amr_desktop.audio.synth import MACHINES
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.gui.widgets.controls import Choice
from amr_desktop.gui.widgets.layout import row
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.listener import Listener


class DemoControls(QWidget):
    def __init__(self, listener: Listener) -> None:
        super().__init__()
        self._listener = listener
        machines = [(tr(machine.name.capitalize()), (Scene(machine),)) for machine in MACHINES]
        self.machine = Choice[tuple[Scene, ...]](
            [(tr("Each in turn"), TOUR), *machines, (tr("Hall only"), (Scene(None),))]
        )
        defects = [(tr("With {defect}").format(defect=tr(defect)), defect) for defect in Defect]
        self.defect = Choice[Defect | None]([(tr("No defect"), None), *defects])
        for choice, name in ((self.machine, tr("Machine")), (self.defect, tr("Defect"))):
            choice.setAccessibleName(name)
            choice.setFixedWidth(150)
            choice.currentIndexChanged.connect(self.apply)
        self.setLayout(row(self.machine, self.defect))

    def apply(self) -> None:
        defect = self.defect.value
        play_demo(self._listener, *(replace(scene, defect=defect) for scene in self.machine.value))


def play_demo(listener: Listener, *scenes: Scene) -> None:
    """Any other source is left alone."""

    def order() -> None:
        if isinstance(listener.source, DemoLine):
            listener.source.play(*scenes)

    listener.submit(order)
