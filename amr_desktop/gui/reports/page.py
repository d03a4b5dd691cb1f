"""What the quality engineer reads about one product in one period."""

from PySide6.QtWidgets import QStackedWidget

from amr_desktop.core.errors import AmrError, Progress
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.history.exports import Exports
from amr_desktop.gui.history.scope import WEEK, Scope
from amr_desktop.gui.page import Page
from amr_desktop.gui.reports.report_view import ReportView
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import Card, Empty, column, panel, row
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports.period import Report, reports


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
        self._empty.say(title, advice)
        self._stack.setCurrentIndex(0)
        self._saves.setEnabled(False)
