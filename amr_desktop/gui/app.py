"""Starting and ending the application."""

import gc
import itertools
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from amr_desktop.core.errors import AmrError
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.tasks import explained
from amr_desktop.gui.window import MainWindow
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.folder import DataFolder

_COULD_NOT_RUN = 2
_COLLECT_MS = 1000
_FULL_COLLECTION_EVERY = 60


def run(data: str | None) -> int:
    app = application()
    while (code := _run_once(app, data)) is None:
        pass
    return code


def _run_once(app: QApplication, data: str | None) -> int | None:
    """The exit code, or None if the station is to start again."""
    with ExitStack() as stack:
        try:
            workstation = stack.enter_context(Workstation.open(DataFolder.find(data)))
        except AmrError as error:
            _refuse(error)
            return _COULD_NOT_RUN
        window = stack.enter_context(opened(workstation))
        context = window.context
        sys.excepthook = lambda kind, error, trace: context.tasks.later(
            lambda: context.banners.complain(explained(error))
        )
        stack.callback(setattr, sys, "excepthook", sys.__excepthook__)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: context.tasks.later(window.close))
        gc.freeze()  # what was imported is never garbage, and looking through it takes frames
        code = app.exec()
        return None if context.restarting else code


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("AMR Desktop")
    app.setDesktopFileName("amr-desktop")
    theme.apply(app)
    return app


@contextmanager
def opened(workstation: Workstation) -> Iterator[MainWindow]:
    """The window, shown and listening."""
    # Python collects garbage on whichever thread happens to allocate, but Qt's objects may only
    # be destroyed on the window's.
    gc.disable()
    window = MainWindow(workstation)
    turns = itertools.count(1)
    collector = QTimer(window)
    collector.timeout.connect(lambda: gc.collect(1 if next(turns) % _FULL_COLLECTION_EVERY else 2))
    collector.start(_COLLECT_MS)
    try:
        window.restore()
        window.show()
        QApplication.processEvents()  # the first paint need not wait for what follows
        _install_watches(window.context)
        yield window
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.enable()


def _install_watches(context: Context) -> None:
    """The services and banners that run whichever page is in view."""
    from amr_desktop.gui.line import watch as line
    from amr_desktop.gui.station import watch as station

    station.install(context)
    line.install(context)


def _refuse(error: AmrError) -> None:
    print(error, file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Critical, "AMR Desktop", str(error))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
