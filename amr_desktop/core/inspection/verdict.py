"""What an inspection says. These values are stored with every result."""

from dataclasses import dataclass, field
from enum import StrEnum


class Verdict(StrEnum):
    PASS = "PASS"  # properly heard, and within the limits
    FAIL = "FAIL"  # outside the limits
    INVALID = "INVALID"  # not properly heard: test again


class Code(StrEnum):
    """Why a unit did not pass. Records and other programs keep these, so they never change."""

    TOO_LOUD = "too_loud"
    TOO_QUIET = "too_quiet"
    WHINE = "whine"
    HISS = "hiss"
    TICK = "tick"
    WOBBLE = "wobble"
    BURST = "burst"
    UNSTEADY = "unsteady"
    SPECTRUM = "spectrum"

    UNREADABLE = "unreadable"
    NOT_A_NUMBER = "not_a_number"
    TOO_SHORT = "too_short"
    LOW_RATE = "low_rate"
    SILENCE = "silence"
    NOT_RUNNING = "not_running"
    STOPPED = "stopped"
    CLIPPED = "clipped"
    DROPOUT = "dropout"


@dataclass(frozen=True, slots=True)
class Plot:
    """One curve of the unit, against the band in which good units lie."""

    title: str
    x_label: str
    y_label: str
    x: tuple[float, ...]
    unit: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]
    marked_x: float | None = None


@dataclass(frozen=True, slots=True)
class Reason:
    code: str  # a `Code`, or one of the station's own
    text: str
    hz: float | None = None  # a tone's or band's frequency, or the rate of ticks or wobble
    excess_db: float | None = None  # above the typical good unit; below it if negative
    plot: Plot | None = None


@dataclass(frozen=True, slots=True)
class Inspection:
    verdict: Verdict
    score: float | None = None  # from 0, with the limit at 1; None if INVALID
    marginal: bool = False  # a PASS that is near the limit
    label: str | None = None  # the good class on PASS; else a known fault, if one matches
    reasons: tuple[Reason, ...] = ()  # the strongest first; at least one unless it is a PASS
    level_db: float | None = None  # in the model's band, below full scale
    scores: dict[str, float] = field(default_factory=dict)  # of each view, on the scale of `score`
