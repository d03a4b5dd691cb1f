"""Zip files: written whole or not at all, and unpacked only if every entry is harmless."""

import shutil
import stat
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from amr_desktop.core.errors import AmrError, Progress, no_progress
from amr_desktop.core.take import folded
from amr_desktop.storage.files import atomic

_MAX_DEPTH = 16
_MAX_RATIO = 200  # models shrink about 3 times, and a database about 10
_SPARE_BYTES = 100 * 2**20
_COMPRESSED = {".json", ".sqlite", ".log"}  # sound does not shrink


def pack(path: Path, files: Mapping[str, Path | bytes], progress: Progress = no_progress) -> None:
    with atomic(path) as file, zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for done, (name, content) in enumerate(files.items()):
            progress(done / len(files))
            shrinks = PurePosixPath(name).suffix in _COMPRESSED
            method = zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED
            if isinstance(content, bytes):
                archive.writestr(name, content, method, 1)
            else:
                with suppress(FileNotFoundError):  # retention may delete audio meanwhile
                    archive.write(content, name, method, 1)


def unpack(path: Path, folder: Path, max_files: int, progress: Progress = no_progress) -> None:
    """Unpack into an empty scratch folder, which the caller removes whatever happens."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            if problem := _problem(entries, max_files, path, folder):
                raise AmrError(f'"{path.name}" was refused: {problem}. Nothing was changed.')
            for done, entry in enumerate(entries):
                progress(done / len(entries))
                with archive.open(entry) as source, atomic(folder / entry.filename) as target:
                    shutil.copyfileobj(source, target)
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError),
        *(NotImplementedError, RuntimeError),  # an unknown zip version, a password
    ) as error:
        raise AmrError(
            f'"{path.name}" is damaged or is not an archive ({error}). Nothing was changed.'
        ) from error


def _problem(
    entries: list[zipfile.ZipInfo], max_files: int, path: Path, folder: Path
) -> str | None:
    if len(entries) > max_files:
        return f"it holds more than {max_files} files"
    size = sum(entry.file_size for entry in entries)
    if size > _MAX_RATIO * path.stat().st_size + _SPARE_BYTES:
        return "it would unpack to far more than its own size"
    if size > shutil.disk_usage(folder).free - _SPARE_BYTES:
        return f"it needs {size / 1e9:.1f} GB, which the disk does not have"
    if len({folded(entry.filename) for entry in entries}) < len(entries):
        return "two of its files have the same name"
    for entry in entries:
        parts = entry.filename.split("/")
        if len(parts) > _MAX_DEPTH or not all(map(_harmless, parts)):
            return f"the name {entry.filename!r} could lead outside the data folder"
        if stat.S_ISLNK(entry.external_attr >> 16):
            return f"{entry.filename!r} is a link"
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return f"{entry.filename!r} is compressed in an unknown way"
    return None


def _harmless(part: str) -> bool:
    return bool(part.strip(". ")) and PureWindowsPath(part).name == part and ":" not in part
