"""Versioned JSON documents, whose content is a frozen dataclass that pydantic validates."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pydantic_core
from pydantic import TypeAdapter

from amr_desktop.core.errors import AmrError
from amr_desktop.storage.files import read_bytes, write_bytes

_MAX_BYTES = 4 * 2**20
_adapters: dict[type, TypeAdapter[Any]] = {}

Content = TypeVar("Content")


def parse(content: bytes, kind: str, version: int) -> dict[str, Any]:
    """The document's fields, if it is of this kind and no newer. Errors are predicates."""
    try:
        document = pydantic_core.from_json(content, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise AmrError("is truncated: it ends too soon. Copy it again.") from None
        raise AmrError(f"is not valid JSON in UTF-8 ({error}).") from None
    if not isinstance(document, dict) or document.get("format") != f"amr-{kind}":
        raise AmrError(f"is not an AMR Desktop {kind} file.")
    found = document.get("version")
    if not isinstance(found, int | float) or found < 1:
        raise AmrError("is damaged: it has no format version.")
    if found > version:
        raise AmrError(
            f"has format version {found}, from a newer AMR Desktop; this one reads up to version "
            f"{version}. Upgrade AMR Desktop."
        )
    return document


def header(kind: str, version: int) -> dict[str, Any]:
    return {"format": f"amr-{kind}", "version": version}


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Put the document's name before whatever goes wrong while it is parsed."""
    try:
        yield
    except AmrError as error:
        raise AmrError(f'"{name}" {error}') from error


@contextmanager
def validating() -> Iterator[None]:
    """Say which value broke the format's rules."""
    try:
        yield
    except pydantic_core.ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        raise AmrError(f"is damaged at {place}: {first['msg']}.") from None
    except (AmrError, ArithmeticError, LookupError, TypeError) as error:  # from a __post_init__
        raise AmrError(f"is damaged: {error}") from error


def load(path: Path, kind: str, version: int, shape: type[Content]) -> Content:
    """A small document, such as settings. Where there is no file yet, the shape's defaults."""
    if not path.exists():
        return shape()
    return decode(read_bytes(path, _MAX_BYTES), path.name, kind, version, shape)


def decode(content: bytes, name: str, kind: str, version: int, shape: type[Content]) -> Content:
    with reading(name):
        fields = parse(content, kind, version)
        with validating():
            return adapter(shape).validate_python(fields.get(kind), extra="forbid")


def save(path: Path, kind: str, version: int, content: object) -> None:
    write_bytes(path, encode(kind, version, content))


def encode(kind: str, version: int, content: object) -> bytes:
    values = adapter(type(content)).dump_python(content, mode="json")
    return pydantic_core.to_json({**header(kind, version), kind: values}, indent=2) + b"\n"


def adapter(shape: type[Content]) -> TypeAdapter[Content]:
    if shape not in _adapters:  # building one takes milliseconds
        _adapters[shape] = TypeAdapter(shape)
    return _adapters[shape]
