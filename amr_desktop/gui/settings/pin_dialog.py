"""Asking for a new PIN."""

from PySide6.QtWidgets import QLineEdit

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.task_dialog import TaskDialog, Work
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import MIN_PIN_LENGTH


class PinDialog(TaskDialog):
    def __init__(self, context: Context) -> None:
        pin, again = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2))
        text = tr("Use {least} characters or more, and keep it safe: it cannot be looked up.")
        advice = Label(text.format(least=MIN_PIN_LENGTH), "muted", wrap=True)
        fields = form((tr("New PIN"), pin), (tr("Once more"), again))
        super().__init__(
            context.window, context.tasks, tr("The engineer's PIN"), tr("Set"), advice, fields
        )
        self.pin, self.again, self._context = pin, again, context

    def work(self) -> Work:
        pin, access = self.pin.text(), self._context.workstation.access
        if pin != self.again.text():
            self.again.setFocus()
            self.again.selectAll()
            raise AmrError(tr("The two differ. Type the same PIN in both."))
        return lambda: access.set_pin(pin)

    def succeed(self, result: object) -> None:
        self._context.banners.tell(tr("The PIN is set."))
        self.accept()
