"""Working through many files on all cores, where one bad file does not stop the rest."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from amr_desktop.core.errors import AmrError
from amr_desktop.storage.dataset import sound_files

Result = TypeVar("Result")


def each_file(
    paths: list[Path], work: Callable[[Path], Result]
) -> Iterator[tuple[Path, Result | AmrError]]:
    """Each sound file in order, with its result or with what was wrong with it."""
    files = sound_files(paths)
    if not any(file.exists() for file in files):
        names = ", ".join(f'"{path}"' for path in paths)
        raise AmrError(f"There are no sound files at {names}.")

    def attempt(file: Path) -> Result | AmrError:
        try:
            return work(file)
        except AmrError as error:
            return error

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        yield from zip(files, pool.map(attempt, files), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)
