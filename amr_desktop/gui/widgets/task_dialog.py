"""A dialog whose answer is stored off the window's thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui.tasks import Tasks
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import Item

Work = Callable[[], object]


class TaskDialog(Dialog):
    """It stays open, with the reason, if its answer is refused."""

    def __init__(self, parent: QWidget, tasks: Tasks, title: str, verb: str, *items: Item) -> None:
        super().__init__(parent, title, verb, *items)
        self._tasks, self._storing = tasks, False

    def work(self) -> Work:
        """Read the fields, and give the work that stores them. Either may raise `AmrError`."""
        raise NotImplementedError

    def submit(self) -> None:
        try:
            work = self.work()
        except AmrError as error:
            self.refuse(error)
        else:
            self.begin(work)

    def begin(self, work: Work) -> None:
        self._storing = True
        self.ok.setEnabled(False)
        self._tasks.run(work, self.succeed, self.refuse)

    def succeed(self, result: Any) -> None:
        self.accept()

    def refuse(self, problem: object) -> None:
        self._storing = False
        super().refuse(problem)

    def reject(self) -> None:
        if not self._storing:  # by then it is too late to cancel
            super().reject()
