"""The record of one test."""

import uuid
from dataclasses import asdict, dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from amr_desktop.core.inspection.verdict import Inspection, Verdict
from amr_desktop.core.origin import Input, Origin
from amr_desktop.storage.database import now


class Kind(StrEnum):
    UNIT = "unit"
    REFERENCE = "reference"  # a check of the station, which says nothing about production
    REFUSED = "refused"  # a PLC's start that could not be served: always INVALID, with no audio


@dataclass(frozen=True, slots=True)
class Overrule:
    time: datetime
    engineer: str
    verdict: Verdict
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    cycle: int = 0  # given when it is stored, and counting up from 1
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    time: datetime = field(default_factory=now)
    kind: Kind = Kind.UNIT
    input: Input
    station: str
    operator: str
    serial: str  # may be empty
    number: int = 1  # among the attempts on this serial
    product: int
    product_name: str
    model: str
    provisional: bool = False
    inspection: Inspection  # what the station found, which an overrule never changes
    set_aside: bool = False  # the third RETEST, after which the unit counts as failed
    audio: Path | None = None
    overrule: Overrule | None = None  # the latest

    @property
    def production(self) -> bool:
        return self.input.origin == Origin.MICROPHONE and self.kind != Kind.REFERENCE

    @property
    def outcome(self) -> Verdict:
        """What stands for the unit."""
        if self.overrule:
            return self.overrule.verdict
        return Verdict.FAIL if self.set_aside else self.inspection.verdict

    def summary(self) -> dict[str, object]:
        """Plain values under the names that docs/command-line.md promises to other programs."""
        found, overrule = self.inspection, self.overrule
        return {
            "cycle": self.cycle,
            "id": self.id,
            "time": self.time.isoformat(timespec="milliseconds"),
            "station": self.station,
            "operator": self.operator,
            "kind": self.kind,
            "source": self.input.origin,
            "serial": self.serial,
            "attempt": self.number,
            "product": self.product,
            "product_name": self.product_name,
            "model": self.model,
            "provisional": self.provisional,
            "verdict": found.verdict,
            "score": found.score,
            "marginal": found.marginal,
            "label": found.label,
            "level_db": found.level_db,
            "codes": [reason.code for reason in found.reasons],
            "reasons": [reason.text for reason in found.reasons],
            "set_aside": self.set_aside,
            "overrule": overrule and {**asdict(overrule), "time": overrule.time.isoformat()},
            "audio": self.audio and str(self.audio),
        }
