"""A barcode that is scanned while another page or a dialog has the keyboard.

There a scan is known only by its speed. Each key is held back for a moment, and passed on if no
scan comes of it. A field that wants scans says so with `setProperty("takes_scans", True)`.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QLineEdit

from amr_desktop.gui.context import Context
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.keys import SCAN_GAP_MS, is_suffix, typed
from amr_desktop.gui.widgets.text import tr

_SHORTEST = 3  # characters
_WHOLE_AFTER_MS = 400  # of no typing; sooner, the start of the scan may have been passed on


class StrayScans(QObject):
    def __init__(self, context: Context, at_station: Callable[[], bool]) -> None:
        super().__init__(context)
        self._context, self._at_station = context, at_station
        self._held: list[QKeyEvent] = []
        self._text = ""
        self._whole, self._passing = True, False
        self._typed_ms = self._scanned_ms = -_WHOLE_AFTER_MS
        self._timer = QTimer(self, singleShot=True, interval=SCAN_GAP_MS)
        self._timer.timeout.connect(self._pass_on)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)
        self._watch(context.window.windowHandle())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self._passing or self._is_expected():
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(bool(self._held))  # no key inside a scan is a shortcut
            return bool(self._held)
        pressed = event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat()
        if pressed and typed(event):
            if not self._held:
                self._whole = abs(event.timestamp() - self._typed_ms) >= _WHOLE_AFTER_MS
            self._text += typed(event)
            self._typed_ms = event.timestamp()
            self._timer.start()
        elif pressed and is_suffix(event) and len(self._text) >= _SHORTEST:
            self._scanned_ms = event.timestamp()
            self._take_scan()
            return True
        elif pressed and is_suffix(event) and not self._held:
            return abs(event.timestamp() - self._scanned_ms) < SCAN_GAP_MS  # the LF of CR LF
        elif not self._held:
            return False
        self._held.append(event.clone())
        return True

    def _is_expected(self) -> bool:
        if self._held or QApplication.activeModalWidget():
            return False
        focus = QApplication.focusWidget()
        if focus is None:
            return False
        in_front = QApplication.activeWindow() is self._context.window  # and not the manual
        return (self._at_station() and in_front) or bool(focus.property("takes_scans"))

    def _take_scan(self) -> None:
        self._timer.stop()
        text, self._text, self._held = self._text, "", []
        focus, banners = QApplication.focusWidget(), self._context.banners
        if not self._whole:
            banners.complain(tr("Part of that scan may have been lost. Scan it again."))
        elif not QApplication.activeModalWidget():
            if popup := QApplication.activePopupWidget():
                popup.close()
            self._context.window.activateWindow()
            self._context.go(Place.STATION, text)
        elif isinstance(focus, QLineEdit):
            focus.insert(text)  # perhaps a badge. It is in plain view, and confirms nothing.
        else:
            banners.complain(tr("That scan was not taken. Close the dialog, and scan again."))

    def _pass_on(self) -> None:
        held, self._held, self._text = self._held, [], ""
        self._passing = True
        try:
            for event in held:
                if window := QApplication.focusWindow():
                    QApplication.sendEvent(window, event)
        finally:
            self._passing = False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)
