"""What the quality engineer reads about one product in one period."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from amr_desktop.core.errors import AmrError, Progress
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.history.exports import Exports
from amr_desktop.gui.history.scope import WEEK, Scope
from amr_desktop.gui.page import Page
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import Card, Empty, column, panel, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.reports.charts import paint_control, paint_pareto
from amr_desktop.reports.period import Report, reports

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


class ReportsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.report: Report | None = None
        self.scope = scope = Scope(context, WEEK, one_product=True)
        self._exports = exports = Exports(context)
        self._view, self._empty, self._stack = ReportView(), Empty("", ""), QStackedWidget()
        self._stack.addWidget(Card("", self._empty))
        self._stack.addWidget(self._view)
        self._saves = panel(
            row(
                Button(
                    tr("CSV…"),
                    lambda: exports.save_results(scope.query()),
                    icon="export",
                    hint=tr("Save every result for Excel"),
                ),
                Button(
                    tr("PDF…"),
                    lambda: exports.save_report(scope.query()),
                    kind="primary",
                    icon="file",
                    key="Ctrl+P",
                    hint=tr("Save the report"),
                ),
            )
        )
        refresh = Button(tr("Refresh"), scope.refresh, key="F5")
        top = row((scope, 1), refresh, self._saves)
        self.setLayout(column(top, exports, scope.mark, (self._stack, 1), margin=theme.MARGIN))
        scope.changed.connect(self._read)

    def enter(self, argument: object) -> None:
        self._say(tr("Reading the history…"))
        self.scope.refresh()

    def _read(self) -> None:
        history, query = self.context.workstation.history, self.scope.query()

        def work(progress: Progress) -> list[Report]:
            return reports(history, query, progress)

        # The old figures must never stand under the new product's name.
        self._say(tr("Reading the history…"))
        self.context.tasks.start(work, self._show, self._failed, key=self)

    def _show(self, found: list[Report]) -> None:
        if not found:
            advice = tr(
                "Choose another product, period or source, or test units on the Station page."
            )
            self._say(tr("No results in this period"), advice)
            return
        self.report = found[0]
        self._view.show_report(self.report)
        self._stack.setCurrentWidget(self._view)
        self._saves.setEnabled(True)

    def _failed(self, error: AmrError) -> None:
        self._say(tr("The history could not be read"), str(error))

    def _say(self, title: str, advice: str = "") -> None:
        self.report = None
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._stack.setCurrentIndex(0)
        self._saves.setEnabled(False)
