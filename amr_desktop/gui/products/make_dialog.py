"""Making a product from a trained model."""

from collections.abc import Callable

from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.products.change_dialog import ChangeDialog
from amr_desktop.gui.products.form import ProductForm, given_reason, reason_field
from amr_desktop.gui.products.wording import cautions
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage import bundle
from amr_desktop.storage.product import Product


class MakeDialog(ChangeDialog):
    def __init__(self, context: Context, trained: Trained, number: int) -> None:
        fields, reason = ProductForm(), reason_field(tr("First release"))
        fields.add(tr("Why release it"), reason)
        caution = Label(role="problem", wrap=True)
        super().__init__(context, tr("Make a product"), tr("Release"), fields, caution)
        self.fields, self.reason, self._trained = fields, reason, trained
        judges = trained.model.inspector is not None
        fields.present(Product(number=number, name="-"), gives_verdicts=judges, has_reference=False)
        fields.name.clear()
        fields.name.setFocus()
        caution.say(" ".join(cautions(trained.model)))
        self.setMinimumWidth(600)

    def work(self) -> Callable[[], int]:
        product, reason = self.fields.product(), given_reason(self.reason)
        products, model, dataset = self.products, self._trained.model, self._trained.dataset

        def store() -> int:
            new = bundle.Bundle(product, model, bundle.typical_take(model, dataset), (), dataset)
            return bundle.install(products, new, reason).number

        return store
