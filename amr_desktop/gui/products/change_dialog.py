"""What the dialogs that change a product share."""

from functools import partial

from PySide6.QtCore import Signal

from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.layout import Item
from amr_desktop.gui.widgets.task_dialog import TaskDialog, Work


class ChangeDialog(TaskDialog):
    """Its work needs the engineer, and gives the product's number."""

    stored = Signal(int)

    def __init__(self, context: Context, title: str, verb: str, *items: Item) -> None:
        super().__init__(context.window, context.tasks, title, verb, *items)
        self.context, self.products = context, context.workstation.products

    def begin(self, work: Work) -> None:
        self.context.as_engineer(partial(super().begin, work))

    def succeed(self, result: int) -> None:
        self.accept()
        self.stored.emit(result)
