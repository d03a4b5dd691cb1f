"""What the model can and cannot do, in plain words and pictures."""

import shlex

from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from amr_desktop.core.inspection.notes import more_recordings_note
from amr_desktop.gui.widgets.layout import Card, panel, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.classifier_view import ClassifierView
from amr_desktop.gui.wizard.limit_view import LimitView
from amr_desktop.gui.wizard.sensitivity_view import SensitivityView
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.gui.wizard.suspects_view import SuspectsView
from amr_desktop.station.preparation import Prepared


class ReviewStep(Step):
    needs_model = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Train and review"), tr("How well does it work?"))
        self.limit, self.classifiers = LimitView(session), ClassifierView(session)
        self.suspects, self.sensitivity = SuspectsView(session), SensitivityView(session)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._caution, self._advice = (
            Label(role="problem", wrap=True),
            Label("", "muted", wrap=True),
        )
        self.tabs = QTabWidget()
        self._places: dict[QWidget, int] = {}
        for view, title in (
            (self.limit, tr("The limit")),
            (self.classifiers, tr("Right and wrong")),
            (self.suspects, tr("Suspect takes")),
            (self.sensitivity, tr("What it can hear")),
            (self.notes, tr("Notes")),
        ):
            page = row(view)
            page.setContentsMargins(0, 8, 0, 0)
            self._places[view] = self.tabs.addTab(panel(page), title)
        self.setLayout(row(Card("", self._caution, (self.tabs, 1), self._advice)))
        self.limit.moved.connect(self._describe)
        session.begun.connect(lambda: self.suspects.table.fill([]))

    def enter(self) -> None:
        judges = self.session.draft.gives_verdicts
        first = self.limit if judges else self.classifiers
        stay = self.tabs.currentIndex() == self._places[self.suspects] and self.suspects.undecided
        for view in (self.limit, self.sensitivity, self.classifiers):
            self.tabs.setTabVisible(self._places[view], judges != (view is self.classifiers))
        first.present()
        self._describe()
        if stay:  # in the midst of going through them
            self.suspects.table.setFocus()
        else:
            self.tabs.setCurrentIndex(self._places[first])

    def _describe(self) -> None:
        prepared = self.session.prepared
        assert prepared is not None
        inspector, comparison = prepared.model.inspector, prepared.comparison
        self.suspects.present()
        count = self.suspects.undecided
        title = tr("Suspect takes") + (f" ({count})" if count else "")
        self.tabs.setTabText(self._places[self.suspects], title)
        unheard = [tr("Some takes are suspect: hear them before you release.")] * bool(count)
        self._caution.say(" ".join([*_cautions(prepared), *unheard]))
        if inspector:
            self.sensitivity.present()
            self._advice.setText(more_recordings_note(inspector))
        elif comparison:
            self._advice.setText(f"{tr('Would more recordings help?')} {comparison.advice}")
        folder = str(self.session.recordings.folder)
        command = shlex.join(
            ["amr", "train", folder, "-o", "model.json", *prepared.train_options()]
        )
        same = tr("The command line makes the same model with:\n{command}").format(command=command)
        notes = (*prepared.unread, *prepared.model.notes, *(comparison.notes if comparison else ()))
        self.notes.setPlainText("\n\n".join([*dict.fromkeys(notes), same]))


def _cautions(prepared: Prepared) -> list[str]:
    inspector, comparison = prepared.model.inspector, prepared.comparison
    optimistic = tr(
        "These figures are optimistic: there are too few different units to test on whole new ones."
    )
    found = {
        tr("Provisional: the limit rests on too few good units."): prepared.model.provisional,
        optimistic: (inspector and not inspector.held_out_by_unit)
        or (comparison and comparison.optimistic),
        tr("No background was recorded, so it is not shown that an empty bench fails."): (
            inspector and inspector.background is None
        ),
        tr("Some files could not be used: see Notes."): prepared.unread,
    }
    return [text for text, applies in found.items() if applies]
