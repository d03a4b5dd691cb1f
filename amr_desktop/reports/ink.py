"""The colours and lettering of charts and documents."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

INK, MUTED, GRID, TINT = "#1c2430", "#566170", "#d3d8e0", "#e6edf7"
BLUE, ORANGE, PURPLE = "#2d5c9a", "#c96a00", "#7a2bc2"
GREEN, RED, AMBER = "#15803d", "#c81e1e", "#f5b301"


def font(pixels: int, *, bold: bool = False) -> QFont:
    result = QFont()
    result.setPixelSize(pixels)
    result.setBold(bold)
    result.setFeature(QFont.Tag("liga"), 0)  # or a search of the PDF would miss a serial with "fi"
    return result


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    align: Qt.AlignmentFlag,
    colour: str = MUTED,
    *,
    bold: bool = False,
) -> float:
    """One line of plain text, cut to fit. Returns its width."""
    painter.setFont(font(painter.font().pixelSize(), bold=bold))
    painter.setPen(QColor(colour))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text)
    return metrics.horizontalAdvance(text)
