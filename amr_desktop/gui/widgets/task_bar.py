"""The progress of long work, with a way to cancel it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from amr_desktop.core.errors import Progress
from amr_desktop.gui.context import Context
from amr_desktop.gui.tasks import Failed, Task
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, row
from amr_desktop.gui.widgets.text import ShortLabel, tr

Result = TypeVar("Result")


class TaskBar(QWidget):
    """Hidden while it is idle. Starting a task cancels the one before."""

    busy_changed = Signal(bool)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._tasks = context.tasks
        self._task: Task | None = None
        self._title = ShortLabel(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self.cancel_button = Button(tr("Cancel"), self.cancel)
        progress = column(STRETCH, self._title, self._bar, STRETCH, gap=4)
        self.setLayout(row((progress, 1), self.cancel_button))
        self.setFixedHeight(self.cancel_button.sizeHint().height())
        self.hide()
        context.while_visible(self, self._refresh)

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        self._task = self._tasks.start(work, done, failed, key=self)
        self._task.ended = self._end
        self._title.setText(title)
        self._bar.setValue(0)
        self.cancel_button.setEnabled(True)
        self.show()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._title.setText(tr("Cancelling…"))
            self.cancel_button.setEnabled(False)

    def _refresh(self) -> None:
        if self._task:
            self._bar.setValue(round(100 * self._task.fraction))

    def _end(self) -> None:
        self._task = None
        self.hide()
        self.busy_changed.emit(False)
