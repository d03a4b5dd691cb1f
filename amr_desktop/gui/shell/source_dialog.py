"""Changing the source."""

from PySide6.QtWidgets import QDialog

from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.source_picker import SourcePicker
from amr_desktop.gui.widgets.task_dialog import TaskDialog, Work
from amr_desktop.gui.widgets.text import tr


class SourceDialog(TaskDialog):
    def __init__(self, context: Context) -> None:
        picker = SourcePicker(context)
        picker.setMinimumSize(560, 200)
        super().__init__(context.window, context.tasks, tr("Listen to"), tr("Listen"), picker)
        self.picker, self._context = picker, context
        picker.changed.connect(self.problem.hide)
        picker.origins[picker.origin].setFocus()

    def work(self) -> Work:
        choice = self.picker.choice()
        return lambda: self._context.workstation.choose_source(choice)

    def reject(self) -> None:
        QDialog.reject(self)  # at any time: a stalled driver must not hold the window


def ask_source(context: Context) -> None:
    context.as_engineer(lambda: SourceDialog(context).open())
