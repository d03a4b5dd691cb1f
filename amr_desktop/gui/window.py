"""The main window: a rail, a top bar, banners, and one page at a time."""

from importlib import import_module

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QThread, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QStackedWidget

from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.page import Page
from amr_desktop.gui.places import Place
from amr_desktop.gui.shell.rail import Rail
from amr_desktop.gui.shell.top_bar import TopBar
from amr_desktop.gui.widgets.controls import shortcut
from amr_desktop.gui.widgets.layout import column, panel, row
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.listener import Listener
from amr_desktop.station.workstation import Workstation

_TICK_MS, _MINIMISED_TICK_MS = 33, 250


class _Worker(QThread):
    def __init__(self, parent: QMainWindow, listener: Listener) -> None:
        super().__init__(parent)
        self._listener = listener

    def run(self) -> None:
        self._listener.run()


class MainWindow(QMainWindow):
    """It listens from the moment that it is made until it is closed."""

    def __init__(self, workstation: Workstation) -> None:
        super().__init__()
        self.context = context = Context(self, workstation)
        self.place = Place.LISTEN
        self._pages: dict[Place, Page] = {}
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(context.tick)

        self.rail = Rail(context.go, self.show_help)
        self.top_bar = TopBar(context)
        self._stack = QStackedWidget()
        # Neither a banner nor a page may push the window beyond the screen.
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        content = column(self.top_bar, context.banners, (self._stack, 1), gap=0)
        self.setCentralWidget(panel(row(self.rail, (content, 1), gap=0)))
        self.setWindowTitle("AMR Desktop")
        self.setMinimumSize(1180, 640)
        shortcut(self, "F11", self._toggle_full_screen)
        shortcut(self, "Ctrl+Q", self.close)
        context.going.connect(self._go)
        for number, notice in enumerate(workstation.notices):
            context.banners.post(f"notice {number}", notice, Severity.WARNING)

        listener = workstation.listener
        listener.submit(lambda: listener.ears.append(context.monitor))
        self._worker = _Worker(self, listener)
        self._worker.start()
        self._timer.start()

    def restore(self) -> None:
        """Take up the size, model and page of the last time."""
        memory = self.context.memory
        geometry = memory.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.context.model.restore()
        self.context.go(Place.__members__.get(str(memory.value("page")), Place.LISTEN))

    def page(self, place: Place) -> Page:
        if place not in self._pages:
            module, _, name = place.home.rpartition(".")
            page = getattr(import_module(f"amr_desktop.gui.{module}"), name)(self.context)
            self._pages[place] = page
            self._stack.addWidget(page)
        return self._pages[place]

    def show_help(self) -> None:
        from amr_desktop.gui.shell.help import HelpWindow

        (self.findChild(HelpWindow) or HelpWindow(self)).show_page(self.place.doc)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.context.monitor.resting = self.isMinimized()
            self._timer.setInterval(_MINIMISED_TICK_MS if self.isMinimized() else _TICK_MS)
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        context = self.context
        self._timer.stop()
        context.memory.setValue("geometry", self.saveGeometry())
        context.memory.sync()
        try:
            context.tasks.close()
            context.closing.close()
        finally:
            context.workstation.speaker.stop()
            context.workstation.listener.stop()
            self._worker.wait()
        super().closeEvent(event)

    def _go(self, place: Place, argument: object) -> None:
        page = self.page(place)
        if place != self.place:
            self.context.banners.clear("problem")
        self.place = place
        self._stack.setCurrentWidget(page)
        self.rail.mark(place)
        self.top_bar.show_page(tr(place.title), steers_demo=page.steers_demo)
        self.context.memory.setValue("page", place.name)
        page.setFocus()
        page.enter(argument)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
