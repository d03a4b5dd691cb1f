"""What was heard when: a strip in the classes' colours, above the time axis."""

from itertools import groupby

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.pane import CENTRE, LEFT, LINE_PIXELS, RIGHT, Pane, signed, write
from amr_desktop.gui.live.pictures import LEFT_PIXELS, RIGHT_PIXELS
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.monitor import COLUMNS, SPAN_S

_HEIGHT = 26


def class_name(label: str | None) -> str:
    return tr("unknown") if label is None else tr("background") if label == BACKGROUND else label


class Strip(Pane):
    def __init__(self, context: Context) -> None:
        super().__init__(context, tr("Classes over time"))
        self.setFixedHeight(_HEIGHT + LINE_PIXELS + 5)
        self._drawn = self.snapshot.strip

    @property
    def area(self) -> QRect:
        return QRect(LEFT_PIXELS, 0, self.width() - LEFT_PIXELS - RIGHT_PIXELS, _HEIGHT)

    def advance(self) -> None:
        if self.snapshot.strip != self._drawn:
            self._drawn = self.snapshot.strip
            self.update(self.area)

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        area = self.area
        if not area.contains(dirty):
            self._draw_axis(painter, area)
        end = 0
        for label, columns in groupby(self._drawn):
            start, end = end, end + len(tuple(columns))
            left, right = (area.left() + n * area.width() // COLUMNS for n in (start, end))
            run = QRect(left, 0, right - left, _HEIGHT)
            colour = QColor(theme.PAPER) if label == "" else theme.class_colour(label)
            painter.fillRect(run, colour)
            if label != "" and run.width() > 60:
                painter.setPen(QColor(theme.INK if colour.lightness() > 160 else theme.SURFACE))
                write(painter, run.adjusted(4, 0, -4, 0), CENTRE, class_name(label))

    def _draw_axis(self, painter: QPainter, area: QRect) -> None:
        write(painter, QRect(0, 0, LEFT_PIXELS - 6, _HEIGHT), RIGHT, tr("Class"))
        y = _HEIGHT + 4
        for second in range(0, SPAN_S + 1, 2):
            x = area.left() + second * (area.width() - 1) // SPAN_S
            painter.drawLine(x, _HEIGHT, x, y - 1)
            write(painter, QRect(x - 20, y, 40, LINE_PIXELS), CENTRE, signed(second - SPAN_S))
        write(painter, QRect(area.right() + 14, y, 58, LINE_PIXELS), LEFT, tr("Time (s)"))
