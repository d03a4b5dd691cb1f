"""The data folder: everything that one station keeps, and the claim that only one may hold."""

import logging
import logging.handlers
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from amr_desktop.core.errors import AmrError

_NAME = "AMR Desktop"
_LOG_BYTES, _LOG_FILES = 2 * 2**20, 5


@dataclass(frozen=True, slots=True)
class DataFolder:
    path: Path

    @classmethod
    def find(cls, given: Path | str | None = None) -> "DataFolder":
        """The one given, else $AMR_DATA, else the one an installer made, else this login's."""
        if chosen := given or os.environ.get("AMR_DATA"):
            return cls(Path(chosen).absolute())
        if sys.platform == "linux":
            shared, own = Path("/var/lib/amr-desktop"), platformdirs.user_data_path("amr-desktop")
        else:
            shared = platformdirs.site_data_path(_NAME, appauthor=False)
            own = platformdirs.user_data_path(_NAME, appauthor=False)
        return cls(shared if shared.is_dir() else own)

    @property
    def database(self) -> Path:
        return self.path / "history.sqlite"

    @property
    def settings(self) -> Path:
        return self.path / "settings.json"

    @property
    def audio(self) -> Path:
        """What was heard in each test."""
        return self.path / "audio"

    @property
    def recordings(self) -> Path:
        """The recording panel's dataset, until another is chosen."""
        return self.path / "recordings"

    @property
    def products(self) -> Path:
        return self.path / "products"

    @property
    def secrets(self) -> Path:
        """The broker's password, which no backup or export holds."""
        return self.path / "secrets.json"

    @property
    def lock(self) -> Path:
        return self.path / "station.lock"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Be this folder's one station, and log to it. A claim ends with its process."""
        import filelock

        lock = filelock.FileLock(self.lock, blocking=False, thread_local=False)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if sys.platform != "win32" and self.path.stat().st_mode & stat.S_IWGRP:
                # Logins share this folder, so its files are as open as it is.
                os.umask(~self.path.stat().st_mode & 0o777)
            self.logs.mkdir(exist_ok=True)
            lock.acquire()
        except filelock.Timeout:
            raise AmrError(
                f'Another station is using "{self.path}". Close it, or choose another data folder.'
            ) from None
        except OSError as error:
            raise AmrError(
                f'The data folder "{self.path}" cannot be written: {error.strerror}. '
                "No unit can be tested until it can."
            ) from error
        handler = logging.handlers.RotatingFileHandler(
            self.logs / "amr.log", "a", _LOG_BYTES, _LOG_FILES, "utf-8", errors="replace"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.raiseExceptions = False  # a full disk is reported by the station, not by its log
        logger = logging.getLogger("amr_desktop")
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)
            lock.release()
            with suppress(OSError):
                handler.close()
