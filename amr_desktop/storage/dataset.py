"""A dataset: a folder for each class, holding a file or a subfolder for each unit."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, SoundError, no_progress
from amr_desktop.core.take import BACKGROUND, Take, folded
from amr_desktop.storage.files import text_of
from amr_desktop.storage.sound_file import SUFFIXES, read_sound

_CLUTTER = (".", "__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information")


@dataclass(frozen=True, slots=True)
class Entry:
    """A take that is still on disk."""

    path: Path
    name: str
    label: str
    unit: str

    def load(self, channel: int | None = None) -> Take:
        try:
            sound = read_sound(self.path, channel)
        except SoundError as error:
            raise SoundError(error.cause, self.name) from error
        return Take(self.name, self.label, self.unit, sound.samples, sound.rate)


@dataclass(frozen=True, slots=True)
class Dataset:
    takes: list[Take]
    unread: list[str]  # a sentence for each file that was left out


def sound_files(paths: Iterable[Path]) -> list[Path]:
    """Each file as it is given, and the sound files in each folder, at any depth."""
    return [file for path in paths for file in (_walk(path) if path.is_dir() else [path])]


def _walk(folder: Path) -> list[Path]:
    found: list[Path] = []
    seen = set()  # links may lead in a circle
    for parent, folders, files in os.walk(folder, onerror=_refuse_folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(_CLUTTER))
        paths = (Path(parent, name) for name in files if not name.startswith(_CLUTTER))
        found += (path for path in paths if path.suffix.lower() in SUFFIXES)
    return sorted(found, key=lambda path: path.parts)


def _refuse_folder(error: OSError) -> None:
    raise AmrError(f'The folder "{error.filename}" could not be read: {error.strerror}.')


def entries(folder: Path) -> list[Entry]:
    """The dataset's takes. Folders whose names differ only in letter case are one class."""
    labels = {BACKGROUND: BACKGROUND}
    found = []
    for path in _walk(folder):
        parts = [text_of(part) for part in path.relative_to(folder).parts]
        if len(parts) > 1:
            label = labels.setdefault(folded(parts[0]), parts[0])
            found.append(Entry(path, "/".join(parts), label, parts[1]))
    return found


def load_dataset(
    folder: Path, channel: int | None = None, progress: Progress = no_progress
) -> Dataset:
    listed = entries(folder)
    if not listed:
        raise AmrError(
            f'"{folder}" holds no class folders with recordings. '
            "Make a folder for each class inside it, and put the recordings in those."
        )
    unread = [
        f'"{text_of(path.name)}" is in no class folder, so it was left out.'
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in SUFFIXES and path.is_file() and not path.name.startswith(".")
    ]
    takes = []
    for done, entry in enumerate(listed):
        progress(done / len(listed))
        try:
            takes.append(entry.load(channel))
        except SoundError as error:
            unread.append(f"{error} It was left out.")
    return Dataset(takes, unread)


def load_background(path: Path, channel: int | None = None) -> list[Take]:
    """The takes of a background that is kept outside the dataset, as a file or a folder."""
    names = {file: text_of(file.name) for file in sound_files([path])}
    if not names:
        raise AmrError(f'"{path}" holds no recordings of the background.')
    return [Entry(file, name, BACKGROUND, name).load(channel) for file, name in names.items()]
