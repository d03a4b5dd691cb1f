"""Releasing: a new product with its settings, or a new version after a replay."""

from contextlib import suppress

from PySide6.QtCore import Signal

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.products.form import ProductForm, reason_field
from amr_desktop.gui.products.replay_panel import ReplayPanel
from amr_desktop.gui.products.wording import cautions, summary
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, form, row, scrolling
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.station.preparation import release_draft


class ReleaseStep(Step):
    needs_model = True
    released = Signal(object)  # the product's number
    storing_changed = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Release"), tr("Release it to the station"))
        self._storing = False
        self.fields, self.replay = ProductForm(), ReplayPanel(self.context)
        self.reason = reason_field()
        self.fields.setMaximumWidth(720)
        self._summary, self._caution = Label(wrap=True), Label(role="problem", wrap=True)
        middle = scrolling(column(self.fields, (self.replay, 100), STRETCH))
        why = form((tr("Why release it"), self.reason))
        self.setLayout(row(Card("", self._summary, self._caution, (middle, 1), why)))
        self.fields.changed.connect(self._store_fields)
        self.reason.textEdited.connect(lambda text: session.change(reason=text.strip()))
        self.reason.returnPressed.connect(self.finished)
        self.replay.task.busy_changed.connect(session.changed)

    def enter(self) -> None:
        session = self.session
        assert session.prepared is not None
        draft, model = session.draft, session.prepared.model
        self._summary.setText(summary(model)[:400])
        self._caution.say(" ".join(cautions(model, draft.product)))
        self.fields.setVisible(not draft.base)
        self.fields.present(
            draft.product,
            gives_verdicts=draft.gives_verdicts,
            has_reference=draft.gives_verdicts and bool(session.reference.takes),
        )
        self.replay.setVisible(bool(draft.base) and draft.gives_verdicts)
        if draft.base:
            self.replay.start(draft.product, model)
        elif not draft.reason:
            session.change(reason=tr("First release"))
        self.reason.setText(session.draft.reason)
        self.reason.setFocus()
        session.changed.emit()

    def lacking(self) -> str:
        if self._storing:
            return tr("Releasing…")
        if self.replay.task.busy:
            return tr("Wait for the replay, or cancel it.")
        if not self.fields.name.text().strip():
            return tr("Give the product a name.")
        return "" if self.session.draft.reason else tr("Say why it is released.")

    def onward(self) -> str:
        return tr("Release")

    def submit(self) -> None:
        self.context.as_engineer(self._release)

    def _store_fields(self) -> None:
        with suppress(AmrError):  # `lacking` says what
            self.session.change(product=self.fields.product())
        self.session.changed.emit()

    def _release(self) -> None:
        session, products = self.session, self.context.workstation.products
        if session.prepared is None:
            return
        folder, draft, model = session.folder, session.draft, session.prepared.model

        def work() -> int:
            session.flush()
            return release_draft(products, folder, draft, model)

        self._set_storing(True)
        self.context.banners.clear("problem")
        self.context.tasks.run(work, self._done, self._refuse)

    def _done(self, number: int) -> None:
        self._set_storing(False)
        self.released.emit(number)
        text = tr('"{name}" is released.').format(name=self.session.draft.product.name)
        self.context.banners.tell(text)

    def _refuse(self, error: AmrError) -> None:
        self._set_storing(False)
        self.context.banners.complain(error)

    def _set_storing(self, storing: bool) -> None:
        self._storing = storing
        self.storing_changed.emit(storing)
        self.session.changed.emit()
