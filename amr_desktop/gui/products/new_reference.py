"""Recording a new reference unit for a product that is already released."""

import shutil
from dataclasses import replace
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.products.facts import Facts
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, row
from amr_desktop.gui.widgets.text import ShortLabel, tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.gui.wizard.reference_step import ReferenceDesk
from amr_desktop.storage import bundle
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.draft import DraftFolder


class NewReference(QWidget):
    left = Signal(object)  # the product's number

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._facts: Facts
        self._recordings = Recordings(context, DraftFolder.of(context.workstation.folder).reference)
        self.desk = ReferenceDesk(context, self._recordings, self._setting)
        self._title = ShortLabel(role="title")
        self._use = Button(tr("Use these takes"), self._store, kind="primary")
        footer = row(STRETCH, Button(tr("Back"), self._leave, icon="back"), self._use)
        self.setLayout(column(self._title, (self.desk, 1), footer, gap=8, margin=theme.MARGIN))
        self._recordings.changed.connect(self._enable)
        self.desk.collector.busy_changed.connect(self._enable)

    def open(self, facts: Facts) -> None:
        self._facts, product = facts, facts.product
        self._title.setText(tr('A new reference unit for "{name}"').format(name=product.name))
        folder = DraftFolder.of(self._context.workstation.folder, product.number)
        self._recordings.open(folder.reference)
        demo_bench.play(self._context, demo_bench.HALL)

    def _setting(self) -> tuple[float, list[Entry]]:
        assert self._facts.model is not None
        inspector = self._facts.model.require_inspector()
        return ceil(inspector.skip_s + inspector.seconds), self._facts.takes

    def _enable(self) -> None:
        self._use.setEnabled(bool(self._recordings.takes) and not self.desk.collector.busy)

    def _store(self) -> None:
        products, folder = self._context.workstation.products, self._recordings.folder
        model, number = self._facts.model, self._facts.product.number
        assert model is not None

        def work() -> None:
            sounds = bundle.reference_sounds(model, folder)
            names = tuple(bundle.keep(products, sound) for sound in sounds)
            if names:
                products.update(replace(products.get(number), reference_takes=names))
                shutil.rmtree(folder, ignore_errors=True)

        self._context.tasks.run(work, lambda _: self._leave())

    def _leave(self) -> None:
        self.left.emit(self._facts.product.number)
