"""Asking the engineer why, for the audit trail."""

from collections.abc import Callable
from textwrap import fill

from PySide6.QtWidgets import QLineEdit

from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.task_dialog import TaskDialog, Work
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.reports.words import visible
from amr_desktop.station.retests import allow_retest

_LINE_CHARACTERS = 40


class ReasonDialog(TaskDialog):
    """`change` is given the reason, off the window's thread."""

    def __init__(
        self, context: Context, title: str, text: str, verb: str, change: Callable[[str], object]
    ) -> None:
        reason = QLineEdit(maxLength=500)
        fields = form((tr("Reason"), reason))
        super().__init__(context.window, context.tasks, title, verb, Label(text, wrap=True), fields)
        self.fields, self.reason, self._change = fields, reason, change

    def work(self) -> Work:
        if not (reason := self.reason.text().strip()):
            raise AmrError(tr("Say why, for the audit trail."))
        return lambda: self._change(reason)


def new_test_dialog(context: Context, serial: str, product: int, origin: Origin) -> ReasonDialog:
    def allow(reason: str) -> None:
        history, access = context.workstation.history, context.workstation.access
        allow_retest(history, access, serial, product, origin, reason)

    text = tr('"{serial}" may be tested once more. Its earlier results stay in the history.')
    text = text.format(serial=wrapped(serial))
    return ReasonDialog(context, tr("Allow a new test"), text, tr("Allow"), allow)


def wrapped(serial: str) -> str:
    """A long serial has no space at which a label could break it."""
    return fill(visible(serial), _LINE_CHARACTERS)
