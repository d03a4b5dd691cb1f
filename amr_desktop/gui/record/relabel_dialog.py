"""Asking what takes really are."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from amr_desktop.gui.record.label_field import LabelField
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import counted, tr
from amr_desktop.storage.dataset import Entry


class RelabelDialog(Dialog):
    def __init__(
        self, parent: QWidget, recordings: Recordings, takes: Sequence[Entry], label: str = ""
    ) -> None:
        field = LabelField(recordings, label)
        title = tr("Relabel {takes}").format(takes=counted(len(takes), tr("take"), tr("takes")))
        super().__init__(parent, title, tr("Relabel"), form((tr("Label"), field)))
        self.field = field

    def submit(self) -> None:
        if self.field.label:
            self.accept()
        else:
            self.refuse(tr("Give these takes a label."))
