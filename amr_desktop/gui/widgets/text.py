"""Text that stays text. Left alone, Qt would read a serial such as <b>1</b> as markup."""

import html
from typing import Literal

from PySide6.QtCore import QCoreApplication, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from amr_desktop.core.origin import Origin

Role = Literal["body", "title", "heading", "muted", "small", "problem", "figure", "mark"]


def tr(text: str) -> str:
    """Every visible string goes through here. Fill in its {fields} afterwards."""
    return QCoreApplication.translate("amr", text)


def tip(text: str) -> str:
    """A tooltip that shows exactly this text."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def caption(text: str) -> str:
    """The text for a button, tab or menu, where an ampersand would make a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property on which the style sheet selects."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: Role = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)

    def say(self, text: str) -> None:
        """Show this, or take no room if it is empty."""
        self.setText(text)
        self.setVisible(bool(text))


class ShortLabel(Label):
    """One line, cut with an ellipsis, so that a long name never widens the window."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideMiddle, area.width()
        )
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def origin_mark(origin: Origin | None) -> str:
    """What marks sound that is not production's."""
    marks = {Origin.DEMO: tr("SIMULATION"), Origin.FILE: tr("FILE, NOT LIVE")}
    return marks.get(origin or Origin.MICROPHONE, "")
