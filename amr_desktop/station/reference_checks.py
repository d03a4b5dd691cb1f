"""When a product's reference check is due. A due or failed check stops testing."""

import time
from contextlib import suppress
from dataclasses import dataclass

from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Input, Origin
from amr_desktop.storage.access import Access
from amr_desktop.storage.database import Database
from amr_desktop.storage.document import adapter
from amr_desktop.storage.product import Product

NOT_PASSED = "The last reference check did not pass."
_CLOCK_SLACK_S = 300


@dataclass(frozen=True, slots=True)
class _Check:
    epoch: float = 0.0
    input: Input | None = None
    takes: tuple[str, ...] = ()
    due: str | None = None  # why, whatever the time


class ReferenceChecks:
    def __init__(self, database: Database, access: Access) -> None:
        self._database, self._access = database, access
        self._known: dict[str, _Check] = {}  # the station asks with every block

    def why_due(self, product: Product, heard: Input) -> str | None:
        last = self._last(product.number, heard.origin)
        if last.due or not product.reference_takes:
            return last.due
        if last.takes != product.reference_takes:
            return "The reference unit has not been checked on this station yet."
        if last.input != heard:
            # Remembered, since going back to the old input does not bring back its position.
            why = "The device, channel or rate has changed."
            with suppress(AmrError):  # a full disk is reported elsewhere
                self.demand(product.number, why, heard.origin)
            return why
        if not -_CLOCK_SLACK_S < time.time() - last.epoch < product.reference_hours * 3600:
            return f"The last reference check was over {product.reference_hours:g} hours ago."
        return None

    def demand(self, number: int, why: str, origin: Origin = Origin.MICROPHONE) -> None:
        """Stop testing this product until a check passes, or the engineer releases it."""
        self._remember(number, origin, _Check(due=why))

    def passed(self, product: Product, heard: Input) -> None:
        check = _Check(time.time(), heard, product.reference_takes)
        self._remember(product.number, heard.origin, check)

    def release(self, product: Product, heard: Input, reason: str) -> None:
        """The engineer lets testing go on until the next check is due."""
        if not reason.strip():
            raise AmrError("Say why testing may go on, for the audit trail.")
        detail = f"{product.number} {product.name}: {reason}"
        with self._access.change("reference check released", detail):
            self.passed(product, heard)

    def _last(self, number: int, origin: Origin) -> _Check:
        key = _key(number, origin)
        if key not in self._known:
            stored = adapter(_Check).validate_json(self._database.get(key) or "{}")
            self._known.setdefault(key, stored)
        return self._known[key]

    def _remember(self, number: int, origin: Origin, check: _Check) -> None:
        self._database.put(_key(number, origin), adapter(_Check).dump_json(check).decode())
        self._known[_key(number, origin)] = check


def _key(number: int, origin: Origin) -> str:
    return f"reference {number} {origin}"
