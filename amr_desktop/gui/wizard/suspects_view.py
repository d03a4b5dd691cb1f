"""Takes that do not sound like their label: hear each, and keep, relabel or drop it."""

from dataclasses import dataclass

from PySide6.QtWidgets import QStackedWidget, QWidget

from amr_desktop.core.take import folded
from amr_desktop.gui.record.relabel_dialog import RelabelDialog
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Empty, column, row
from amr_desktop.gui.widgets.table import Table
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.session import Session
from amr_desktop.reports.words import score
from amr_desktop.station.preparation import Prepared
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.draft import Stage


@dataclass(frozen=True, slots=True)
class Doubt:
    name: str
    state: str
    why: str
    can_keep: bool = False
    kept: bool = False


def doubts(prepared: Prepared) -> list[Doubt]:
    """Those that want a decision, and then those that the engineer has kept."""
    found = []
    if inspector := prepared.model.inspector:
        good = {take.name for take in prepared.model.takes if take.label == inspector.good}
        for each in inspector.left_out:
            hopeless = each.name in prepared.kept or each.name not in good
            state = tr("Cannot be used") if hopeless else tr("Left out")
            found.append(Doubt(each.name, state, each.reason, not hopeless))
        for take in inspector.held_out:
            if take.name not in prepared.kept and (take.score > 1) == (take.name in good):
                state = tr("Would fail") if take.score > 1 else tr("Would pass")
                why = tr(
                    "It scores {score}, and the limit is 1. If {label} is the right label, "
                    "leave it in and consider moving the limit."
                )
                found.append(
                    Doubt(take.name, state, why.format(label=take.label, score=score(take.score)))
                )
    for suspect in prepared.comparison.suspects if prepared.comparison else ():
        if suspect.name not in prepared.kept:
            why = tr("It sounds like {other}.").format(other=suspect.sounds_like)
            found.append(Doubt(suspect.name, tr("In use"), why, can_keep=True))
    listed, why = {doubt.name for doubt in found}, tr("It is used, whatever it sounds like.")
    kept = [name for name in prepared.kept if name not in listed]
    return found + [Doubt(name, tr("Kept"), why, True, True) for name in kept]


class SuspectsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        titles = [tr("Take"), tr("Now"), tr("Why")]
        self.table = Table[Doubt](titles, lambda d: [d.name, d.state, d.why], wide=2)
        self.table.setAccessibleName(tr("Suspect takes"))
        self._views = QStackedWidget()
        self._views.addWidget(Empty(tr("No suspect takes"), tr("Each sounds like its label.")))
        self._views.addWidget(self.table)
        self._edits = 0  # made here: undoing any further could take back a whole import
        self._why = Label(wrap=True)
        hint = tr("Its label is right, and training must use it")
        self._keep = Button(tr("Keep"), self._toggle_kept, hint=hint)
        self._others = (
            Button(tr("Hear it"), self._hear, icon="play", key="Ctrl+P"),
            Button(tr("Relabel…"), self._ask_label, key="F2"),
            Button(tr("Drop"), self._drop),
        )
        self._undo = Button(tr("Undo"), self._take_back, key="Ctrl+Z")
        buttons = row(self._others[0], self._keep, *self._others[1:], STRETCH, self._undo)
        self.setLayout(column((self._views, 1), self._why, buttons, gap=8))
        self.table.chosen_changed.connect(self._enable)
        self.table.activated.connect(self._hear)
        session.changed.connect(self._forget_edits)

    @property
    def undecided(self) -> int:
        return sum(not doubt.kept for doubt in self.table.values)

    def present(self) -> None:
        assert self._session.prepared is not None
        self.table.fill(doubts(self._session.prepared))
        self._views.setCurrentIndex(1 if self.table.values else 0)
        if self.table.values and not self.table.chosen:
            self.table.choose(self.table.values[0])
        self._enable()

    def _chosen(self) -> list[Entry]:
        names = {doubt.name for doubt in self.table.chosen}
        return [take for take in self._session.takes if take.name in names]

    def _enable(self) -> None:
        doubt = next(iter(self.table.chosen), None)
        self._why.say(doubt.why if doubt else "")
        self._keep.present(tr("Do not keep") if doubt and doubt.kept else tr("Keep"))
        self._keep.setEnabled(doubt is not None and doubt.can_keep)
        for button in self._others:
            button.setEnabled(doubt is not None)
        self._undo.setEnabled(self._edits > 0 and self._session.recordings.editor.can_undo)

    def _hear(self) -> None:
        for take in self._chosen():
            self._session.context.play_file(take.path)

    def _toggle_kept(self) -> None:
        for take in self._chosen():
            self._session.keep(take, not self.table.chosen[0].kept)

    def _forget_edits(self) -> None:
        if self._session.draft.stage != Stage.REVIEW:
            self._edits = 0

    def _drop(self) -> None:
        if takes := self._chosen():
            self._edits += 1
            self._session.recordings.delete(takes)

    def _relabel(self, takes: list[Entry], label: str) -> None:
        if any(folded(take.label) != folded(label) for take in takes):
            self._edits += 1
            self._session.recordings.relabel(takes, label)

    def _take_back(self) -> None:
        self._edits -= 1
        self._enable()
        self._session.recordings.undo()

    def _ask_label(self) -> None:
        takes = self._chosen()
        dialog = RelabelDialog(self, self._session.recordings, takes)
        dialog.accepted.connect(lambda: self._relabel(takes, dialog.field.label))
        dialog.open()
