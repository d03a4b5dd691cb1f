"""The level meter, with its clipping mark."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.pane import CENTRE, LEFT, LINE_PIXELS, Pane, signed, write
from amr_desktop.gui.widgets.text import tr

_LOWEST_DB = -90
_BAR, _MARK, _FIGURE = 18, 44, 72


class LevelMeter(Pane):
    def __init__(self, context: Context) -> None:
        super().__init__(context, tr("Level"))
        self.setFixedHeight(_BAR + LINE_PIXELS + 4)
        self.setMinimumWidth(240)
        self._drawn = (_LOWEST_DB, _LOWEST_DB, False)

    def advance(self) -> None:
        now = self.snapshot
        level_db, peak_db = (
            round(min(0, max(_LOWEST_DB, db))) for db in (now.level_db, now.peak_db)
        )
        if (level_db, peak_db, now.clipping) != self._drawn:
            self._drawn = (level_db, peak_db, now.clipping)
            self.update(0, 0, self.width(), _BAR)

    def draw(self, painter: QPainter, dirty: QRect) -> None:
        level_db, peak_db, clipping = self._drawn
        bar = QRect(_FIGURE, 0, self.width() - _FIGURE - _MARK - 6, _BAR)

        def x_of(db: float) -> int:
            return round((bar.width() - 2) * (1 - db / _LOWEST_DB))

        figure = f"{signed(level_db)} dBFS" if level_db > _LOWEST_DB else tr("No signal")
        write(painter, QRect(0, 0, _FIGURE, _BAR), LEFT, figure)
        if dirty.bottom() >= _BAR:
            for db in range(0, _LOWEST_DB, -20 if bar.width() > 180 else -30):
                x = bar.left() + x_of(db)
                painter.drawLine(x, _BAR, x, _BAR + 3)
                write(painter, QRect(x - 20, _BAR + 4, 40, LINE_PIXELS), CENTRE, signed(db))
        painter.fillRect(bar, QColor(theme.LINE))
        painter.fillRect(bar.left(), 0, x_of(level_db), _BAR, QColor(theme.ACCENT))
        painter.fillRect(bar.left() + x_of(peak_db), 0, 2, _BAR, QColor(theme.INK))
        mark = QRect(self.width() - _MARK, 0, _MARK, _BAR)
        painter.fillRect(mark, QColor(theme.FAIL if clipping else theme.PAPER))
        painter.setPen(QColor(theme.SURFACE if clipping else theme.FAINT))
        write(painter, mark, CENTRE, tr("CLIP"))
