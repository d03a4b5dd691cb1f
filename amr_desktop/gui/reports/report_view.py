"""A report's figures and charts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.widgets.layout import Card, column, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.reports.charts import paint_control, paint_pareto
from amr_desktop.reports.period import Report

_FIGURES = 5


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._paint: Callable[[QPainter, QRectF], object] = lambda painter, area: None
        self.setAccessibleName(name)
        self.setMinimumHeight(84)

    def draw(self, paint: Callable[[QPainter, QRectF], object]) -> None:
        self._paint = paint
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            self._paint(painter, QRectF(self.rect()))


class ReportView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tiles = [
            (ShortLabel(role="muted"), Label(role="figure"), ShortLabel(role="small"))
            for _ in range(_FIGURES)
        ]
        self._warning = Label(wrap=True)
        self._warning.setStyleSheet(
            f"background: {theme.RETEST}; font-weight: 600; border-radius: 6px; padding: 6px 14px"
        )
        failed, unheard = tr("Why units failed"), tr("Why tests were RETESTs")
        self._failures, self._retests = Chart(failed), Chart(unheard)
        self._score, self._level = Chart(tr("Score over time")), Chart(tr("Level over time"))
        tiles = Card("", row(*((column(*tile, gap=0), 1) for tile in self._tiles)))
        causes = column(
            (Card(failed, (self._failures, 1)), 1), (Card(unheard, (self._retests, 1)), 1)
        )
        trends = column((Card("", self._score), 1), (Card("", self._level), 1))
        charts = row((causes, 1), (trends, 2), gap=theme.GAP)
        self.setLayout(column(self._warning, tiles, (charts, 1)))

    def show_report(self, report: Report) -> None:
        for (name, value, detail), figure in zip(self._tiles, report.figures, strict=True):
            name.setText(tr(figure.name))
            value.setText(figure.value)
            detail.setText(figure.detail)
        self._warning.say(report.warning)
        self._failures.draw(partial(paint_pareto, causes=report.tally.failures))
        self._retests.draw(partial(paint_pareto, causes=report.tally.retests))
        self._score.draw(partial(paint_control, chart=report.score))
        self._level.draw(partial(paint_control, chart=report.level))
