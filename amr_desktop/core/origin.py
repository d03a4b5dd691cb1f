"""Where a sound came from. Only a microphone's results are production results."""

from dataclasses import dataclass
from enum import StrEnum


class Origin(StrEnum):
    MICROPHONE = "microphone"
    FILE = "file"
    DEMO = "demo"


@dataclass(frozen=True, slots=True)
class Input:
    """One channel of one source, as it is really running."""

    origin: Origin
    name: str
    channel: int
    rate: int
