"""What stands in for the review while the model is trained, or cannot be."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError, Progress
from amr_desktop.core.settings import RecognitionSettings
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, row, scrolling
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.session import Session
from amr_desktop.station.preparation import Prepared, prepare
from amr_desktop.storage.draft import USUAL_INSPECTION

_USUAL_PERCENT = USUAL_INSPECTION.false_rejects_percent


class Training(QWidget):
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.task = TaskBar(session.context)
        self._title, self._text = Label(role="heading"), Label(wrap=True)
        self._again = Button(tr("Train"), self.start)
        # A limit or a band that suited the earlier recordings may not suit these.
        self._reset = Button(tr("Train with the usual settings"), self._use_defaults)
        buttons = row(self._again, self._reset, STRETCH)
        self.setLayout(
            row(Card("", scrolling(column(self._title, self._text, self.task, buttons, STRETCH))))
        )
        self.task.busy_changed.connect(self._arrange)

    def start(self) -> None:
        session = self._session
        dataset, draft, comparison = session.recordings.folder, session.draft, session.comparison
        access = session.context.workstation.access

        def work(progress: Progress) -> Prepared:
            access.require()
            prepared = prepare(dataset, draft, comparison, progress)
            detail = f"{len(prepared.model.takes)} takes for {draft.product.name}"
            access.audit("model trained", detail)
            return prepared

        self.task.start(tr("Training…"), work, self._trained, self._refuse)

    def _trained(self, prepared: Prepared) -> None:
        self._session.prepared, self._session.comparison = prepared, prepared.comparison
        self.done.emit()

    def _refuse(self, error: AmrError) -> None:
        self._title.setText(tr("No model could be trained"))
        self._text.setText(str(error))
        draft = self._session.draft
        self._reset.setVisible(
            draft.inspection.false_rejects_percent != _USUAL_PERCENT
            or draft.recognition != RecognitionSettings()
        )

    def _use_defaults(self) -> None:
        inspection = replace(self._session.draft.inspection, false_rejects_percent=_USUAL_PERCENT)
        self._session.change(
            inspection=inspection, recognition=RecognitionSettings(), classifier_chosen=False
        )

    def _arrange(self, busy: bool) -> None:
        self._title.setText(tr("Learning from your recordings") if busy else tr("Not trained yet"))
        self._text.setText(
            tr("Each unit is also judged by a model that has not heard it, as a new unit would be.")
        )
        self._again.setVisible(not busy)
        self._reset.hide()
