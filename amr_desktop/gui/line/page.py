"""The commissioning engineer's page."""

from PySide6.QtCore import QTimer

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.line.settings_form import SettingsForm
from amr_desktop.gui.line.signal_panel import SignalPanel
from amr_desktop.gui.line.watch import install
from amr_desktop.gui.page import Page
from amr_desktop.gui.products.wording import product_caption
from amr_desktop.gui.widgets.controls import Button, Choice
from amr_desktop.gui.widgets.layout import STRETCH, Card, column, row, scrolling
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.product import Product
from amr_desktop.storage.products import DEMO

_COUNT_MS = 1000


class LinePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.watch = install(context)
        self.line = self.watch.line
        self.settings = SettingsForm(context, self.watch)
        self.signals = SignalPanel(context, self.line)
        self.broker = Label(wrap=True)
        self.broker.setMinimumWidth(1)  # a long topic must not widen the page
        self.product = Choice[int | None]()
        self.product.setAccessibleName(tr("Product"))
        self.product.activated.connect(self._choose_product)
        self.commission = Button(tr("Start commissioning"), self._commission)
        self._waiting: int | None = None
        self._counting = False

        advice = tr("Commissioning mode lets the demo line through, until the station closes.")
        commissioning = Card(
            "", Label(advice, "muted", wrap=True), row((self.product, 1), self.commission)
        )
        left = scrolling(column(self.settings, commissioning, STRETCH))
        right = scrolling(column((self.signals, 1), Card(tr("Broker"), self.broker)))
        self.setLayout(row((left, 5), (right, 6), gap=theme.GAP, margin=theme.MARGIN))
        context.while_visible(self, self._refresh)
        timer = QTimer(self, interval=_COUNT_MS)
        timer.timeout.connect(self._count)
        timer.start()

    def enter(self, argument: object) -> None:
        self.context.tasks.run(self.context.workstation.products.all, self._offer)

    def _offer(self, products: list[Product]) -> None:
        named = [(product_caption(p), p.number) for p in (*products, DEMO) if not p.retired]
        self.product.offer([(tr("Change the product…"), None), *named])

    def _choose_product(self) -> None:
        number, context = self.product.value, self.context
        self.product.choose(None)
        if number is not None:
            context.as_engineer(lambda: context.tasks.run(lambda: self.line.choose_product(number)))

    def _commission(self) -> None:
        self.context.as_engineer(lambda: self.watch.commission(True))

    def _count(self) -> None:
        if self.isVisible() and not self._counting and (publisher := self.line.publisher):
            self._counting = True
            self.context.tasks.run(publisher.outbox.waiting, self._counted, self._counted)

    def _counted(self, count: object) -> None:
        self._counting, self._waiting = False, count if isinstance(count, int) else None

    def _refresh(self) -> None:
        self.commission.setEnabled(not self.line.condition.commissioning)
        if (publisher := self.line.publisher) is None:
            self.broker.setText(tr("No results are sent. Switch MQTT on, and apply."))
            return
        text = tr("Connected to {place}.") if publisher.connected else tr("Trying {place}…")
        if self._waiting is not None:
            text += " " + tr("Results waiting: {count}.")
        text += "\n" + tr("Topics: {root}/#")
        self.broker.setText(
            text.format(
                place=publisher.broker.place, count=self._waiting, root=publisher.sender.root
            )
        )
