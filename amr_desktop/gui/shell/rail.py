"""The navigation rail."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QToolButton

from amr_desktop.gui import icons, theme
from amr_desktop.gui.places import Place
from amr_desktop.gui.widgets.controls import ENTER, shortcut
from amr_desktop.gui.widgets.layout import STRETCH, column
from amr_desktop.gui.widgets.text import tip, tr


class _RailButton(QToolButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Rail(QFrame):
    def __init__(self, go: Callable[[Place], object], show_help: Callable[[], object]) -> None:
        super().__init__()
        self.buttons = {
            place: self._button(tr(place.title), place.icon, f"Ctrl+{number}", partial(go, place))
            for number, place in enumerate(Place, 1)
        }
        manual = self._button(tr("Help"), "help", "F1", show_help)
        self.setLayout(column(*self.buttons.values(), STRETCH, manual, gap=2, margin=6))

    def mark(self, current: Place) -> None:
        for place, button in self.buttons.items():
            button.setCheckable(place == current)
            button.setChecked(place == current)
            button.update()

    def _button(self, text: str, icon: str, key: str, action: Callable[[], object]) -> QToolButton:
        button = _RailButton()
        button.setText(text)
        button.setIcon(icons.icon(icon, theme.SURFACE))
        button.setIconSize(QSize(24, 24))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setFixedSize(76, 62)
        button.setToolTip(tip(f"{text} ({key})"))
        button.clicked.connect(lambda: action())
        shortcut(button, key, action)
        return button
