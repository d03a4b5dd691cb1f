"""The faintest simulated defects that the limit rejects, with a way to hear each."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from amr_desktop.core.inspection.defects import Defect, add_defect
from amr_desktop.gui.live.pane import signed
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, row
from amr_desktop.gui.widgets.text import Label, restyle, tr
from amr_desktop.gui.wizard.session import Session
from amr_desktop.storage.bundle import typical_take
from amr_desktop.storage.sound_file import Sound


class SensitivityView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        about = tr(
            "Artificial defects were added to your good takes, fainter and fainter, until they "
            "passed. Hear the faintest that still fails, and judge whether that is enough. "
            "Only real faulty units can show that real faults are caught."
        )
        names = {
            Defect.WHINE: tr("A whine"),
            Defect.TICK: tr("Ticking"),
            Defect.HISS: tr("A hiss"),
            Defect.WOBBLE: tr("A wobble"),
        }
        self._found = {defect: Label() for defect in Defect}
        self._buttons = {
            d: Button(tr("Hear it"), partial(self._hear, d), icon="play") for d in Defect
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        for line, defect in enumerate(Defect):
            parts = (Label(names[defect], "heading"), self._buttons[defect], self._found[defect])
            for place, part in enumerate(parts):
                grid.addWidget(part, line, place)
        grid.setColumnStretch(2, 1)
        clean = Button(tr("Hear the good unit alone"), partial(self._hear, None), icon="play")
        self.setLayout(column(Label(about, "muted", wrap=True), grid, row(clean, STRETCH), STRETCH))

    def present(self) -> None:
        assert self._session.prepared is not None
        for (
            defect,
            level_db,
        ) in self._session.prepared.model.require_inspector().sensitivity.items():
            text = tr("is caught from {db} dB, relative to the unit's own sound")
            self._found[defect].setText(
                tr("is not caught even at 0 dB")
                if level_db is None
                else text.format(db=signed(round(level_db)))
            )
            restyle(self._found[defect], "role", "problem" if level_db is None else "body")
            self._buttons[defect].setEnabled(level_db is not None)

    def _hear(self, defect: Defect | None) -> None:
        session = self._session
        assert session.prepared is not None
        model, dataset = session.prepared.model, session.recordings.folder
        inspector = model.require_inspector()

        def make() -> Sound | None:
            if (good := typical_take(model, dataset)) is None:
                return None
            samples = inspector.window.cut(good.samples, good.rate)
            if defect and (level_db := inspector.sensitivity[defect]) is not None:
                samples = add_defect(samples, good.rate, defect, level_db, np.random.default_rng(0))
            return Sound(samples, good.rate)

        def play(sound: Sound | None) -> None:
            if sound:
                session.context.play(sound.samples, sound.rate)

        session.context.tasks.run(make, play, key=self)
