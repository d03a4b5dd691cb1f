"""Asking for the engineer's name and PIN."""

from PySide6.QtWidgets import QLineEdit, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.tasks import Tasks
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.task_dialog import TaskDialog, Work
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import Access


class UnlockDialog(TaskDialog):
    def __init__(self, parent: QWidget, access: Access, tasks: Tasks) -> None:
        name, pin = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        why = Label(tr("Your name is kept in the audit trail with what you change."), "muted")
        fields = form((tr("Name"), name), (tr("PIN"), pin))
        super().__init__(parent, tasks, tr("This needs the engineer"), tr("Unlock"), why, fields)
        self.name, self.pin, self._access = name, pin, access

    def work(self) -> Work:
        name, pin = self.name.text().strip(), self.pin.text()
        if not name:
            self.name.setFocus()
            raise AmrError(tr("Give your name."))
        self.pin.clear()
        return lambda: self._access.unlock(pin, name)
