"""A confusion matrix: what each class was taken for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from amr_desktop.gui import theme

_ALIGN = Qt.AlignmentFlag
_NAME_PIXELS, _LINE, _MOST_HEIGHT = 130, 20, 44


class Matrix(QWidget):
    """Right answers are shaded blue and wrong ones red, by their share of the row."""

    def __init__(self, corner: str) -> None:
        super().__init__()
        self._corner = corner
        self.rows: Sequence[str] = ()
        self.columns: Sequence[str] = ()
        self.counts = np.zeros((0, 0), int)
        self._right: Sequence[int] = ()

    def present(
        self, rows: Sequence[str], columns: Sequence[str], counts: ArrayLike, right: Sequence[int]
    ) -> None:
        """`right` is each row's right column."""
        self.rows, self.columns, self._right = rows, columns, right
        self.counts = np.asarray(counts, int)
        self.setMinimumHeight(_LINE * (len(rows) + 1) + 4)
        lines = (
            f"{name}: " + ", ".join(f"{n} {to}" for n, to in zip(own, columns, strict=True) if n)
            for name, own in zip(rows, self.counts, strict=True)
        )
        self.setAccessibleDescription("; ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        width = min(120, (self.width() - _NAME_PIXELS) / len(self.columns))
        height = min(_MOST_HEIGHT, (self.height() - _LINE - 4) / len(self.rows))
        metrics = self.fontMetrics()
        numbered = max(map(metrics.horizontalAdvance, self.columns)) > width - 6
        with QPainter(self) as painter:

            def write(area: QRectF, text: str, colour: str, align: Qt.AlignmentFlag) -> None:
                painter.setPen(QColor(colour))
                short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
                painter.drawText(area, align | _ALIGN.AlignVCenter, short)

            write(QRectF(0, 0, _NAME_PIXELS, _LINE), self._corner, theme.MUTED, _ALIGN.AlignLeft)
            for place, name in enumerate(self.columns):
                area = QRectF(_NAME_PIXELS + place * width, 0, width, _LINE)
                write(area, str(place + 1) if numbered else name, theme.MUTED, _ALIGN.AlignHCenter)
            for line, (name, counts) in enumerate(zip(self.rows, self.counts, strict=True)):
                top = _LINE + 4 + line * height
                title = f"{line + 1}  {name}" if numbered else name
                write(QRectF(0, top, _NAME_PIXELS - 6, height), title, theme.INK, _ALIGN.AlignLeft)
                for place, count in enumerate(counts):
                    area = QRectF(_NAME_PIXELS + place * width, top, width - 2, height - 2)
                    strength = 0.15 + 0.85 * count / max(1, counts.sum())
                    shade = QColor(theme.ACCENT if place == self._right[line] else theme.FAIL)
                    shade.setAlphaF(strength)
                    painter.fillRect(area, shade if count else QColor(theme.PAPER))
                    ink = theme.SURFACE if strength > 0.7 else theme.INK if count else theme.FAINT
                    write(area, str(count), ink, _ALIGN.AlignHCenter)
