"""The station's SQLite database: one writer, whose commits are durable, and any readers."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from importlib.resources import files
from pathlib import Path

from amr_desktop.core.errors import AmrError

VERSION = 1


def now() -> datetime:
    return datetime.now().astimezone()


class Database:
    """Any thread may use it. Only the station that has claimed the folder opens it to write."""

    def __init__(self, path: Path, *, write: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._writer: sqlite3.Connection | None = None
        with self._errors("opened"):
            if write:
                self._open_writer()
            elif not path.is_file():
                raise AmrError(f'"{path.parent}" holds no history. Give a station\'s data folder.')
        with self.reading() as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
        if version != VERSION:
            self.close()
            raise AmrError(
                f'"{path}" has format version {version}; this AMR Desktop reads version {VERSION}. '
                + ("Upgrade AMR Desktop." if version > VERSION else "Restore a backup.")
            )

    def _open_writer(self) -> None:
        if not self.path.exists():
            self.path.touch()  # SQLite would ignore the umask, and shut other logins out
        writer = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._writer = writer
        writer.row_factory = sqlite3.Row
        writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON;"
        )
        if not writer.execute("SELECT 1 FROM sqlite_master").fetchone():
            schema = files("amr_desktop.storage").joinpath("schema.sql").read_text("utf-8")
            writer.executescript(f"BEGIN; {schema} PRAGMA user_version = {VERSION}; COMMIT;")

    def close(self) -> None:
        with self._lock:
            if self._writer is not None:
                self._writer.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection of the caller's own, so that no long query holds up a test."""
        address = f"{self.path.absolute().as_uri()}?mode=ro"
        with self._errors("read"), closing(sqlite3.connect(address, uri=True)) as db:
            db.row_factory = sqlite3.Row
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when this ends. Inside another, it is part of that one."""
        assert self._writer is not None, "opened only to read"
        with self._lock, self._errors("written"):
            if self._writer.in_transaction:
                yield self._writer
                return
            self._writer.execute("BEGIN IMMEDIATE")
            with self._writer:
                yield self._writer

    def get(self, key: str) -> str | None:
        with self.reading() as db:
            row = db.execute("SELECT value FROM state WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def put(self, key: str, value: str) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (key, value))

    @contextmanager
    def _errors(self, done: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, OverflowError, UnicodeError) as error:
            raise AmrError(f'The history "{self.path}" could not be {done}: {error}.') from error
