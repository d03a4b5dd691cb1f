"""Asking the engineer why, for the audit trail."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import Label, tr


class ReasonDialog(Dialog):
    """`change` is given the reason, off the window's thread."""

    def __init__(
        self, context: Context, title: str, text: str, verb: str, change: Callable[[str], object]
    ) -> None:
        reason = QLineEdit(maxLength=500)
        items = Label(text, wrap=True), form((tr("Reason"), reason))
        super().__init__(context.window, title, verb, *items)
        self.reason, self._tasks, self._change = reason, context.tasks, change

    def submit(self) -> None:
        reason = self.reason.text().strip()
        if not reason:
            self.refuse(tr("Say why, for the audit trail."))
            return
        self.ok.setEnabled(False)
        self._tasks.run(lambda: self._change(reason), self._changed, self.refuse)

    def _changed(self, _: object) -> None:
        self.accept()
