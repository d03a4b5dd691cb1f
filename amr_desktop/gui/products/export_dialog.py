"""Asking what goes into a product's file, and where it is saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.dialogs import Dialog, ask_save
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.files import name_for
from amr_desktop.storage.product import Product
from amr_desktop.storage.product_archive import SUFFIX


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
