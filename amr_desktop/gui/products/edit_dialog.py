"""Changing a product's settings."""

from collections.abc import Callable

from amr_desktop.core.model import Model
from amr_desktop.gui.context import Context
from amr_desktop.gui.products.change_dialog import ChangeDialog
from amr_desktop.gui.products.form import ProductForm
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.station.importing import renumber
from amr_desktop.storage.product import Product


class EditDialog(ChangeDialog):
    def __init__(self, context: Context, product: Product, model: Model | None) -> None:
        fields, note = ProductForm(), Label(role="muted", wrap=True)
        super().__init__(context, tr("Edit the product"), tr("Save"), fields, note)
        self.fields, self._old, self._note = fields, product, note
        judges = model is None or model.inspector is not None
        fields.present(product, gives_verdicts=judges, has_reference=bool(product.reference_takes))
        fields.changed.connect(self._explain)
        self._explain()
        self.setMinimumWidth(600)

    def work(self) -> Callable[[], int]:
        workstation, old, new = self.context.workstation, self._old, self.fields.product()

        def store() -> int:
            if new.number != old.number:
                return renumber(workstation, new, old.number).number
            if new != old:
                workstation.products.update(new)
            return new.number

        return store

    def _explain(self) -> None:
        text = tr(
            "Results never change, so the earlier ones and the earlier versions stay under number "
            "{old}, which is retired. The product goes on under the new number."
        )
        moved = round(self.fields.number.value()) != self._old.number
        self._note.say(text.format(old=self._old.number) if moved else "")
