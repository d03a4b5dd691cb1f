"""The product, period and source that the History and Reports pages are about."""

from datetime import datetime

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from amr_desktop.core.origin import Origin
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.products.wording import product_caption
from amr_desktop.gui.widgets.controls import Choice
from amr_desktop.gui.widgets.layout import row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.reports.words import NOT_PRODUCTION
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Product
from amr_desktop.storage.products import DEMO

Days = tuple[int, int]  # the first and the last, in days before today
WEEK: Days = (6, 0)
ALL_DATES: Days = (-1, -1)
CHOSEN: Days = (-2, -2)


class Scope(QWidget):
    """It follows the station's source and product until the user picks others.

    Its `mark` says when the results are not production's. The page finds a place for it.
    """

    changed = Signal()

    def __init__(self, context: Context, days: Days, *, one_product: bool) -> None:
        super().__init__()
        self._context, self._one_product = context, one_product
        self._products: list[Product] = []
        self._following = True
        self.product: Choice[int | None] = Choice()
        self.period = Choice(
            [
                *((tr("Today"), (0, 0)), (tr("Yesterday"), (1, 1)), (tr("Last 7 days"), WEEK)),
                *((tr("Last 30 days"), (29, 0)), (tr("All dates"), ALL_DATES)),
                (tr("From … to …"), CHOSEN),
            ]
        )
        self.period.choose(days)
        today = QDate.currentDate()
        self.first, self.last = (
            _day(tr("First day"), today.addDays(-6)),
            _day(tr("Last day"), today),
        )
        self.source = Choice(
            [
                (tr("Microphone"), Origin.MICROPHONE),
                (tr("Demo line"), Origin.DEMO),
                (tr("File"), Origin.FILE),
            ]
        )
        self.mark = Label(role="mark")
        self.mark.setFixedHeight(2 * theme.MARGIN)
        names = tr("Product"), tr("Period"), tr("Source")
        for name, choice in zip(names, (self.product, self.period, self.source), strict=True):
            assert isinstance(choice, Choice)
            choice.setAccessibleName(name)
            choice.activated.connect(self._picked)
        # A period cannot end before it begins: the other end gives way.
        self.first.dateChanged.connect(lambda day: self.last.setDate(max(day, self.last.date())))
        self.last.dateChanged.connect(lambda day: self.first.setDate(min(day, self.first.date())))
        for day in (self.first, self.last):
            day.dateChanged.connect(self.changed)
        self.period.setFixedWidth(150)
        self.source.setFixedWidth(140)
        self.setLayout(row((self.product, 1), self.period, self.first, self.last, self.source))
        self._arrange()

    def query(self) -> Query:
        days, today = self.period.value, QDate.currentDate()
        first, last = (today.addDays(-back) for back in days)
        if days == CHOSEN:
            first, last = self.first.date(), self.last.date()
        return Query(
            origin=self.source.value,
            product=self.product.value,
            since=None if days == ALL_DATES else _midnight(first),
            until=None if days == ALL_DATES else _midnight(last.addDays(1)),
        )

    def refresh(self) -> None:
        """Look at the station's products again, and then say that the scope has changed."""
        self._context.tasks.run(self._context.workstation.products.all, self._offer, key=self)

    def widen(self, origin: Origin) -> None:
        """To every result of this source."""
        self._following = False
        self.source.choose(origin)
        self.product.choose(None)
        self.period.choose(ALL_DATES)
        self._arrange()

    def _offer(self, products: list[Product]) -> None:
        self._products = products
        status = self._context.workstation.station.status
        if self._following and status.input:
            self.source.choose(status.input.origin)
        self._arrange()
        if self._following and self._one_product and status.released:
            self.product.choose(status.released.product.number)
        self.changed.emit()

    def _picked(self) -> None:
        self._following &= self.sender() is self.period
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        origin = self.source.value
        products = self._products if origin == Origin.MICROPHONE else [DEMO, *self._products]
        options: list[tuple[str, int | None]] = [(product_caption(p), p.number) for p in products]
        if not (self._one_product and options):
            options.insert(0, (tr("All products"), None))
        self.product.offer(options)
        for day in (self.first, self.last):
            day.setVisible(self.period.value == CHOSEN)
        self.mark.setText(tr(NOT_PRODUCTION.get(origin, "")))
        if self.mark.parent():  # shown sooner, it would be a window of its own
            self.mark.setVisible(origin != Origin.MICROPHONE)


def _day(name: str, day: QDate) -> QDateEdit:
    field = QDateEdit(day)
    field.setAccessibleName(name)
    field.setCalendarPopup(True)
    field.setDisplayFormat("yyyy-MM-dd")
    field.setDateRange(QDate(2000, 1, 1), QDate(2999, 12, 31))
    field.setKeyboardTracking(False)
    field.setFixedWidth(140)
    return field


def _midnight(day: QDate) -> datetime:
    return datetime(day.year(), day.month(), day.day()).astimezone()
