"""CSV that a spreadsheet opens properly, and in which no text is ever a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from amr_desktop.storage.files import atomic

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def write_csv(
    path: Path,
    heading: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    excel: bool = False,
    delimiter: str = ",",
) -> None:
    """Stream the rows. Excel needs a byte order mark to read UTF-8, and scripts trip over one."""
    with atomic(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig" if excel else "utf-8", newline="")
        try:
            writer = csv.writer(text, delimiter=delimiter)
            writer.writerow(map(_as_text, heading))
            writer.writerows(map(_as_text, row) for row in rows)
        finally:
            text.detach()


def _as_text(cell: object) -> object:
    risky = isinstance(cell, str) and (
        cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{cell}" if risky else cell
