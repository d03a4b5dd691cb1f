"""A model as one JSON file of plain numbers. docs/formats.md describes it."""

import hashlib
import os
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pydantic_core

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.storage import document
from amr_desktop.storage.files import read_bytes, write_bytes

VERSION = 1
MAX_BYTES = 256 * 2**20


def load_model(path: str | os.PathLike[str]) -> Model:
    """Open a model file. A truncated, edited, oversized or newer one raises `AmrError`."""
    return read_model(Path(path))[0]


def read_model(path: Path) -> tuple[Model, str]:
    """The model, and its hash."""
    content = read_bytes(path, MAX_BYTES)
    with document.reading(path.name):
        fields = document.parse(content, "model", VERSION)
        with document.validating():
            digest = checksum(fields.get("model"))
        if fields.get("sha256") != digest:
            raise AmrError(
                "was edited or damaged: its values do not match its checksum. "
                "Use the original file, or train again."
            )
        with document.validating():
            return document.adapter(Model).validate_python(fields.get("model")), digest


def save_model(model: Model, path: Path) -> None:
    write_bytes(path, encode_model(model)[0])


def encode_model(model: Model) -> tuple[bytes, str]:
    """The file's content, and the model's hash."""
    values = document.adapter(Model).dump_python(model, mode="json")
    digest = checksum(values)
    fields = {**document.header("model", VERSION), "sha256": digest, "model": values}
    content = pydantic_core.to_json(fields) + b"\n"
    if len(content) > MAX_BYTES:
        raise AmrError(
            f"The model is larger than the limit of {MAX_BYTES // 2**20} MB. "
            "Train on less sound, or choose the mixture, whose size does not grow with it."
        )
    return content, digest


def checksum(values: object) -> str:
    """A hash of the values alone, so that spacing, key order and line ends do not matter."""
    digest = hashlib.sha256()
    for piece in _pieces(values):
        digest.update(piece)
    return digest.hexdigest()


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, dict):
        yield b"{%d:" % len(value)
        for key in sorted(value):
            yield from _pieces(key)
            yield from _pieces(value[key])
    elif isinstance(value, list):
        yield b"[%d:" % len(value)
        try:
            yield array("d", value).tobytes()
        except TypeError:
            for item in value:
                yield from _pieces(item)
    elif isinstance(value, str):
        yield b'"%d:%s' % (len(value), value.encode())
    elif isinstance(value, int | float):
        yield array("d", [value]).tobytes()
    else:
        yield b"null"


def schema() -> dict[str, Any]:
    """The JSON Schema that is published as models/model.schema.json."""
    model = document.adapter(Model).json_schema()
    definitions = model.pop("$defs")
    fields = {key: {"const": value} for key, value in document.header("model", VERSION).items()}
    fields |= {"sha256": {"type": "string", "pattern": "^[0-9a-f]{64}$"}, "model": model}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "AMR Desktop model",
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "$defs": definitions,
    }
