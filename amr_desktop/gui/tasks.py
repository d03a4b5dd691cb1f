"""Work that must stay off the window's thread: the disk, training, and audio drivers."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from amr_desktop.core.errors import AmrError, Cancelled, Progress
from amr_desktop.gui.widgets.text import tr

_CLOSING_S = 10.0  # a stalled driver must not keep the program from ending

Result = TypeVar("Result")
Failed = Callable[[AmrError], object]
log = logging.getLogger(__name__)


class Task:
    def __init__(self) -> None:
        self.fraction = 0.0
        self.cancelled = False
        self.ended: Callable[[], object] | None = None  # called first, whatever the outcome

    def cancel(self) -> None:
        """The work stops when it next reports progress. Its result is dropped."""
        self.cancelled = True

    def progress(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction


def explained(error: BaseException) -> AmrError:
    """Any error, as something that a user can be told."""
    if isinstance(error, AmrError):
        return error
    log.error("Unexpected error", exc_info=error)
    if isinstance(error, MemoryError):
        return AmrError(tr("There is not enough memory. Use fewer or shorter recordings."))
    text = tr("The program met an error ({error}). Try again. The log has the details.")
    return AmrError(text.format(error=str(error) or type(error).__name__))


class Tasks(QObject):
    """`done` and `failed` are called on the window's thread. By default a failure is a banner.

    A new task with the same `key` cancels the one before, so a slow answer never replaces a newer.
    """

    _called = Signal(object)

    def __init__(self, parent: QObject, complain: Failed) -> None:
        super().__init__(parent)
        self._complain = complain
        self._threads: dict[Task, threading.Thread] = {}
        self._latest: dict[Hashable, Task] = {}
        self._closed = False
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._threads

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
        *,
        key: Hashable = None,
    ) -> Task:
        return self.start(lambda _: work(), done, failed, key=key)

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
        *,
        key: Hashable = None,
    ) -> Task:
        """As `run`, for work that reports its progress and so can be cancelled."""
        task = Task()
        key = task if key is None else key
        if before := self._latest.get(key):
            before.cancel()
            before.ended = None
        self._latest[key] = task

        def finish(callback: Callable[[Any], object] | None, outcome: object) -> None:
            self._threads.pop(task).join()
            if self._latest.get(key) is task:
                del self._latest[key]
            _call_if_alive(task.ended)
            if not task.cancelled:
                _call_if_alive(callback, outcome)

        def attempt() -> None:
            try:
                result = work(task.progress)
            except Exception as error:
                problem = explained(error)
                self.later(lambda: finish(failed or self._complain, problem))
            else:
                self.later(lambda: finish(done, result))

        self._threads[task] = threading.Thread(target=attempt, name="task", daemon=True)
        self._threads[task].start()
        return task

    def follow(
        self,
        future: Future[Result],
        done: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Hear how an order to the listener turned out."""

        def finish() -> None:
            if error := future.exception():
                _call_if_alive(failed or self._complain, explained(error))
            else:
                _call_if_alive(done, future.result())

        future.add_done_callback(lambda _: self.later(finish))

    def later(self, action: Callable[[], object]) -> None:
        """From any thread: have the window's thread do this."""
        if not self._closed:
            self._called.emit(action)

    def close(self) -> None:
        self._closed = True
        deadline = time.monotonic() + _CLOSING_S
        for task in self._threads:
            task.cancel()
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))

    def _call(self, action: Callable[[], object]) -> None:
        if not self._closed:
            action()


def _call_if_alive(callback: Callable[..., object] | None, *arguments: object) -> None:
    """A dialog may be closed before the work that it began has ended."""
    if callback and shiboken6.isValid(getattr(callback, "__self__", callback)):
        callback(*arguments)
