"""Find a result by serial, date, product or verdict, and open it."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.history.detail import Detail
from amr_desktop.gui.history.exports import Exports
from amr_desktop.gui.history.results import PAGE, Found, Results, search
from amr_desktop.gui.history.scope import ALL_DATES, Scope
from amr_desktop.gui.page import Page
from amr_desktop.gui.widgets.controls import Button, Choice, shortcut
from amr_desktop.gui.widgets.layout import Card, Empty, column, panel, row
from amr_desktop.gui.widgets.text import ShortLabel, tr
from amr_desktop.reports import words
from amr_desktop.station.retests import MAX_SERIAL
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.history import NEWEST, Query

_TYPING_MS = 250


class HistoryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._starts = [NEWEST]  # the cycle before which each page so far begins
        self._found = Found(Query(), [], False)
        self._open_cycle: int | None = None
        self._latest = context.workstation.station.status.result
        self.serial = QLineEdit(maxLength=MAX_SERIAL, clearButtonEnabled=True)
        self.serial.setPlaceholderText(tr("Scan or type a serial number"))
        self.serial.setProperty("takes_scans", True)  # here a scan searches, and starts no test
        self.serial.setAccessibleName(tr("Serial number"))
        self.verdict: Choice[Verdict | None] = Choice(
            [(tr("Any verdict"), None), *((tr(words.word(each)), each) for each in Verdict)]
        )
        self.verdict.setAccessibleName(tr("Verdict"))
        self.verdict.setFixedWidth(140)
        self.scope = Scope(context, ALL_DATES, one_product=False)
        self._exports = Exports(context)
        self.table, self.detail = Results(), Detail(context, self._exports)
        self._summary = ShortLabel(role="muted")
        self._newer = Button(tr("Newer"), lambda: self._turn(self._starts[:-1]), icon="back")
        self._older = Button(tr("Older"), self._go_older, icon="next")
        self._clear = Button(tr("Show all results"), self._show_all)
        self._empty, self._stack = Empty("", "", self._clear), QStackedWidget()
        self._lay_out()

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._search)
        self.serial.textEdited.connect(lambda: self._typing.start())
        self.serial.returnPressed.connect(self._scanned)
        self.verdict.activated.connect(self._search)
        self.scope.changed.connect(self._search)
        self.table.chosen_changed.connect(self._open)
        self.detail.decided.connect(self._read)
        shortcut(self, "Ctrl+F", self._select_serial)
        context.while_visible(self, self._follow)

    def _lay_out(self) -> None:
        save = Button(
            tr("CSV…"),
            lambda: self._exports.save_results(self._found.query),
            icon="export",
            hint=tr("Save all that was found for Excel"),
        )
        foot = row((self._summary, 1), self._newer, self._older, save)
        listed, opened = Card("", (self.table, 1), foot), Card("", self.detail)
        opened.setFixedWidth(560)
        self._stack.addWidget(Card("", self._empty))
        self._stack.addWidget(panel(row((listed, 1), opened, gap=theme.GAP)))
        top = row((self.serial, 2), self.verdict, (self.scope, 5))
        parts = top, self._exports, self.scope.mark, (self._stack, 1)
        self.setLayout(column(*parts, margin=theme.MARGIN))
        self._clear.hide()

    def enter(self, argument: object) -> None:
        """Given an attempt, it shows that one among the unit's others."""
        if isinstance(argument, Attempt):
            self.scope.widen(argument.input.origin)
            self.verdict.choose(None)
            self.serial.setText(argument.serial)
            self._open_cycle = argument.cycle
        self._select_serial()
        self.scope.refresh()

    def _select_serial(self) -> None:
        self.serial.setFocus()
        self.serial.selectAll()

    def _scanned(self) -> None:
        self._open_cycle = None
        self._select_serial()  # so that the next scan takes its place
        self._search()

    def _show_all(self) -> None:
        self.scope.widen(self.scope.source.value)
        self.verdict.choose(None)
        self.serial.clear()
        self._scanned()

    def _search(self) -> None:
        self._typing.stop()
        self._turn([NEWEST])

    def _go_older(self) -> None:
        self._turn([*self._starts, self._found.attempts[-1].cycle])

    def _turn(self, starts: list[int]) -> None:
        self._starts = starts
        self._newer.setEnabled(False)
        self._older.setEnabled(False)
        self.table.scrollToTop()
        self._read()

    def _follow(self) -> None:
        """New results join the list, unless someone is reading further down."""
        result = self.context.workstation.station.status.result
        at_top = len(self._starts) == 1 and not self.table.verticalScrollBar().value()
        if result not in (None, self._latest) and at_top:
            self._latest = result
            self._read()

    def _read(self) -> None:
        history, before = self.context.workstation.history, self._starts[-1]
        serial = self.serial.text().strip() or None
        query = replace(self.scope.query(), serial=serial, verdict=self.verdict.value)
        self.context.tasks.run(lambda: search(history, query, before), self._show, key=self)

    def _show(self, found: Found) -> None:
        self._found, attempts, wanted = found, found.attempts, self._open_cycle
        self.table.fill(attempts)
        self._stack.setCurrentIndex(bool(attempts))
        if not attempts:
            self._say_none(found.query)
            return
        self.table.choose(next((each for each in attempts if each.cycle == wanted), attempts[0]))
        self._open()
        self._newer.setEnabled(len(self._starts) > 1)
        self._older.setEnabled(found.more)
        skipped = PAGE * (len(self._starts) - 1)
        text = tr("Results {first} to {last}")
        if found.query.serial_start:
            text = tr("No such serial. These begin with it.")
        self._summary.setText(text.format(first=skipped + 1, last=skipped + len(attempts)))

    def _say_none(self, query: Query) -> None:
        narrowed = query != Query(origin=query.origin)
        if narrowed:
            advice = tr("Check the serial, verdict, product, period and source.")
            self._empty.say(tr("No result fits"), advice)
        else:
            advice = tr("Test a unit on the Station page, or choose another source.")
            self._empty.say(tr("No results yet"), advice)
        self._clear.setVisible(narrowed)

    def _open(self) -> None:
        for attempt in self.table.chosen:
            self._open_cycle = attempt.cycle
            self.detail.show_attempt(attempt)
