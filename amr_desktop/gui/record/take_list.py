"""The takes of a dataset: import, relabel, delete and undo."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from amr_desktop.core.errors import Progress
from amr_desktop.gui import icons
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.import_dialog import ImportDialog
from amr_desktop.gui.record.recordings import Listed, Recordings
from amr_desktop.gui.record.relabel_dialog import RelabelDialog
from amr_desktop.gui.widgets.controls import Button, shortcut
from amr_desktop.gui.widgets.dialogs import ask_files, ask_folder, sound_kinds
from amr_desktop.gui.widgets.layout import STRETCH, Empty, column, row
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import counted, tr
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.dataset_import import Found, Imported, find_sounds


def _cells(take: Listed) -> list[Cell]:
    label, (_, _, name) = take.entry.label, take.entry.name.partition("/")
    length = tr("unreadable") if take.problem else f"{take.seconds:.1f} s"
    return [(icons.swatch(label), label), name, length]


class TakeList(QWidget):
    def __init__(self, context: Context, recordings: Recordings) -> None:
        super().__init__()
        self._context, self._recordings = context, recordings
        self.label = ""  # proposed for imported files
        self.table = Table[Listed]([tr("Label"), tr("Take"), tr("Length")], _cells, wide=1)
        self.table.setAccessibleName(tr("Takes"))
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self._views = QStackedWidget()
        advice = tr("Record some, or drop sound files or folders here.")
        self._views.addWidget(Empty(tr("No takes yet"), advice))
        self._views.addWidget(self.table)
        self._task = TaskBar(context)
        bring, menu = Button(tr("Import…"), icon="import"), QMenu(self)
        menu.addAction(tr("Files…"), self.ask_files)
        menu.addAction(tr("A folder…"), self.ask_folder)
        bring.setMenu(menu)
        self._relabel = Button(tr("Relabel…"), self._ask_label, key="F2")
        self._delete = Button(tr("Delete"), lambda: recordings.delete(self.chosen))
        self._undo = Button(tr("Undo"), recordings.undo, key="Ctrl+Z")
        shortcut(self.table, "Del", self._delete.click).setContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        buttons = row(bring, STRETCH, self._relabel, self._delete, self._undo)
        self.setLayout(column((self._views, 1), self._task, buttons, gap=8))
        self.setAcceptDrops(True)
        self._task.busy_changed.connect(bring.setDisabled)
        self._task.busy_changed.connect(lambda: recordings.refresh())  # Cancel may come too late
        self.table.chosen_changed.connect(self._enable)
        recordings.changed.connect(self._fill)
        self._fill()

    @property
    def chosen(self) -> list[Entry]:
        return [take.entry for take in self.table.chosen]

    def ask_files(self) -> None:
        ask_files(self, tr("Import recordings"), sound_kinds(), self.import_paths)

    def ask_folder(self) -> None:
        ask_folder(self, tr("Import a folder"), lambda folder: self.import_paths([folder]))

    def import_paths(self, paths: Sequence[Path]) -> None:
        def ask(sounds: list[Found]) -> None:
            dialog = ImportDialog(self, self._recordings, paths, sounds, self.label)
            dialog.accepted.connect(lambda: self._import(sounds, dialog))
            dialog.open()

        self._context.as_engineer(
            lambda: self._task.start(
                tr("Looking for sound files…"), lambda _: find_sounds(paths), ask
            )
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.isEnabled() and not self._task.busy and _dropped(event):
            # Accepting a move would have the file manager delete the originals.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.import_paths(_dropped(event))

    def _import(self, sounds: list[Found], dialog: ImportDialog) -> None:
        editor, access = self._recordings.editor, self._context.workstation.access
        label, by_folder, channel = dialog.field.label, dialog.by_folder.isChecked(), dialog.channel

        def work(progress: Progress) -> Imported:
            access.require()
            done = editor.add(
                sounds, label, by_folder=by_folder, channel=channel, progress=progress
            )
            access.audit("takes imported", f"{len(done.added)} into {editor.folder}")
            return done

        self._task.start(tr("Importing…"), work, self._imported)

    def _imported(self, result: Imported) -> None:
        self._recordings.refresh(result.added)
        summary = tr("{takes} imported, and {count} left out:").format(
            takes=counted(len(result.added), tr("take"), tr("takes")), count=len(result.skipped)
        )
        text = " ".join([summary, *result.skipped]) if result.skipped else None
        self._context.banners.post("import", text, Severity.WARNING)

    def _ask_label(self) -> None:
        takes = self.chosen
        dialog = RelabelDialog(self, self._recordings, takes, takes[0].label)
        dialog.accepted.connect(lambda: self._recordings.relabel(takes, dialog.field.label))
        dialog.open()

    def _fill(self) -> None:
        takes, place = self._recordings.takes, self.table.currentIndex().row()
        self.table.fill(takes)
        self._views.setCurrentIndex(1 if takes else 0)
        newest = [take for take in takes if take.entry.path == self._recordings.newest]
        if newest or (takes and not self.chosen):
            self.table.choose(newest[0] if newest else takes[max(0, min(place, len(takes) - 1))])
        self._enable()

    def _enable(self) -> None:
        for button in (self._relabel, self._delete):
            button.setEnabled(bool(self.chosen))
        self._undo.setEnabled(self._recordings.editor.can_undo)


def _dropped(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
