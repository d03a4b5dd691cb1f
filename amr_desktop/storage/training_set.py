"""What a product's dataset holds besides sound: which suspect takes the engineer vouches for."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from amr_desktop.core.errors import Progress, no_progress
from amr_desktop.core.model import Model
from amr_desktop.core.take import folded
from amr_desktop.storage import document
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.files import atomic, name_for, text_of

SYNTHETIC = "synthetic"
"""How the name of a take from the demo line begins."""

_SYNTHETIC_NAME = re.compile(rf"/{SYNTHETIC}-(\d|hall)")
VOUCHED = "vouched.json"
_KIND, _VERSION = "vouched", 1


@dataclass(frozen=True, slots=True)
class _Vouched:
    fingerprints: tuple[str, ...] = ()  # not names, which a later take could be given


def vouched(dataset: Path) -> set[str]:
    return set(document.load(dataset / VOUCHED, _KIND, _VERSION, _Vouched).fingerprints)


def vouch(dataset: Path, fingerprints: Iterable[str]) -> None:
    """Replace the list."""
    document.save(dataset / VOUCHED, _KIND, _VERSION, _Vouched(tuple(sorted(fingerprints))))


def is_synthetic(take_name: str) -> bool:
    return bool(_SYNTHETIC_NAME.search(take_name))


def is_simulated(model: Model) -> bool:
    """Whether any of its training takes came from the demo line."""
    return any(is_synthetic(take.name) for take in model.takes)


def files_of(dataset: Path) -> dict[str, Path]:
    """Its takes and their list, and nothing else, under names that every system allows."""
    paths = [entry.path for entry in entries(dataset)] if dataset.is_dir() else []
    paths += filter(Path.is_file, [dataset / VOUCHED])
    files, taken = {}, set()
    for path in paths:
        name = PurePosixPath(*(name_for(text_of(part)) for part in path.relative_to(dataset).parts))
        while folded(str(name)) in taken:  # only some systems tell "A.wav" from "a.wav"
            name = name.with_stem(f"{name.stem}-2")
        taken.add(folded(str(name)))
        files[str(name)] = path
    return files


def copy(dataset: Path, target: Path, progress: Progress = no_progress) -> None:
    files = files_of(dataset)
    for done, (name, path) in enumerate(files.items()):
        progress(done / len(files))
        with atomic(target / name) as file, path.open("rb") as source:
            shutil.copyfileobj(source, file)
