"""Making a product from a model, editing it, releasing a model file, and exporting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.products.form import ProductForm, given_reason, reason_field
from amr_desktop.gui.products.replay_panel import ReplayPanel
from amr_desktop.gui.products.wording import cautions
from amr_desktop.gui.widgets.dialogs import Dialog, ask_save
from amr_desktop.gui.widgets.layout import Item, form
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.station.importing import renumber
from amr_desktop.storage import bundle
from amr_desktop.storage.files import name_for
from amr_desktop.storage.product import Product
from amr_desktop.storage.product_archive import SUFFIX


class ChangeDialog(Dialog):
    """It stays open, with the reason, if the engineer's change is refused."""

    stored = Signal(int)  # the product's number

    def __init__(self, context: Context, title: str, verb: str, *items: Item) -> None:
        super().__init__(context.window, title, verb, *items)
        self.context, self.products = context, context.workstation.products
        self._storing = False

    def change(self) -> Callable[[], int]:
        """Read the fields, and give the work that stores them."""
        raise NotImplementedError

    def submit(self) -> None:
        try:
            work = self.change()
        except AmrError as error:
            self.refuse(error)
            return

        def begin() -> None:
            self._storing = True
            self.ok.setEnabled(False)
            self.context.tasks.run(work, self._stored, self.refuse)

        self.context.as_engineer(begin)

    def refuse(self, problem: object) -> None:
        self._storing = False
        super().refuse(problem)

    def reject(self) -> None:
        if not self._storing:  # by then it is too late to cancel
            super().reject()

    def _stored(self, number: int) -> None:
        self.accept()
        self.stored.emit(number)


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

    def change(self) -> Callable[[], int]:
        product, reason = self.fields.product(), given_reason(self.reason)
        products, model, dataset = self.products, self._trained.model, self._trained.dataset

        def work() -> int:
            new = bundle.Bundle(product, model, bundle.typical_take(model, dataset), (), dataset)
            return bundle.install(products, new, reason).number

        return work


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

    def change(self) -> Callable[[], int]:
        workstation, old, new = self.context.workstation, self._old, self.fields.product()

        def work() -> int:
            if new.number != old.number:
                return renumber(workstation, new, old.number).number
            if new != old:
                workstation.products.update(new)
            return new.number

        return work

    def _explain(self) -> None:
        text = tr(
            "Results never change, so the earlier ones and the earlier versions stay under number "
            "{old}, which is retired. The product goes on under the new number."
        )
        moved = round(self.fields.number.value()) != self._old.number
        self._note.say(text.format(old=self._old.number) if moved else "")


class ReleaseDialog(ChangeDialog):
    """A model that was trained elsewhere, as a product's next version."""

    def __init__(self, context: Context, product: Product, model: Model) -> None:
        replay, reason, caution = ReplayPanel(context), reason_field(), Label(wrap=True)
        items = (caution, (replay, 1), form((tr("Why release it"), reason)))
        super().__init__(context, tr("Release a new version"), tr("Release"), *items)
        self.replay, self.reason, self._number, self._model = replay, reason, product.number, model
        caution.say(" ".join(cautions(model)))
        replay.task.busy_changed.connect(self.ok.setDisabled)
        replay.start(product, model)
        reason.setFocus()
        self.resize(960, 600)

    def change(self) -> Callable[[], int]:
        products, number, model = self.products, self._number, self._model
        reason = given_reason(self.reason)

        def work() -> int:
            bundle.release(products, number, model, reason)
            return number

        return work


def ask_export(
    context: Context, product: Product, takes: int, then: Callable[[Path, bool], object]
) -> None:
    about = tr(
        "One file holds the released model, the settings, the good take and the reference takes. "
        "It holds no results, PIN or password."
    )
    text = tr("With its recordings ({count}), so that it can be retrained there")
    recordings = QCheckBox(text.format(count=takes))
    recordings.setChecked(takes > 0)
    recordings.setEnabled(takes > 0)
    title = tr("Export the product")
    dialog = Dialog(context.window, title, tr("Export…"), Label(about, wrap=True), recordings)

    def ask_where() -> None:
        wanted, name = recordings.isChecked(), name_for(product.name[:40]) + SUFFIX
        ask_save(context.window, title, product_kinds(), name, lambda path: then(path, wanted))

    dialog.accepted.connect(ask_where)
    dialog.open()


def product_kinds() -> str:
    return f"{tr('Products')} (*{SUFFIX} *{SUFFIX.upper()});;{tr('All files')} (*)"
