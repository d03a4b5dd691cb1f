"""Releasing a model that was trained elsewhere, as a product's next version."""

from collections.abc import Callable

from amr_desktop.core.model import Model
from amr_desktop.gui.context import Context
from amr_desktop.gui.products.change_dialog import ChangeDialog
from amr_desktop.gui.products.form import given_reason, reason_field
from amr_desktop.gui.products.replay_panel import ReplayPanel
from amr_desktop.gui.products.wording import cautions
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage import bundle
from amr_desktop.storage.product import Product


class ReleaseDialog(ChangeDialog):
    def __init__(self, context: Context, product: Product, model: Model) -> None:
        replay, reason = ReplayPanel(context), reason_field()
        caution = Label(role="problem", wrap=True)
        items = (caution, (replay, 1), form((tr("Why release it"), reason)))
        super().__init__(context, tr("Release a new version"), tr("Release"), *items)
        self.replay, self.reason, self._number, self._model = replay, reason, product.number, model
        caution.say(" ".join(cautions(model)))
        replay.task.busy_changed.connect(self.ok.setDisabled)
        replay.start(product, model)
        reason.setFocus()
        self.resize(960, 600)

    def work(self) -> Callable[[], int]:
        products, number, model = self.products, self._number, self._model
        reason = given_reason(self.reason)

        def store() -> int:
            bundle.release(products, number, model, reason)
            return number

        return store
