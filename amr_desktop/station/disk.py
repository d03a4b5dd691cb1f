"""Whether the data folder can take the next result."""

import logging
import os
import shutil
import time
from collections.abc import Callable

from amr_desktop.core.errors import AmrError
from amr_desktop.storage.history import History
from amr_desktop.storage.retention import prune_audio
from amr_desktop.storage.settings import Settings

STOP_BYTES = 16 * 2**20
WARN_BYTES = 5 * 2**30  # about a shift's audio
_EVERY_S = 1.0

log = logging.getLogger(__name__)


class DiskWatch:
    def __init__(self, history: History, settings: Callable[[], Settings]) -> None:
        self._history, self._settings = history, settings
        self._due = 0.0
        self.problem: str | None = None
        self.warning: str | None = None

    def look(self, *, now: bool = False) -> bool:
        """Look again if it is time, and say whether it was."""
        if not now and time.monotonic() < self._due:
            return False
        self._due = time.monotonic() + _EVERY_S
        try:
            prune_audio(self._history, self._settings())
        except (AmrError, OSError) as error:
            log.warning("Old audio could not be deleted: %s", error)
        folder = self._history.folder.path
        writable = os.access(folder, os.W_OK)
        free = shutil.disk_usage(folder).free if writable else 0
        self.problem = self.warning = None
        if not writable:
            self.problem = f'The data folder "{folder}" cannot be written. Call the engineer.'
        elif free < STOP_BYTES:
            self.problem = "The disk is full, so no result could be kept. Free some space."
        elif free < WARN_BYTES:
            self.warning = (
                f"Only {free / 1e9:.1f} GB is left on the disk, and testing stops when it is full. "
                "Free some space, or limit how much audio is kept."
            )
        return True
