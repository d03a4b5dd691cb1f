"""Recording unit after unit with no button: each take begins when its unit does."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from amr_desktop.audio.source import Block
from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.inspection.ear import MAX_RATE, MIN_RATE, Ear
from amr_desktop.core.inspection.guidance import check_take
from amr_desktop.core.take import BACKGROUND, Take, folded
from amr_desktop.station.onset import Onset, threshold_db
from amr_desktop.storage.dataset import Entry

_COMPARED = 6  # earlier takes
_ABOVE_HALL_DB = 5.0
_ABOVE_QUIETEST_DB = 10.0  # with no background recorded
_STEPS_KEPT = 100  # ten seconds


class UnitGate:
    """A recorder's gate. It opens when a unit starts, once the bench has been quiet."""

    def __init__(self, hall: Take | None, units: Sequence[Take] = ()) -> None:
        hall_db = _level_db(hall.samples, hall.rate) if hall else None
        self._threshold_db = None if hall_db is None else hall_db + _ABOVE_HALL_DB
        if units:  # then as the station's sound trigger will, so that takes begin as tests do
            unit_db = median(_level_db(take.samples, take.rate) for take in units)
            self._threshold_db = threshold_db(unit_db, hall_db)
        self._levels_db: deque[float] = deque(maxlen=_STEPS_KEPT)
        self._onset: Onset | None = None
        self._rate = 0
        self.opened = False

    @property
    def armed(self) -> bool:
        return self._onset is not None and self._onset.armed

    def __call__(self, block: Block) -> Samples | None:
        if self._onset is None or block.input.rate != self._rate:
            self._rate = block.input.rate
            self._onset = Onset(0, self._rate, self._excess_db)
        begun = self._onset.push(block.samples)
        self.opened = begun is not None
        return begun

    def _excess_db(self, step: Samples) -> float:
        level_db = _level_db(step, self._rate)
        if self._threshold_db is not None:
            return level_db - self._threshold_db
        self._levels_db.append(level_db)
        return level_db - min(self._levels_db) - _ABOVE_QUIETEST_DB


def gate_for(label: str, takes: Sequence[Entry]) -> UnitGate:
    return UnitGate(_hall(takes), _latest(label, takes))


def objection(entry: Entry, seconds: float, takes: Sequence[Entry], *, alike: bool) -> str | None:
    """Why a new take must be turned away. With `alike`, it should resemble those of its label."""
    take = entry.load()
    if take.seconds < seconds - 0.05:
        return f"It was stopped after {take.seconds:.1f} of {seconds:g} s."
    if take.label == BACKGROUND:
        return None if take.samples.any() else "It is silent. Check the microphone."
    earlier = [each for each in takes if each.path != entry.path]
    others = _latest(take.label, earlier) if alike else []
    return check_take(take.samples, take.rate, others, _hall(earlier))


def _hall(takes: Sequence[Entry]) -> Take | None:
    return next(iter(_latest(BACKGROUND, takes, 1)), None)


def _latest(label: str, takes: Sequence[Entry], count: int = _COMPARED) -> list[Take]:
    loaded = []
    for entry in [each for each in takes if folded(each.label) == folded(label)][-count:]:
        try:
            loaded.append(entry.load())
        except SoundError:
            continue  # the list of takes says so
    return loaded


def _level_db(samples: Samples, rate: int) -> float:
    return Ear(min(max(rate, MIN_RATE), MAX_RATE)).level_db(samples, rate)
