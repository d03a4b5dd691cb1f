"""The Products page. The wizard and the recording of a reference unit take its place a while."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget

from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.page import Page
from amr_desktop.gui.products.catalogue import Catalogue
from amr_desktop.gui.widgets.layout import row
from amr_desktop.storage.draft import Stage

if TYPE_CHECKING:
    from amr_desktop.gui.products.new_reference import NewReference
    from amr_desktop.gui.wizard.wizard import Wizard

NEW = "new"


@dataclass(frozen=True, slots=True)
class Retrain:
    number: int
    stage: Stage | None = None  # None: where it was left


class ProductsPage(Page):
    """Its argument is `NEW` or a `Retrain` for the wizard, or a `Trained` to make a product of."""

    steers_demo = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.catalogue = Catalogue(context)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.catalogue)
        self.setLayout(row(self._stack))
        details = self.catalogue.details
        self.catalogue.wanted_wizard.connect(lambda: self._open_wizard(None))
        details.wanted_retraining.connect(lambda: self._open_wizard(details.facts.product.number))
        details.wanted_reference.connect(lambda: context.as_engineer(self._open_reference))
        context.while_visible(self, self._watch)

    def enter(self, argument: object) -> None:
        self.context.monitor.recogniser = None
        if isinstance(argument, Retrain):
            self._open_wizard(argument.number, argument.stage)
        elif isinstance(argument, Trained):
            self.show_products()
            self.catalogue.make_from(argument)
        elif argument == NEW:
            self._open_wizard(None)
        elif self._stack.currentWidget() is self.catalogue:
            self.catalogue.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.context.workstation.station.held = False

    @cached_property
    def wizard(self) -> "Wizard":
        from amr_desktop.gui.wizard.wizard import Wizard  # its plots are slow to import

        wizard = Wizard(self.context)
        wizard.opened.connect(lambda: self._stack.setCurrentWidget(wizard))
        wizard.left.connect(self.show_products)
        self._stack.addWidget(wizard)
        return wizard

    @cached_property
    def new_reference(self) -> "NewReference":
        from amr_desktop.gui.products.new_reference import NewReference

        view = NewReference(self.context)
        view.left.connect(self.show_products)
        self._stack.addWidget(view)
        return view

    def show_products(self, number: int | None = None) -> None:
        self._stack.setCurrentWidget(self.catalogue)
        self.catalogue.refresh(number)
        self.catalogue.table.setFocus()

    def _open_wizard(self, number: int | None, stage: Stage | None = None) -> None:
        self.show_products(number)
        self.context.as_engineer(lambda: self.wizard.open(number, stage))

    def _open_reference(self) -> None:
        self.new_reference.open(self.catalogue.details.facts)
        self._stack.setCurrentWidget(self.new_reference)

    def _watch(self) -> None:
        workstation, at_work = self.context.workstation, not self.catalogue.isVisible()
        workstation.station.held = at_work  # a unit that is run here is not there to be tested
        if at_work and workstation.access.locked:  # the work can be resumed, by the engineer
            self.show_products()
