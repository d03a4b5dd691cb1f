"""Finding and copying the sound files that a user brings to a dataset."""

import filecmp
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.storage.dataset import sound_files
from amr_desktop.storage.files import make_folder, text_of
from amr_desktop.storage.sound_file import SUFFIXES, read_sound, write_sound


@dataclass(frozen=True, slots=True)
class Found:
    """A file that may be imported."""

    path: Path
    folders: tuple[str, ...]  # those that hold it, within what the user chose


@dataclass(frozen=True, slots=True)
class Imported:
    added: list[Path]
    skipped: list[str]  # a sentence for each


def find_sounds(paths: Sequence[Path]) -> list[Found]:
    """The sound files among these. A folder that was chosen alone does not count as a level."""
    found = []
    for path in paths:
        root = path if len(paths) == 1 and path.is_dir() else path.parent
        for file in sound_files([path]):
            found.append(Found(file, tuple(map(text_of, file.parent.relative_to(root).parts))))
    if not found:
        raise AmrError(f'"{text_of(paths[0].name)}" holds no sound files.')
    return found


def stage(path: Path, staging: Path, home: Path, channel: int | None) -> Path:
    """The file as it is, or just one channel of it. Raises `SoundError` if it is of no use."""
    name = text_of(path.name)
    sound = read_sound(path, channel)
    if not len(sound.samples):
        raise SoundError("holds no sound.", name)
    stem = path.stem.lstrip(".") or "take"  # a leading dot would hide it from training
    if channel is None and path.suffix.lower() in SUFFIXES:
        make_folder(staging)
        copy = Path(shutil.copyfile(path, staging / f"{stem}{path.suffix}"))
    else:
        copy = write_sound(staging / stem, sound.samples, sound.rate)
    if (twin := home / copy.name).is_file() and filecmp.cmp(copy, twin, shallow=False):
        raise SoundError("is there already.", name)
    return copy
