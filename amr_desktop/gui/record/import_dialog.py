"""Asking under which labels imported files belong."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from amr_desktop.core.sound import MAX_CHANNELS
from amr_desktop.core.take import find_label
from amr_desktop.gui.record.label_field import LabelField
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Number
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import form
from amr_desktop.gui.widgets.text import Label, counted, tr
from amr_desktop.storage.dataset_import import Found
from amr_desktop.storage.files import text_of

_MOST_NAMED = 8


class ImportDialog(Dialog):
    """Folders inside a folder may be classes, or the units of one class. Only the user knows."""

    def __init__(
        self,
        parent: QWidget,
        recordings: Recordings,
        paths: Sequence[Path],
        sounds: Sequence[Found],
        label: str,
    ) -> None:
        folders = list(dict.fromkeys(sound.folders[0] for sound in sounds if sound.folders))
        alone = text_of(paths[0].name) if len(paths) == 1 and paths[0] != sounds[0].path else ""
        known = find_label(alone, [label, *recordings.labels]) if alone else None
        field = LabelField(recordings, known or alone or label)
        by_folder = QRadioButton(tr("Each folder is a class"))
        together = QRadioButton(tr("All are one class, and each folder is a unit"))
        names = Label(", ".join(folders[:_MOST_NAMED]) + "…" * (len(folders) > _MOST_NAMED))
        names.setWordWrap(True)
        channel = Number(1, 1, MAX_CHANNELS)
        fields = form((tr("Folders"), names), (tr("Label"), field), (tr("Channel"), channel))
        title = tr("Import {files}").format(files=counted(len(sounds), tr("file"), tr("files")))
        note = Label(tr("They are copied, and the originals stay as they are."), "muted")
        super().__init__(parent, title, tr("Import"), note, by_folder, together, fields)
        self.field, self.by_folder, self.together = field, by_folder, together
        self._channel = channel
        self._loose = any(not sound.folders for sound in sounds)
        fields.setRowVisible(0, bool(folders))
        for button in (by_folder, together):
            button.setVisible(bool(folders))
        by_folder.toggled.connect(lambda on: field.setEnabled(self._loose or not on))
        (together if self._loose or known else by_folder).setChecked(True)

    @property
    def channel(self) -> int | None:
        return round(self._channel.value()) if self._channel.value() > 1 else None

    def submit(self) -> None:
        if self.field.isEnabled() and not self.field.label:
            self.refuse(tr("Give these takes a label."))
        else:
            self.accept()
