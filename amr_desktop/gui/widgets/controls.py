"""Buttons, choices and numbers."""

from collections.abc import Callable, Iterable
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QPushButton, QStyledItemDelegate, QWidget

from amr_desktop.gui import icons, theme
from amr_desktop.gui.widgets.text import caption, tip

Kind = Literal["plain", "primary", "quiet"]
Value = TypeVar("Value")
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Its `key` works while it is visible and enabled. One without text needs a `hint`."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        kind: Kind = "plain",
        icon: str | None = None,
        key: str | None = None,
        hint: str = "",
    ) -> None:
        super().__init__()
        self._ink = theme.SURFACE if kind == "primary" else theme.INK
        self._action = action
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setIconSize(QSize(20, 20))
        self.present(text, icon)
        self.setAccessibleName(text or hint)
        self.setToolTip(tip(f"{hint or text} ({key})" if key else hint))
        self.clicked.connect(self._act)
        if key:
            shortcut(self, key, self.click)

    def present(self, text: str, icon: str | None = None) -> None:
        self.setText(f" {caption(text)}" if icon and text else caption(text))
        if icon:
            picture = icons.icon(icon, self._ink)
            if self._ink == theme.SURFACE:  # white would vanish on a disabled button
                faint = icons.icon(icon, theme.FAINT)
                picture.addPixmap(faint.pixmap(faint.availableSizes()[0], 1), QIcon.Mode.Disabled)
            self.setIcon(picture)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left to Qt, Enter does nothing on a page, and on a dialog's Cancel it says yes."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def _act(self) -> None:
        if self._action:
            self._action()


def shortcut(widget: QWidget, key: str, action: Callable[[], object]) -> QShortcut:
    """A key that works anywhere in the window, while the widget is visible and enabled."""
    result = QShortcut(QKeySequence(key), widget)
    result.setAutoRepeat(False)
    result.activated.connect(action)
    return result


class Choice(QComboBox, Generic[Value]):
    """A drop-down list of Python values. `activated` fires when the user picks one."""

    def __init__(self, options: Iterable[tuple[str, Value]] = ()) -> None:
        super().__init__()
        self._values: list[Value] = []
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(options)

    def offer(self, options: Iterable[tuple[str, Value]]) -> None:
        """Replace the options, and keep the chosen one if it is still among them."""
        chosen, options = self.currentText(), list(options)
        self.clear()
        self._values = [value for _, value in options]
        self.addItems([text for text, _ in options])
        self.setCurrentText(chosen)

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def choose(self, value: Value) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must never change a setting


class Number(QDoubleSpinBox):
    def __init__(
        self,
        value: float,
        low: float,
        high: float,
        unit: str = "",
        *,
        decimals: int = 0,
        step: float = 1,
    ) -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setSuffix(f" {unit}" if unit else "")
        self.setValue(value)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
