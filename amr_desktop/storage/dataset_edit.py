"""Changing a dataset so that nothing is ever overwritten or lost.

Every edit is a list of moves within the dataset's folder, and undoing it is the same moves
backwards. What leaves the dataset goes to its ".trash" folder, and stays there.
"""

import itertools
import shutil
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, SoundError, no_progress
from amr_desktop.core.take import BACKGROUND, find_label, folded
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.dataset_import import Found, Imported, stage
from amr_desktop.storage.files import make_folder, name_for, text_of
from amr_desktop.storage.sound_file import write_sound

TRASH = ".trash"
MIN_TRIM_S = 0.1

_Move = tuple[Path, Path]


class DatasetEditor:
    """Any thread may call it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._edits: list[list[_Move]] = []
        self._promised: set[Path] = set()  # an undo or a recorder may yet need these names
        self._lock = threading.RLock()

    @property
    def can_undo(self) -> bool:
        return bool(self._edits)

    def new_take(self, label: str, unit: str | None = None, prefix: str = "take") -> Entry:
        """A name that no take has. The file is not made."""
        with self._editing():
            folder = self._class_folder(label).joinpath(*([name_for(unit)] if unit else []))
            stems = {folded(path.stem) for path in self._taken(folder)}
            names = (f"{prefix}-{number:03}" for number in itertools.count(1))
            path = folder / f"{next(name for name in names if name not in stems)}.wav"
            self._promised.add(path)
        parts = [text_of(part) for part in path.relative_to(self.folder).parts]
        return Entry(path, "/".join(parts), find_label(label, [BACKGROUND]) or parts[0], parts[1])

    def add(
        self,
        sounds: Sequence[Found],
        label: str,
        *,
        by_folder: bool = False,
        channel: int | None = None,
        progress: Progress = no_progress,
    ) -> Imported:
        """Copy files in under this label or, `by_folder`, under that of their outermost folder."""
        moves, skipped = list[_Move](), []
        with self._editing():
            staging = self._bin()
            try:
                for done, sound in enumerate(sounds):
                    progress(done / len(sounds))
                    own = by_folder and sound.folders
                    first, *units = sound.folders if own else (label, *sound.folders)
                    folder = self._class_folder(first, moves).joinpath(*map(name_for, units))
                    try:
                        copy = stage(sound.path, staging / str(done), folder, channel)
                        moves.append((copy, self._free(folder / copy.name)))
                    except SoundError as error:
                        skipped.append(str(error))
                self._commit(moves)
            except BaseException:
                self._promised -= {place for _, place in moves}
                raise
            finally:
                shutil.rmtree(staging, ignore_errors=True)  # it only ever held copies
        return Imported([place for _, place in moves], skipped)

    def trim(self, entry: Entry, start_s: float, end_s: float) -> Path:
        take = entry.load()
        kept = take.samples[max(0, round(start_s * take.rate)) : max(0, round(end_s * take.rate))]
        if len(kept) < MIN_TRIM_S * take.rate:
            raise AmrError(f'Keep at least {MIN_TRIM_S:g} s of "{entry.name}", or delete it.')
        with self._editing():
            trimmed = write_sound(self._bin() / entry.path.stem, kept, take.rate)
            place = entry.path.with_name(trimmed.name)
            place = place if place == entry.path else self._free(place)
            self._commit([(entry.path, self._bin() / self._inside(entry)), (trimmed, place)])
        return place

    def relabel(self, entries: Iterable[Entry], label: str) -> list[Path]:
        with self._editing():
            folder = self._class_folder(label)
            moves = [
                (entry.path, self._free(folder.joinpath(*self._inside(entry).parts[1:])))
                for entry in entries
                if folded(entry.label) != folded(label)
            ]
            self._commit(moves)
        return [place for _, place in moves]

    def delete(self, entries: Iterable[Entry]) -> None:
        with self._editing():
            trash = self._bin()
            self._commit([(entry.path, trash / self._inside(entry)) for entry in entries])

    def undo(self) -> list[Path]:
        """Take back the last edit. Returns where its files now are."""
        with self._editing():
            moves = [(new, old) for old, new in reversed(self._edits[-1])] if self._edits else []
            self._move_all(moves)
            del self._edits[-1:]
        return [place for _, place in moves]

    @contextmanager
    def _editing(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            raise AmrError(
                f'The recordings were not changed: "{error.filename or self.folder}": '
                f"{error.strerror}."
            ) from error

    def _commit(self, moves: list[_Move]) -> None:
        self._move_all(moves)
        self._promised.update(path for move in moves for path in move)
        if moves:
            self._edits.append(moves)

    def _move_all(self, moves: list[_Move]) -> None:
        """All of them, or none."""
        made = 0
        try:
            for old, new in moves:
                self._move(old, new)
                made += 1
        except (OSError, AmrError):
            for old, new in reversed(moves[:made]):
                self._move(new, old)
            raise

    def _move(self, old: Path, new: Path) -> None:
        if new.exists():
            raise AmrError(f'The recordings were not changed, because "{new}" is in the way.')
        make_folder(new.parent)
        shutil.move(old, new)
        with suppress(OSError):  # it stops at the first folder that still holds something
            for folder in itertools.takewhile(self.folder.__ne__, old.parents):
                folder.rmdir()

    def _bin(self) -> Path:
        return self.folder / TRASH / uuid.uuid4().hex[:12]

    def _inside(self, entry: Entry) -> Path:
        return entry.path.relative_to(self.folder)

    def _class_folder(self, label: str, planned: Sequence[_Move] = ()) -> Path:
        """The one that a person would read as this label, if there is one already."""
        if not label.strip():
            raise AmrError("A take needs a label. Type the name of the machine or the class.")
        names = {place.relative_to(self.folder).parts[0] for _, place in planned}
        names |= {path.name for path in self.folder.glob("[!.]*") if path.is_dir()}
        known = {text_of(name): name for name in sorted(names)}
        same = find_label(label, [*known, BACKGROUND]) or label.strip()
        return self.folder / (known.get(same) or name_for(same))

    def _taken(self, folder: Path) -> list[Path]:
        return [*folder.glob("*"), *(path for path in self._promised if path.parent == folder)]

    def _free(self, wanted: Path) -> Path:
        """Letter case is ignored, since a dataset may be copied to a system that ignores it."""
        taken = {folded(path.name) for path in self._taken(wanted.parent)}
        others = (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))
        path = next(p for p in itertools.chain([wanted], others) if folded(p.name) not in taken)
        self._promised.add(path)
        return path
