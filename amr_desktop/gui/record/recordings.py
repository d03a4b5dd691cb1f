"""A dataset folder as the window sees it. It is read and edited off the window's thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.gui.context import Context
from amr_desktop.storage.dataset import Entry, entries
from amr_desktop.storage.dataset_edit import DatasetEditor
from amr_desktop.storage.sound_file import open_sound


@dataclass(frozen=True, slots=True)
class Listed:
    entry: Entry
    seconds: float
    problem: str | None  # why it cannot be read


class Recordings(QObject):
    changed = Signal()

    def __init__(self, context: Context, folder: Path) -> None:
        super().__init__(context)
        self._context = context
        self.newest: Path | None = None  # the take that the last change concerned
        self.open(folder)

    @property
    def folder(self) -> Path:
        return self.editor.folder

    def open(self, folder: Path) -> None:
        self.editor = DatasetEditor(folder)
        self.takes: list[Listed] = []
        self.labels: list[str] = []
        self.changed.emit()
        self.refresh()

    def refresh(self, newest: Sequence[Path] | None = None) -> None:
        folder = self.folder

        def show(takes: list[Listed]) -> None:
            self.takes, self.newest = takes, newest[-1] if newest else None
            self.labels = sorted({take.entry.label for take in takes})
            self.changed.emit()

        self._context.tasks.run(lambda: _list(folder), show, key=self)

    def delete(self, takes: Sequence[Entry]) -> None:
        self._edit("takes deleted", _names(takes), lambda editor: editor.delete(takes))

    def relabel(self, takes: Sequence[Entry], label: str) -> None:
        detail = f"{_names(takes)} as {label}"
        self._edit("takes relabelled", detail, lambda editor: editor.relabel(takes, label))

    def trim(self, take: Entry, start_s: float, end_s: float) -> None:
        detail = f"{take.name} from {start_s:.2f} to {end_s:.2f} s"
        self._edit("take trimmed", detail, lambda editor: [editor.trim(take, start_s, end_s)])

    def undo(self) -> None:
        self._edit("edit of takes undone", str(self.folder), DatasetEditor.undo)

    def _edit(
        self, action: str, detail: str, edit: Callable[[DatasetEditor], list[Path] | None]
    ) -> None:
        context, editor = self._context, self.editor

        def work() -> list[Path] | None:
            context.workstation.access.require()
            paths = edit(editor)
            context.workstation.access.audit(action, detail)
            return paths

        def failed(error: AmrError) -> None:
            context.banners.complain(error)
            self.refresh()

        context.as_engineer(lambda: context.tasks.run(work, self.refresh, failed))


def _names(takes: Sequence[Entry]) -> str:
    return ", ".join(take.name for take in takes)


def _list(folder: Path) -> list[Listed]:
    listed = []
    for entry in entries(folder) if folder.is_dir() else ():
        try:
            stat = entry.path.stat()
            listed.append(Listed(entry, _seconds(entry.path, stat.st_mtime_ns, stat.st_size), None))
        except (SoundError, OSError) as error:
            listed.append(Listed(entry, 0, str(error)))
    return listed


@lru_cache(maxsize=20_000)
def _seconds(path: Path, *version: int) -> float:
    with open_sound(path) as stream:
        return stream.seconds
