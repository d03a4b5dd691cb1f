"""The keyboard on the Station page, where the scanner and the foot switch are keyboards too.

Wherever the focus is, a character moves it to the serial field. So the rest of a scan, and its
Enter or Tab, can reach no button or list, however fast or slow the scanner is.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from amr_desktop.gui.widgets.controls import ENTER

SCAN_GAP_MS = 60  # a scanner's keys come closer together than this, and a person's do not
_GS1_SEPARATOR = "\x1d"
_PEDALS = set(range(Qt.Key.Key_F2, Qt.Key.Key_F24 + 1)) - {Qt.Key.Key_F11}


def typed(event: QKeyEvent) -> str:
    """The characters that this key adds to a serial, if any."""
    keys = Qt.KeyboardModifier
    # Control with Alt is how Windows reports AltGr.
    held = event.modifiers() & (keys.ControlModifier | keys.AltModifier)
    command = held in (keys.ControlModifier, keys.AltModifier)
    text = event.text()
    return text if text == _GS1_SEPARATOR or (text.isprintable() and not command) else ""


def is_suffix(event: QKeyEvent) -> bool:
    """Enter or Tab, which some scanners send as a control character."""
    return event.key() in (*ENTER, Qt.Key.Key_Tab) or event.text() in ("\r", "\n")


class Keys(QObject):
    """Space always starts a test, so here it is Enter that presses the focused button."""

    started = Signal()
    entered = Signal(QLineEdit)

    def __init__(self, page: QWidget, next_field: Callable[[], QLineEdit]) -> None:
        super().__init__(page)
        self._page, self._next_field = page, next_field
        # A scan may begin with a space, so a start waits to see whether more keys follow.
        self._start = QTimer(self, singleShot=True, interval=SCAN_GAP_MS)
        self._start.timeout.connect(self.started)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not self._page.isVisible():
            return False
        if event.type() == QEvent.Type.KeyRelease or QApplication.activeModalWidget():
            return False
        field = watched if isinstance(watched, QLineEdit) else self._next_field()
        unfinished = watched is field and field.isModified() and bool(field.text())
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(unfinished and is_suffix(event))  # Ctrl+M is also a shortcut
            return event.isAccepted()
        key, text = event.key(), typed(event)
        if key in _PEDALS or (key == Qt.Key.Key_Space and text and not unfinished):
            if not event.isAutoRepeat():
                self._start.start()
        elif text:
            self._start.stop()
            if not (text == " " and event.isAutoRepeat()):
                self._type(field, text)
        elif is_suffix(event) and unfinished:
            self._start.stop()
            self.entered.emit(field)
        elif key == Qt.Key.Key_Escape and unfinished:
            field.clear()
        elif key in ENTER and isinstance(watched, QAbstractButton | QComboBox):
            if not event.isAutoRepeat():
                watched.showPopup() if isinstance(watched, QComboBox) else watched.click()
        else:
            return False
        return True

    def _type(self, field: QLineEdit, text: str) -> None:
        if popup := QApplication.activePopupWidget():
            popup.close()
        if not field.hasFocus():
            field.setFocus()
        if not field.isModified():
            field.clear()  # a badge takes the place of the name before
        field.insert(text)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and QApplication.activeWindow() is self._page.window():
            new.installEventFilter(self)
