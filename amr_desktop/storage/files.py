"""Writing files so that a crash leaves the old one or the new, and naming them safely."""

import os
import re
import sys
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from amr_desktop.core.errors import AmrError

_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"/\\|?*]|%(?=[0-9a-f]{2})|^[.@$ ]|^_(?=_)|[. ]$'
    r"|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).",  # Windows' device names
    re.IGNORECASE,
)
_MAX_NAME_BYTES = 200


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        make_folder(path.parent)
        with draft.open("xb") as file:
            try:
                yield file
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(path)
            finally:
                file.close()
                draft.unlink(missing_ok=True)
        _sync_folder(path.parent)
    except OSError as error:
        raise AmrError(f'"{path}" could not be written: {error.strerror or error}.') from error


def write_bytes(path: Path, content: bytes) -> None:
    with atomic(path) as file:
        file.write(content)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A file's content, without the byte order mark that some editors add."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > max_bytes
            content = b"" if too_large else file.read(max_bytes + 1)
    except OSError as error:
        raise AmrError(f'"{path}" could not be read: {error.strerror}.') from error
    if too_large or len(content) > max_bytes:
        raise AmrError(f'"{path.name}" is larger than the limit of {max_bytes / 2**20:g} MB.')
    return content.removeprefix(b"\xef\xbb\xbf")


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # Windows cannot open a folder, and NTFS journals its entries
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def name_for(text: str) -> str:
    """A file name for a user's text, valid on every system. `text_of` undoes it."""
    name = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", text)
    if not 0 < len(name.encode(errors="replace")) <= _MAX_NAME_BYTES:
        raise AmrError(f'"{text[:40]}" cannot name a file. Use from 1 to 60 characters.')
    return name


def text_of(name: str) -> str:
    """A file name as text to show. Names that `name_for` did not make stay as they are."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    text = unquote(name)
    return text if text != name and name_for(text) == name else name


def bundled(*parts: str) -> Path:
    """A file of `models`, `resources` or `docs`, which an installed package holds inside."""
    package = Path(__file__).parents[1]
    installed = package / "bundled"
    return (installed if installed.is_dir() else package.parent).joinpath(*parts)
