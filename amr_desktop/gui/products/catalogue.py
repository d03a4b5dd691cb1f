"""The list of products, and the ways to make, bring and send one."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui import theme
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.products.details import Details
from amr_desktop.gui.products.export_dialog import ask_export, product_kinds
from amr_desktop.gui.products.facts import Facts, facts_of
from amr_desktop.gui.products.make_dialog import MakeDialog
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_file, confirm, model_kinds
from amr_desktop.gui.widgets.layout import Card, Empty, column, row
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import ShortLabel, tr
from amr_desktop.station.importing import Imported, import_product
from amr_desktop.storage.draft import DraftFolder
from amr_desktop.storage.model_file import load_model
from amr_desktop.storage.product import Product
from amr_desktop.storage.product_archive import export_product


def _cells(product: Product) -> list[Cell]:
    state = tr("retired") if product.retired else tr("simulated") if product.simulated else ""
    return [str(product.number), product.name, state]


class Catalogue(QWidget):
    wanted_wizard = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workstation = context, context.workstation
        self._draft = DraftFolder.of(context.workstation.folder)
        self.table = Table[Product]([tr("No."), tr("Product"), ""], _cells, wide=1)
        self.table.setAccessibleName(tr("Products"))
        self.details, self.task = Details(context), TaskBar(context)
        wizard = self.wanted_wizard.emit
        self._new = Button(tr("New product"), wizard, icon="add", key="Ctrl+N")
        others = row(
            Button(tr("From a model…"), self._ask_model, icon="file"),
            Button(tr("Import…"), self._ask_archive, icon="import"),
        )
        listing = Card("", (self.table, 1), self.task, self._new, others)
        listing.setFixedWidth(380)

        advice = tr(
            "A product is what the station tests. You record some good units, and the program "
            "learns their sound. It takes about ten minutes, and works on the demo line too."
        )
        self._first = Button(tr("New product"), wizard, kind="primary", icon="add")
        self._views = QStackedWidget()
        self._views.addWidget(Card("", Empty(tr("No products yet"), advice, self._first)))
        self._views.addWidget(self.details)

        self._unfinished = ShortLabel()
        go_on = Button(tr("Go on"), wizard, kind="primary", icon="next")
        discard = Button(tr("Discard…"), self._ask_discard, icon="delete")
        self._resume = Card("", row((self._unfinished, 1), discard, go_on))
        self._resume.body.setContentsMargins(theme.GAP, 6, 6, 6)
        self._resume.hide()
        main = row(listing, (self._views, 1), gap=theme.GAP)
        self.setLayout(column(self._resume, (main, 1), margin=theme.MARGIN))
        self.table.chosen_changed.connect(self._show_chosen)
        self.task.busy_changed.connect(lambda: self.refresh())  # Cancel may come too late
        self.details.changed.connect(self.refresh)
        self.details.wanted_export.connect(self._ask_export)

    def refresh(self, number: int | None = None) -> None:
        """Read everything again, and show this product or the one that was shown."""
        chosen = [product.number for product in self.table.chosen]
        wanted = number or next(iter(chosen), self._workstation.settings.product)

        def read() -> tuple[list[Product], str]:
            try:
                draft = self._draft.load()
            except AmrError as error:
                text = tr("Go on with the setup's recordings. Its settings are lost: {error}")
                return self._workstation.products.all(), text.format(error=error)
            text = tr('The setup of "{name}" is not finished. Nothing of it was lost.')
            unfinished = text.format(name=draft.product.name) if draft else ""
            return self._workstation.products.all(), unfinished

        def show(found: tuple[list[Product], str]) -> None:
            products, unfinished = found
            self._unfinished.setText(unfinished)
            self._resume.setVisible(bool(unfinished))
            self._new.setEnabled(not unfinished)
            self._first.setVisible(not unfinished)
            self.table.blockSignals(True)
            self.table.fill(sorted(products, key=lambda product: product.retired))
            if products:
                self.table.choose(max(self.table.values, key=lambda each: each.number == wanted))
            self.table.blockSignals(False)
            self._show_chosen()

        self._context.tasks.run(read, show, key=self)

    def make_from(self, trained: Trained) -> None:
        def ask(number: int) -> None:
            dialog = MakeDialog(self._context, trained, number)
            dialog.stored.connect(self.refresh)
            dialog.open()

        next_number = self._workstation.products.next_number
        self._context.as_engineer(lambda: self._context.tasks.run(next_number, ask))

    def _show_chosen(self) -> None:
        if self.table.chosen:
            number = self.table.chosen[0].number
            self.details.setEnabled(False)  # its buttons are still the last product's
            self._context.tasks.run(
                lambda: facts_of(self._workstation, number), self._present, key=self.details
            )

    def _present(self, facts: Facts) -> None:
        self.details.setEnabled(True)
        self.details.present(facts)
        self._views.setCurrentWidget(self.details)

    def _ask_discard(self) -> None:
        context = self._context

        def work() -> None:
            context.workstation.access.require()
            self._draft.discard()
            context.workstation.access.audit("unfinished setup discarded", "")

        def discard() -> None:
            context.tasks.run(work, lambda _: self.refresh())

        text = tr("The recordings that were made for it are deleted. This cannot be undone.")
        title = tr("Discard the unfinished setup?")
        context.as_engineer(lambda: confirm(self, title, text, tr("Discard"), discard))

    def _ask_model(self) -> None:
        def read(path: Path) -> None:
            self._context.tasks.run(lambda: Trained(load_model(path), path), self.make_from)

        ask_file(self, tr("Make a product from a model"), model_kinds(), read)

    def _ask_archive(self) -> None:
        def bring(path: Path) -> None:
            self._context.banners.clear("problem")
            self.task.start(
                tr("Importing…"),
                lambda progress: import_product(self._workstation, path, progress),
                self._imported,
            )

        title = tr("Import a product")
        self._context.as_engineer(lambda: ask_file(self, title, product_kinds(), bring))

    def _imported(self, result: Imported) -> None:
        product = result.product
        told = [tr('"{name}" is imported, as number {number}.')]
        if product.number != result.old_number:
            told.append(tr("Its own number, {old}, is taken here."))
        if product.reference_takes:
            told.append(tr("Test its reference unit on the Station page before any other unit."))
        elif result.gives_verdicts:
            told.append(tr("It has no reference unit, so an engineer must release the check."))
        text = " ".join(told).format(
            name=product.name, number=product.number, old=result.old_number
        )
        self._context.banners.post("product", text, Severity.INFO)
        self.refresh(product.number)

    def _ask_export(self) -> None:
        context, workstation, facts = self._context, self._workstation, self.details.facts

        def send(path: Path, recordings: bool) -> None:
            where = (workstation.products, workstation.folder, facts.product.number, path)
            self.task.start(
                tr("Exporting…"),
                lambda progress: export_product(*where, recordings=recordings, progress=progress),
                lambda _: context.banners.saved(path),
            )

        context.as_engineer(lambda: ask_export(context, facts.product, len(facts.takes), send))
