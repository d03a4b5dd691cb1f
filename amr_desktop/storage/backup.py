"""Backing up the whole data folder while the station runs, and restoring it at the next start."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, no_progress
from amr_desktop.storage.archive import pack, unpack
from amr_desktop.storage.database import Database
from amr_desktop.storage.folder import DataFolder

_MAX_FILES = 20_000_000
_REPLACED = "replaced"  # what each restore found in the folder is kept here
_STAGED, _MOVING = ".restore", ".restoring"


def back_up(folder: DataFolder, path: Path, progress: Progress = no_progress) -> None:
    """Write one zip file. It leaves out the broker's password."""
    if path.resolve().is_relative_to(folder.path.resolve()):
        raise AmrError(
            "A backup inside the data folder would be lost with it. Choose another disk."
        )
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        # The database goes first: whatever it names was written before it, and never changes.
        copy = Path(scratch, folder.database.name)
        with Database(folder.database).reading() as db, closing(sqlite3.connect(copy)) as target:
            db.backup(target)
        files = {copy.name: copy}
        for top in _contents(folder):
            if not top.name.startswith(folder.database.name):
                found = [top] if top.is_file() else sorted(top.rglob("[!.]*"))
                files |= {f.relative_to(folder.path).as_posix(): f for f in found if f.is_file()}
        pack(path, files, progress)


def stage_restore(folder: DataFolder, path: Path, progress: Progress = no_progress) -> None:
    """Unpack and check a backup. It takes the data's place when the station next starts."""
    scratch = DataFolder(folder.path / ".unpacking")
    shutil.rmtree(scratch.path, ignore_errors=True)
    scratch.path.mkdir()
    try:
        unpack(path, scratch.path, _MAX_FILES, progress)
        if not scratch.database.is_file():
            raise AmrError(f'"{path.name}" is not a backup of a station. Nothing was changed.')
        with Database(scratch.database).reading() as db:
            if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise AmrError(f'The history in "{path.name}" is damaged. Nothing was changed.')
        shutil.rmtree(folder.path / _STAGED, ignore_errors=True)
        scratch.path.rename(folder.path / _STAGED)
    finally:
        shutil.rmtree(scratch.path, ignore_errors=True)


def finish_restore(folder: DataFolder) -> Path | None:
    """Swap in a staged backup, and say where the old data went. A crash only delays this."""
    staged, moving, replaced = (folder.path / name for name in (_STAGED, _MOVING, _REPLACED))
    try:
        if staged.is_dir():
            when = datetime.fromtimestamp(staged.stat().st_mtime).astimezone()
            kept = replaced / f"{when:%Y%m%d-%H%M%S-%f}"
            kept.mkdir(parents=True, exist_ok=True)
            for old in _contents(folder):
                old.rename(kept / old.name)
            staged.rename(moving)
        if not moving.is_dir():
            return None
        for new in _contents(DataFolder(moving)):
            new.rename(folder.path / new.name)
        shutil.rmtree(moving)
    except OSError as error:
        raise AmrError(
            f"The backup could not be put in place: {error}. "
            "Close whatever is using the data folder, and start again."
        ) from error
    return replaced


def _contents(folder: DataFolder) -> list[Path]:
    """What a backup holds and a restore replaces."""
    own = {folder.lock.name, folder.logs.name, folder.secrets.name, _REPLACED}
    return [p for p in folder.path.iterdir() if p.name not in own and not p.name.startswith(".")]
