"""Asking for the engineer's name and PIN."""

from PySide6.QtWidgets import QLineEdit, QWidget

from amr_desktop.gui.tasks import Tasks
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import Access


class UnlockDialog(Dialog):
    def __init__(self, parent: QWidget, access: Access, tasks: Tasks) -> None:
        name, pin = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        why = Label(tr("Your name is kept in the audit trail with what you change."), "muted")
        fields = form((tr("Name"), name), (tr("PIN"), pin))
        super().__init__(parent, tr("This needs the engineer"), tr("Unlock"), why, fields)
        self.name, self.pin, self._access, self._tasks = name, pin, access, tasks

    def submit(self) -> None:
        name, pin = self.name.text().strip(), self.pin.text()
        if not name:
            self.refuse(tr("Give your name."))
            self.name.setFocus()
            return
        self.ok.setEnabled(False)
        self.pin.clear()
        self._tasks.run(lambda: self._access.unlock(pin, name), self._unlocked, self.refuse)

    def _unlocked(self, _: object) -> None:
        self.accept()
