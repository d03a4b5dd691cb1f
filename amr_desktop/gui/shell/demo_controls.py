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
        defects = [(tr(f"With {defect}"), defect) for defect in Defect]
        self.defect = Choice[Defect | None]([(tr("No defect"), None), *defects])
        for choice, name in ((self.machine, tr("Machine")), (self.defect, tr("Defect"))):
            choice.setAccessibleName(name)
            choice.setFixedWidth(150)
            choice.currentIndexChanged.connect(self.apply)
        self.setLayout(row(self.machine, self.defect))

    def apply(self) -> None:
        scenes = [replace(scene, defect=self.defect.value) for scene in self.machine.value]

        def play() -> None:
            if isinstance(self._listener.source, DemoLine):
                self._listener.source.play(*scenes)

        self._listener.submit(play)
