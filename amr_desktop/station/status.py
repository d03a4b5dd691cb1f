"""What the station is doing, as one value that any thread may read."""

from dataclasses import dataclass
from enum import StrEnum

from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.origin import Input
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.products import Released


class Phase(StrEnum):
    IDLE = "idle"
    LISTENING = "listening"
    STORING = "storing"  # lasts only while the disk refuses the result


@dataclass(frozen=True, slots=True, eq=False)
class Status:
    phase: Phase = Phase.IDLE
    kind: Kind = Kind.UNIT  # of the test in progress
    progress: float = 0.0
    released: Released | None = None
    input: Input | None = None
    operator: str = ""
    serial: str = ""  # of the unit under test, or scanned for the next
    result: Attempt | None = None  # stored, and latched until the next unit
    stop: Reason | None = None  # why no unit can be tested
    refusal: Reason | None = None  # why the last scan or start was turned down
    warning: str | None = None
    remote: bool = False  # the PLC is in control

    @property
    def ready(self) -> bool:
        return self.phase == Phase.IDLE and self.stop is None
