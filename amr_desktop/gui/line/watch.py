"""Runs the line for as long as the window is open, whichever page is in view."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from amr_desktop.core.errors import AmrError
from amr_desktop.gui import theme
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.places import Place
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import panel, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.line.services import COMMISSIONING, Line
from amr_desktop.line.settings import load_line

_RETRY_MS = 5000  # after a power cut, the window may be up before the network


def install(context: Context) -> "Watch":
    return context.findChild(Watch) or Watch(context)


class Watch(QObject):
    settled = Signal()  # the line's settings were loaded or changed

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.line = Line(context.workstation)
        self.problem: str | None = None  # why a service is not running
        self.loaded = False
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(lambda: self.apply(self.line.retry))
        # Not a banner, since graver ones could crowd that out.
        stop = Button(tr("End commissioning"), lambda: self.commission(False))
        self.mark = panel(row((Label(tr(COMMISSIONING), wrap=True), 1), stop, margin=6))
        self.mark.setObjectName("commissioning")
        self.mark.setStyleSheet(
            f"#commissioning {{ background: {theme.SIMULATION}; }}"
            f"QLabel {{ color: {theme.SURFACE}; font-size: 17px; font-weight: 700; margin: 0 8px }}"
        )
        self.mark.hide()
        layout = context.banners.layout()
        assert layout is not None
        layout.addWidget(self.mark)
        context.closing.callback(self.line.close)
        context.tick.connect(self._show)
        self.apply(lambda: self.line.run(load_line(context.workstation.folder)))

    def apply(self, change: Callable[[], object]) -> None:
        self._context.tasks.run(change, self._settle, self._settle, key=self)

    def commission(self, on: bool) -> None:
        self._context.tasks.run(lambda: self.line.commission(on))

    def _settle(self, error: object) -> None:
        self.problem = str(error) if isinstance(error, AmrError) else None
        self.loaded = True
        settings = self.line.settings
        if (settings.modbus and not self.line.server) or (
            settings.mqtt and not self.line.publisher
        ):
            self._retry.start()
        self.settled.emit()

    def _show(self) -> None:
        context = self._context
        self.mark.setVisible(self.line.condition.commissioning)
        action = tr("Line settings"), lambda: context.go(Place.LINE)
        context.banners.post("line", self.problem, action=action, closable=False)
        warnings = " ".join(self.line.warnings())
        context.banners.post("line warning", warnings, Severity.WARNING, closable=False)
