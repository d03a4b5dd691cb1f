"""The topics and the JSON that the plant receives. docs/line.md promises them."""

import hashlib
import json
import platform
import uuid
from dataclasses import dataclass
from urllib.parse import quote

from amr_desktop import __version__
from amr_desktop.core.origin import Origin
from amr_desktop.line.condition import Condition
from amr_desktop.station.status import Phase, Status
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.folder import DataFolder

VERSION = 1


@dataclass(frozen=True, slots=True)
class Message:
    topic: str
    payload: str


@dataclass(frozen=True, slots=True)
class Sender:
    prefix: str
    station: str
    station_id: str  # tells apart stations of one name, such as two on one computer

    def result(self, attempt: Attempt) -> Message:
        subject = "reference" if attempt.kind == Kind.REFERENCE else "result"
        return self._message(subject, _fields(attempt))

    def overrule(self, attempt: Attempt) -> Message:
        assert attempt.overrule is not None
        own = uuid.uuid5(uuid.NAMESPACE_OID, f"{attempt.id} {attempt.overrule.time.isoformat()}")
        return self._message(
            "overrule", _fields(attempt) | {"id": str(own), "result_id": attempt.id}
        )

    def online(self, status: Status, condition: Condition) -> Message:
        fault, released = condition.fault(status), status.released
        state = "fault" if fault else "ready" if status.phase == Phase.IDLE else "testing"
        fields = {
            "station": self.station,
            "online": True,
            "state": state,
            "code": fault and fault.code,
            "reason": fault and fault.text,
            "product": released and released.product.number,
            "product_name": released and released.product.name,
            "source": status.input and status.input.origin,
            "plc": status.remote,
            "commissioning": condition.commissioning,
            "software": __version__,
        }
        return self._message("status", fields)

    def offline(self) -> Message:
        fields = {"station": self.station, "online": False, "state": "offline"}
        return self._message("status", fields)

    @property
    def root(self) -> str:
        name = "".join(
            quote(c, safe="", errors="replace") if c in "/+#%$" or not c.isprintable() else c
            for c in self.station
        )
        return f"{self.prefix}/{name}/{self.station_id}"

    def _message(self, subject: str, fields: dict[str, object]) -> Message:
        whole = {"version": VERSION, "station_id": self.station_id, **fields}
        return Message(f"{self.root}/{subject}", json.dumps(whole, allow_nan=False))


def station_id(folder: DataFolder) -> str:
    """Not stored, so that a backup restored on a second computer makes a second station."""
    place = f"{platform.node()} {folder.path.resolve()}"
    return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:8]


def _fields(attempt: Attempt) -> dict[str, object]:
    fields = attempt.summary()
    del fields["audio"]  # a path on this computer
    simulated = attempt.input.origin != Origin.MICROPHONE
    return fields | {"outcome": attempt.outcome, "simulated": simulated}
