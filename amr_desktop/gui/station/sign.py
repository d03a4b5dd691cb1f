"""A symbol and a word, as large as there is room for."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.station.face import Face
from amr_desktop.gui.station.words import draw_symbol

_SYMBOL, _GAP = 1.05, 0.2  # in font sizes
_QUIET_SHARE = 0.6  # of the room, for any word that is not a result
_TURN = 360 * 16  # in Qt's angles


class Sign(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.face: Face | None = None
        self.progress = 0.0
        self._square = QRectF()
        self.setMinimumHeight(72)

    def show_face(self, face: Face) -> None:
        self.face = face
        self.setAccessibleName(face.word)
        self.update()

    def show_progress(self, progress: float) -> None:
        if progress != self.progress:
            self.progress = progress
            self.update(self._square.toAlignedRect().adjusted(-1, -1, 1, 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (face := self.face) is None:
            return
        ground, ink = face.colours
        font = theme.font(100)
        font.setWeight(QFont.Weight.Bold)
        width = _SYMBOL + _GAP + QFontMetricsF(font).horizontalAdvance(face.word) / 100
        room = self.width() * (0.97 if face.result else _QUIET_SHARE + len(face.word) / 40)
        size = max(12, int(min(min(room, self.width()) / width, self.height() / _SYMBOL)))
        font.setPixelSize(size)
        left, middle = (self.width() - width * size) / 2, self.height() / 2
        self._square = QRectF(left, middle - _SYMBOL * size / 2, _SYMBOL * size, _SYMBOL * size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if face.symbol:
                draw_symbol(painter, self._square, face.symbol, ink, ground)
            else:
                self._draw_ring(painter, ink)
            painter.setFont(font)
            painter.setPen(QColor(ink))
            baseline = middle + QFontMetricsF(font).capHeight() / 2
            painter.drawText(round(self._square.right() + _GAP * size), round(baseline), face.word)

    def _draw_ring(self, painter: QPainter, ink: str) -> None:
        edge = self._square.width() / 14
        ring = self._square.adjusted(edge, edge, -edge, -edge)
        for colour, share in ((theme.SURFACE, 1.0), (ink, self.progress)):
            painter.setPen(QPen(QColor(colour), 2 * edge, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, _TURN // 4, -round(share * _TURN))
