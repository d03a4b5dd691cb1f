"""What a station tests."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fnmatch import fnmatchcase

from amr_desktop.core.errors import AmrError
from amr_desktop.core.settings import require_range
from amr_desktop.core.take import folded

DEMO_NUMBER = 0
MAX_NUMBER = 65_535  # one Modbus register
_MAX_TEXT = 100


class Trigger(StrEnum):
    """What starts a test, besides the button, the space bar and a foot switch."""

    BUTTON = "button"
    SCAN = "scan"
    SOUND = "sound"


@dataclass(frozen=True, slots=True, kw_only=True)
class Product:
    number: int
    name: str
    trigger: Trigger = Trigger.BUTTON
    serial_pattern: str = ""  # "#" is a digit, "?" any one character and "*" any run of them
    rework: bool = False  # a failed unit may be tested again without the engineer
    good_take: str | None = None  # the name of a sound that `Products` keeps
    reference_takes: tuple[str, ...] = ()
    reference_hours: float = 8.0
    retired: bool = False
    simulated: bool = False  # trained on the demo line, so never for a microphone

    def __post_init__(self) -> None:
        require_range("The product number", self.number, DEMO_NUMBER, MAX_NUMBER)
        require_range("The length of the product's name", len(self.name.strip()), 1, _MAX_TEXT)
        require_range("The length of the serial pattern", len(self.serial_pattern), 0, _MAX_TEXT)
        require_range("The hours between reference checks", self.reference_hours, 0.1, 8760)
        for name in filter(None, (self.good_take, *self.reference_takes)):
            if not name.replace(".", "", 1).isalnum():
                raise AmrError(f'"{name}" is not the name of a sound that a product keeps.')

    def accepts(self, serial: str) -> bool:
        pattern = folded(self.serial_pattern).replace("[", "[[]").replace("#", "[0-9]")
        return not pattern or (bool(serial) and fnmatchcase(folded(serial), pattern))


@dataclass(frozen=True, slots=True)
class Release:
    """One version of a product's model. The latest is in use; a rollback is a new version."""

    version: int
    model: str  # its hash
    provisional: bool
    time: datetime
    engineer: str
    reason: str
