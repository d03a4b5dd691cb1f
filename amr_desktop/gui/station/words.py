"""A result's word and symbol. Colour alone never carries a verdict."""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui import theme
from amr_desktop.gui.icons import untinted
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports.words import word
from amr_desktop.storage.attempt import Attempt

Symbol = tuple[tuple[tuple[float, float], ...], ...]
"""Strokes on a square of 24."""

TICK: Symbol = (((6.8, 12.6), (10.6, 16.3), (17.3, 8.3)),)
CROSS: Symbol = (((7.8, 7.8), (16.2, 16.2)), ((16.2, 7.8), (7.8, 16.2)))
_BEND = tuple(
    (13.3 + 4 * sin(step * pi / 12), 13.2 - 4 * cos(step * pi / 12)) for step in range(13)
)
AGAIN: Symbol = (((10, 6), (6.8, 9.2), (10, 12.4)), ((7, 9.2), *_BEND, (11, 17.2)))
ALERT: Symbol = (((12, 6.5), (12, 13)), ((12, 17.3), (12, 17.4)))
BAR: Symbol = (((6.5, 12), (17.5, 12)),)
LEVEL: Symbol = (((7.5, 9.5), (16.5, 9.5)), ((7.5, 14.5), (16.5, 14.5)))
NEXT: Symbol = (((10.2, 7), (15.2, 12), (10.2, 17)),)
SYMBOLS = {Verdict.PASS: TICK, Verdict.FAIL: CROSS, Verdict.INVALID: AGAIN}
_ICON_PIXELS = 96


def verdict_word(attempt: Attempt) -> str:
    if attempt.set_aside and not attempt.overrule:
        return tr("SET ASIDE")
    return tr(word(attempt.outcome))


def verdict_icon(verdict: Verdict) -> QIcon:
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        draw_symbol(
            painter, QRectF(picture.rect()), SYMBOLS[verdict], *theme.VERDICT_COLOURS[verdict]
        )
    return untinted(picture)


def draw_symbol(painter: QPainter, square: QRectF, symbol: Symbol, disc: str, ink: str) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width() / 24, square.width() / 24)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(disc))
    painter.drawEllipse(0, 0, 24, 24)
    ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(QColor(ink), 2.6, Qt.PenStyle.SolidLine, *ends))
    for stroke in symbol:
        painter.drawPolyline(QPolygonF([QPointF(*point) for point in stroke]))
    painter.restore()
