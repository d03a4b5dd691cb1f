"""Who may change what: the engineer's PIN, and the audit trail of every change."""

import getpass
import hashlib
import hmac
import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from amr_desktop.core.errors import AmrError
from amr_desktop.storage.database import Database, now

MIN_PIN_LENGTH = 4
UNLOCKED_S = 600.0  # after the engineer's last change
_ROUNDS = 600_000
_TRIES, _PAUSE_S = 5, 30.0

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Change:
    time: datetime
    who: str
    action: str
    detail: str


class Access:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pin = database.get("pin")
        self._unlocked_until = self._paused_until = 0.0
        self._wrong = 0
        self.engineer = login_name()

    @property
    def has_pin(self) -> bool:
        return self._pin is not None

    @property
    def locked(self) -> bool:
        return self.has_pin and time.monotonic() >= self._unlocked_until

    def unlock(self, pin: str, name: str) -> None:
        self.verify(pin, name)
        self.engineer = name.strip()
        self._unlocked_until = time.monotonic() + UNLOCKED_S

    def lock(self) -> None:
        self._unlocked_until = 0.0

    def verify(self, pin: str, name: str) -> None:
        """Raise unless this is the PIN. Guessing is slowed, and goes into the audit trail."""
        if self._pin is None:
            raise AmrError("This needs the engineer's PIN, and none is set. Set one in Settings.")
        if not name.strip():
            raise AmrError("Give your name, for the audit trail.")
        if time.monotonic() < self._paused_until:
            raise AmrError(f"Too many wrong PINs. Wait {_PAUSE_S:g} seconds, and try again.")
        _, rounds, salt, _ = self._pin.split("$")
        if hmac.compare_digest(_hashed(pin, salt, int(rounds)), self._pin):
            self._wrong = 0
            return
        self._wrong += 1
        if self._wrong >= _TRIES:
            self._paused_until = time.monotonic() + _PAUSE_S
        self.audit("wrong PIN", "", who=name.strip())
        raise AmrError("That is not the engineer's PIN.")

    def set_pin(self, pin: str) -> None:
        if len(pin) < MIN_PIN_LENGTH:
            raise AmrError(f"A PIN needs at least {MIN_PIN_LENGTH} characters.")
        hashed = _hashed(pin, secrets.token_hex(16), _ROUNDS)
        with self.change("PIN set", ""):
            self._database.put("pin", hashed)
        self._pin = hashed

    def require(self) -> None:
        if self.locked:
            raise AmrError("This needs the engineer. Enter the engineer's PIN.")
        self._unlocked_until = time.monotonic() + UNLOCKED_S

    @contextmanager
    def change(self, action: str, detail: str) -> Iterator[sqlite3.Connection]:
        """An engineer's change and its line in the audit trail: both are stored, or neither."""
        self.require()
        with self._database.writing() as db:
            yield db
            self.audit(action, detail)

    def audit(self, action: str, detail: str, *, who: str | None = None) -> None:
        line = (now().isoformat(), who or self.engineer, action, detail)
        with self._database.writing() as db:
            db.execute("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)", line)
        log.info("%r: %s %r", *line[1:])

    def trail(self, limit: int = 1000) -> list[Change]:
        """The latest changes first."""
        with self._database.reading() as db:
            rows = db.execute("SELECT * FROM audit ORDER BY id DESC LIMIT ?", (limit,))
            return [Change(datetime.fromisoformat(row["time"]), *row[2:]) for row in rows]


def login_name() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # a service may run as a user with no name
        return "unknown"


def _hashed(pin: str, salt: str, rounds: int) -> str:
    digest = hashlib.pbkdf2_hmac("sha256", pin.encode(errors="replace"), salt.encode(), rounds)
    return f"pbkdf2-sha256${rounds}${salt}${digest.hex()}"
