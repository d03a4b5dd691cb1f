"""AMR Desktop: automatic machine recognition and end-of-line inspection by sound."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from amr_desktop.core.errors import AmrError
    from amr_desktop.core.fcc import fcc
    from amr_desktop.storage.model_file import load_model

__all__ = ["AmrError", "fcc", "load_model"]
__version__ = "1.0.0"

_HOMES = {"AmrError": "core.errors", "fcc": "core.fcc", "load_model": "storage.model_file"}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `amr --help` does not wait for NumPy.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
