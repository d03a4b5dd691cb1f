"""What a new model would have said of the units that were already tested."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path

from amr_desktop.core.errors import Progress, SoundError, no_progress
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Code, Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.history import History, Query
from amr_desktop.storage.product import Product
from amr_desktop.storage.sound_file import read_sound


@dataclass(frozen=True, slots=True)
class Change:
    cycle: int
    time: datetime
    serial: str
    audio: Path
    before: Verdict  # as the station found it
    overruled_to: Verdict | None
    after: Verdict
    why: str  # the first reason of whichever verdict is not a PASS

    @property
    def escapes(self) -> bool:
        """It failed, and would now pass."""
        return self.after == Verdict.PASS


@dataclass(slots=True)
class Replay:
    stored: int  # the product's results, of which only the latest may have been looked at
    changes: list[Change] = field(default_factory=list)  # the gravest first, then the latest
    same: int = 0
    invalid: int = 0  # and staying so: what spoilt a test, such as a loud hall, is not in its audio
    no_audio: int = 0
    too_short: int = 0  # for the new listening window

    @property
    def judged(self) -> int:
        return self.same + len(self.changes)

    @property
    def seen(self) -> int:
        return self.judged + self.invalid + self.no_audio + self.too_short


def replay(
    history: History,
    product: Product,
    inspector: Inspector,
    latest: int | None = None,
    progress: Progress = no_progress,
) -> Replay:
    origin = Origin.DEMO if product.simulated else Origin.MICROPHONE
    query = Query(origin=origin, product=product.number, kind=Kind.UNIT)
    result = Replay(history.counts(query).total())
    count = min(result.stored, latest or result.stored)
    for done, attempt in enumerate(islice(_newest_first(history, query), count)):
        progress(done / count)
        _judge(attempt, inspector, result)
    result.changes.sort(key=lambda change: (not change.escapes, change.before != Verdict.FAIL))
    return result


def _newest_first(history: History, query: Query) -> Iterator[Attempt]:
    page = history.latest(query)
    while page:
        yield from page
        page = history.latest(query, before=page[-1].cycle)


def _judge(attempt: Attempt, inspector: Inspector, result: Replay) -> None:
    old = attempt.inspection
    if old.verdict == Verdict.INVALID:
        result.invalid += 1
        return
    try:
        sound = read_sound(attempt.audio) if attempt.audio else None
    except SoundError:
        sound = None
    if sound is None or attempt.audio is None:
        result.no_audio += 1
        return
    new = inspector.inspect(sound.samples, sound.rate)
    if any(reason.code == Code.TOO_SHORT for reason in new.reasons):
        result.too_short += 1
    elif new.verdict == old.verdict:
        result.same += 1
    else:
        where = (attempt.cycle, attempt.time, attempt.serial, attempt.audio)
        overruled_to = attempt.overrule.verdict if attempt.overrule else None
        why = (new.reasons or old.reasons)[0].text
        result.changes.append(Change(*where, old.verdict, overruled_to, new.verdict, why))
