"""The list of products, which always shows the one that the station is really testing."""

from collections.abc import Callable

from amr_desktop.core.origin import Origin
from amr_desktop.gui.context import Context
from amr_desktop.gui.products.wording import product_caption
from amr_desktop.gui.widgets.controls import Choice
from amr_desktop.gui.widgets.text import tr
from amr_desktop.station.status import Status
from amr_desktop.storage.product import Product
from amr_desktop.storage.products import DEMO


class ProductChoice(Choice[int]):
    def __init__(self, context: Context, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._context = context
        self._asked: tuple[int, bool] | None = None
        self._numbers: list[int] = []
        self.setAccessibleName(tr("Product"))
        self.setPlaceholderText(tr("Choose a product"))
        self.activated.connect(lambda place: choose(self._numbers[place]))

    def follow(self, status: Status) -> None:
        products = self._context.workstation.products
        demo = status.input is None or status.input.origin != Origin.MICROPHONE
        if (products.revision, demo) != self._asked:
            self._asked = products.revision, demo
            self._context.tasks.run(lambda: products.all() + [DEMO] * demo, self._list, key=self)
        if not self.view().isVisible():
            number = status.released.product.number if status.released else None
            self.setCurrentIndex(self._numbers.index(number) if number in self._numbers else -1)

    def _list(self, products: list[Product]) -> None:
        current = [product for product in products if not product.retired]
        self._numbers = [product.number for product in current]
        self.offer((product_caption(product), product.number) for product in current)
