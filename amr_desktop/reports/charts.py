"""The Pareto and control charts, painted alike on the screen and in a PDF. Units are pixels."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise
from math import ceil, floor, log10

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from amr_desktop.reports.control import ControlChart
from amr_desktop.reports.ink import BLUE, GRID, INK, MUTED, ORANGE, RED, TINT, write
from amr_desktop.reports.words import cause, count

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_CENTRE = Qt.AlignmentFlag.AlignHCenter
_LINE = 18  # the height of a line of text
_BAR = 20
_TIME_STYLES = ((timedelta(minutes=30), "%H:%M:%S"), (timedelta(days=30), "%d %b %H:%M"))


def paint_pareto(painter: QPainter, area: QRectF, causes: Counter[str]) -> None:
    """Bars for each cause's share, the largest first, and a line for the running total."""
    total = causes.total()
    if not total:
        write(painter, area, "None in this period.", _CENTRE)
        return
    room = max(2, int((area.height() - _LINE) // _BAR))
    bars = [(cause(code), n) for code, n in sorted(causes.items(), key=lambda c: (-c[1], c[0]))]
    if len(bars) > room:
        bars[room - 1 :] = [("All others", sum(n for _, n in bars[room - 1 :]))]
    plot = area.adjusted(128, 0, -104, 0)
    write(painter, QRectF(plot.right(), area.top(), 58, _LINE), "Count", _RIGHT)
    write(painter, QRectF(area.right() - 44, area.top(), 44, _LINE), "Sum", _RIGHT)
    for share, align in ((0, _LEFT), (100, _RIGHT)):
        write(painter, QRectF(plot.left(), area.top(), plot.width(), _LINE), f"{share} %", align)
    running, line = 0, []
    for place, (name, n) in enumerate(bars):
        top, running = area.top() + _LINE + place * _BAR, running + n
        painter.fillRect(QRectF(plot.left(), top + 3, plot.width(), _BAR - 6), QColor(TINT))
        painter.fillRect(
            QRectF(plot.left(), top + 3, plot.width() * n / total, _BAR - 6), QColor(BLUE)
        )
        write(painter, QRectF(area.left(), top, 124, _BAR), name, _LEFT, INK)
        write(painter, QRectF(plot.right() + 3, top, 55, _BAR), count(n), _RIGHT, INK)
        write(
            painter, QRectF(area.right() - 44, top, 44, _BAR), f"{100 * running // total} %", _RIGHT
        )
        line.append(QPointF(plot.left() + plot.width() * running / total, top + _BAR / 2))
    painter.setPen(QPen(QColor(INK), 1))
    painter.drawPolyline(QPolygonF(line))
    for point in line:
        _dot(painter, point, INK, 2.5)


def paint_control(painter: QPainter, area: QRectF, chart: ControlChart) -> None:
    if not chart.points:
        write(painter, area, "No test gave PASS or FAIL in this period.", _CENTRE)
        return
    frame = _Frame(area.adjusted(46, _LINE + 8, -8, -_LINE - 2), chart)
    _paint_key(painter, QRectF(area.left(), area.top(), area.width(), _LINE), chart)
    for limits in chart.limits:
        left, right = limits.points[0] - 0.5, limits.points[-1] + 0.5
        band = QRectF(frame.at(left, limits.high), frame.at(right, limits.low))
        painter.fillRect(band, QColor(TINT))
    frame.paint_axes(painter)
    for limits in chart.limits:
        frame.rule(painter, limits.centre, QPen(QColor(MUTED), 1), limits.points)
    if chart.pass_limit is not None:
        frame.rule(painter, chart.pass_limit, QPen(QColor(RED), 1.2, Qt.PenStyle.DashLine))
    painter.setPen(QPen(QColor(INK), 1, Qt.PenStyle.DotLine))
    for index, (before, point) in enumerate(pairwise(chart.points)):
        if before.model != point.model:
            painter.drawLine(frame.at(index + 0.5, frame.low), frame.at(index + 0.5, frame.high))
    good = {i: frame.at(i, p.passed) for i, p in enumerate(chart.points) if p.passed is not None}
    painter.setPen(QPen(QColor(BLUE), 0.7))
    painter.drawPolyline(QPolygonF(list(good.values())))
    signals = chart.signals
    for index, spot in good.items():
        _dot(painter, spot, *((ORANGE, 3.2) if index in signals else (BLUE, 1.7)))
    for index, point in enumerate(chart.points):
        if point.failed is not None:
            _cross(painter, frame.at(index, point.failed))


class _Frame:
    """The axes of a control chart. Points are evenly spaced, so nights leave no gaps."""

    def __init__(self, area: QRectF, chart: ControlChart) -> None:
        self.area, self.points = area, chart.points
        # Failed units may lie very far out. They stay at the edge, and leave the scale alone.
        values = [point.passed for point in chart.points if point.passed is not None]
        values = values or [point.failed for point in chart.points if point.failed is not None]
        values += [edge for limits in chart.limits for edge in (limits.low, limits.high)]
        low, high = min(values, default=0), max(values, default=0)
        if chart.pass_limit is None:
            margin = max(0.25 * (high - low), 0.2 if chart.limits else 2)
            self.low, self.high = low - margin, high + margin
        else:
            self.low, self.high = 0.0, max(1.3 * chart.pass_limit, high)

    def at(self, index: float, value: float) -> QPointF:
        share = min(max((value - self.low) / (self.high - self.low), 0), 1)
        x = self.area.left() + self.area.width() * (index + 0.5) / len(self.points)
        return QPointF(x, self.area.bottom() - self.area.height() * share)

    def rule(self, painter: QPainter, value: float, pen: QPen, over: range | None = None) -> None:
        over = over or range(len(self.points))
        painter.setPen(pen)
        painter.drawLine(self.at(over[0] - 0.5, value), self.at(over[-1] + 0.5, value))

    def paint_axes(self, painter: QPainter) -> None:
        area = self.area
        rough = (self.high - self.low) / max(5, area.height() // 26)
        step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** floor(log10(rough))) >= rough)
        for tick in range(ceil(self.low / step), floor(self.high / step) + 1):
            self.rule(painter, tick * step, QPen(QColor(GRID), 0.6))
            place = QRectF(area.left() - 46, self.at(0, tick * step).y() - _LINE / 2, 40, _LINE)
            write(painter, place, f"{tick * step:.{1 if step < 1 else 0}f}", _RIGHT)
        span = self.points[-1].time - self.points[0].time
        style = next((style for most, style in _TIME_STYLES if span < most), "%Y-%m-%d")
        every = ceil(len(self.points) / max(1, area.width() // 110))
        for index in range(every // 2, len(self.points), every):
            foot = self.at(index, self.low)
            painter.setPen(QPen(QColor(MUTED), 0.8))
            painter.drawLine(foot, foot + QPointF(0, 3))
            place = QRectF(min(foot.x() - 48, area.right() - 88), foot.y() + 2, 96, _LINE)
            write(painter, place, f"{self.points[index].time:{style}}", _CENTRE)
        self.rule(painter, self.low, QPen(QColor(MUTED), 0.8))


def _paint_key(painter: QPainter, area: QRectF, chart: ControlChart) -> None:
    size = chart.tests_per_point
    title = chart.quantity + (f" (means of {count(size)} tests)" if size > 1 else "")
    entries = {
        ("┊ New model", INK): len({point.model for point in chart.points}) > 1,
        ("- - Pass limit", RED): chart.pass_limit,
        ("● Beyond them", ORANGE): chart.signals,
        ("Shaded: control limits", MUTED): chart.limits,
        ("× Failed", RED): True,
        ("● Passed", BLUE): True,
    }
    for text, colour in (entry for entry, shown in entries.items() if shown):
        area.setRight(area.right() - write(painter, area, text, _RIGHT, colour) - 10)
    write(painter, area, title, _LEFT, INK, bold=True)


def _dot(painter: QPainter, spot: QPointF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(spot, radius, radius)


def _cross(painter: QPainter, spot: QPointF) -> None:
    painter.setPen(QPen(QColor(RED), 1.1))
    for arm in (QPointF(2.3, 2.3), QPointF(2.3, -2.3)):
        painter.drawLine(QLineF(spot - arm, spot + arm))
