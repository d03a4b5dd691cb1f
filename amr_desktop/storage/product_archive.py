"""A product as one file, to carry to another station. docs/product-setup.md describes it."""

import hashlib
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.inspection.ear import MIN_SECONDS
from amr_desktop.core.settings import MAX_WINDOW_S, require_range
from amr_desktop.storage import document, training_set
from amr_desktop.storage.archive import pack, unpack
from amr_desktop.storage.bundle import MAX_REFERENCE_TAKES, Bundle
from amr_desktop.storage.files import read_bytes
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.model_file import read_model
from amr_desktop.storage.product import Product, Release
from amr_desktop.storage.products import Products
from amr_desktop.storage.sound_file import Sound, read_sound

SUFFIX = ".amrproduct"
_KIND, _VERSION = "product", 1
_MANIFEST, _MODEL, _SOUNDS, _RECORDINGS = "product.json", "model.json", "sounds", "recordings"
_MAX_FILES = 50_000
_MAX_MANIFEST_BYTES = 32 * 2**20


@dataclass(frozen=True, slots=True)
class _Manifest:
    settings: Product
    release: Release
    files: dict[str, str]  # every other file, and its SHA-256

    def __post_init__(self) -> None:
        count = len(self.settings.reference_takes)
        require_range("The number of reference takes", count, 0, MAX_REFERENCE_TAKES)


def export_product(
    products: Products,
    folder: DataFolder,
    number: int,
    path: Path,
    *,
    recordings: bool,
    progress: Progress = no_progress,
) -> None:
    """Only the files named here go in, so no PIN, password or result ever does."""
    if path.resolve().is_relative_to(folder.path.resolve()):
        raise AmrError("An export cannot go inside the data folder. Choose another place.")
    if path.exists() and not (path.suffix.lower() == SUFFIX and zipfile.is_zipfile(path)):
        raise AmrError(f'"{path.name}" is not an exported product. Choose another name.')
    product, release = products.get(number), products.releases(number)[0]
    products.model(release.model)  # a damaged one is found here, not at the other station
    files = {_MODEL: products.model_path(release.model)}
    for name in filter(None, (product.good_take, *product.reference_takes)):
        files[f"{_SOUNDS}/{name}"] = products.sound_path(name)
    if recordings:
        own = training_set.files_of(products.recordings(number))
        files |= {f"{_RECORDINGS}/{name}": file for name, file in own.items()}
    if len(files) >= _MAX_FILES:
        raise AmrError(f"An export holds up to {_MAX_FILES} files. Leave the recordings out.")
    manifest = _Manifest(product, release, _digests(files, part(progress, 0, 0.3)))
    content = {_MANIFEST: document.encode(_KIND, _VERSION, manifest)}
    pack(path, content | files, part(progress, 0.3, 1))


@contextmanager
def opened(
    path: Path, folder: DataFolder, progress: Progress = no_progress
) -> Iterator[tuple[Bundle, Release]]:
    """The whole archive, unpacked and checked. Its recordings last until this ends."""
    with tempfile.TemporaryDirectory(dir=folder.path, prefix=".import-") as name:
        unpack(path, Path(name), _MAX_FILES, part(progress, 0, 0.7))
        try:
            content = _read(Path(name), part(progress, 0.7, 1))
        except AmrError as error:
            raise AmrError(
                f'"{path.name}" was refused, and nothing was changed: {error}'
            ) from error
        yield content


def _read(scratch: Path, progress: Progress) -> tuple[Bundle, Release]:
    found = {p.relative_to(scratch).as_posix(): p for p in scratch.rglob("*") if p.is_file()}
    if _MANIFEST not in found:
        raise AmrError("it is not an exported product.")
    content = read_bytes(found[_MANIFEST], _MAX_MANIFEST_BYTES)
    manifest = document.decode(content, _MANIFEST, _KIND, _VERSION, _Manifest)
    product = manifest.settings
    sounds = [f"{_SOUNDS}/{name}" for name in (product.good_take, *product.reference_takes) if name]
    digests = _digests(found, progress)
    for name in (_MODEL, *sounds, *manifest.files):
        if name not in found or digests[name] != manifest.files.get(name):
            raise AmrError(f"{name[:100]!r} is missing or damaged. Export the product again.")
    for name in found.keys() - manifest.files.keys():
        found[name].unlink()  # such as what a file manager adds
    model, model_hash = read_model(found[_MODEL])
    if model_hash != manifest.release.model:
        raise AmrError("its model is not the one that was released. Export the product again.")
    training_set.vouched(scratch / _RECORDINGS)
    heard = [_sound(found[name]) for name in sounds]
    good_take = heard.pop(0) if product.good_take else None
    return Bundle(product, model, good_take, heard, scratch / _RECORDINGS), manifest.release


def _sound(path: Path) -> Sound:
    sound = read_sound(path, seconds=2 * MAX_WINDOW_S)
    if len(sound.samples) < MIN_SECONDS * sound.rate / 2 or not np.isfinite(sound.samples).all():
        raise AmrError(f'"{path.name}" is not a recording of a unit.')
    return sound


def _digests(files: dict[str, Path], progress: Progress) -> dict[str, str]:
    digests = {}
    for done, (name, path) in enumerate(files.items()):
        progress(done / len(files))
        try:
            with path.open("rb") as file:
                digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise AmrError(f'"{path}" could not be read: {error.strerror}.') from error
    return digests
