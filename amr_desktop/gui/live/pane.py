"""The base of the live panes.

They paint themselves, and only the part that changed. A plotting library would redraw its axes
for every frame, and take a third of a second to import before the first.
"""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.station.monitor import Snapshot

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
LINE_PIXELS = 16


class Pane(QWidget):
    """It is opaque and white, so it belongs on a `Card`."""

    def __init__(self, context: Context, name: str) -> None:
        super().__init__()
        self.monitor = context.monitor
        self.snapshot = Snapshot()
        self._small = theme.font(12)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        context.while_visible(self, self._look)

    def advance(self) -> None:
        """There is a new snapshot. Ask for a repaint of whatever it changes."""
        raise NotImplementedError

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.SURFACE))
            painter.setFont(self._small)
            painter.setPen(QColor(theme.MUTED))
            self.draw(painter, event.rect())

    def _look(self) -> None:
        if self.monitor.snapshot is not self.snapshot:
            self.snapshot = self.monitor.snapshot
            self.advance()


def write(painter: QPainter, area: QRect, align: Qt.AlignmentFlag, text: str) -> None:
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, align | Qt.TextFlag.TextSingleLine, text)


def signed(value: float) -> str:
    return f"{value:g}".replace("-", "−")
