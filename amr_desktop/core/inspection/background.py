"""The hall with no unit running."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from amr_desktop.core.arrays import Floats, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import MIN_SECONDS, Curve, Description, Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge, combined
from amr_desktop.core.inspection.hearing import NOT_RUNNING, NOT_RUNNING_DB, Hearing
from amr_desktop.core.inspection.listening import SHORTEST_SHARE, Heard, Window
from amr_desktop.core.inspection.verdict import Code, Reason
from amr_desktop.core.take import Take

HALL_ONLY = Reason(Code.NOT_RUNNING, f"Only the hall was heard, and no unit. {NOT_RUNNING}")
_HALL_IN_PART = Reason(
    Code.STOPPED,
    "Only the hall was heard for a part of the test. Keep the unit running for the whole test, "
    "as the good units were.",
)
_ABOVE_HALL_DB = 10.0
_ALIKE_DB = 4.0  # the mean difference of spectra within which a real hall stays
_PART_S, _DROP_DB = 0.2, 2.5
_BY_DESIGN_SHARE = 0.3  # of the good takes
_SLACK_DB = 3.0
_MOST_STRETCHES = 20


@dataclass(frozen=True, slots=True, eq=False)
class Typical:
    """The sound of the good units."""

    level_db: float
    spectrum: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Background:
    level_db: float
    spectrum: Vector
    distance: float | None  # of its stretch nearest to the good units; None if too quiet to judge
    in_pauses: bool  # whether the good units pause, so that it is heard alone by design

    def __post_init__(self) -> None:
        if not np.isfinite([self.level_db, self.distance or 0]).all():
            raise AmrError("The background is inconsistent. Train the model again.")

    def passes(self, limit: float) -> bool:
        return self.distance is not None and self.distance <= limit

    def stop(self, ear: Ear, heard: Heard, good: Typical) -> Reason | None:
        return _HALL_IN_PART if not self.in_pauses and self.is_part_of(ear, heard, good) else None

    def is_all_of(self, sound: Description, good: Typical) -> bool:
        """Whether the sound is more like the hall, however loud that is today, than like a unit."""
        spectrum = sound.curves[Curve.SPECTRUM]
        hall_db, good_db = (np.abs(spectrum - to).mean() for to in (self.spectrum, good.spectrum))
        off_hall_db, off_good_db = (abs(sound.level_db - to.level_db) for to in (self, good))
        # At another level it must be plainer, since many a fan sounds like a louder hall.
        if hall_db < min(_ALIKE_DB, good_db * (1 if off_hall_db < _SLACK_DB else 0.6)):
            return True
        return bool(hall_db + off_hall_db / 2 < min(5, 0.4 * (good_db + off_good_db / 2)))

    def is_part_of(self, ear: Ear, heard: Heard, good: Typical) -> bool:
        """Finds a stop that lowers the level too little to be a lull, as the hall is so loud."""
        steps = round(_PART_S / heard.step_s)
        parts_db = np.convolve(heard.course_db, np.full(steps, 1 / steps), "valid")
        at = int(parts_db.argmin())
        if parts_db[at] > min(heard.usual_db(0.9) - _DROP_DB, self.level_db + _ABOVE_HALL_DB):
            return False
        part = heard.samples[round(at * heard.step_s * ear.rate) :]
        part = part[: round((_PART_S + 0.1) * ear.rate)]  # the course is smoothed over 0.1 s
        return self.is_all_of(ear.describe(part, ear.rate), good)

    def is_far_below(self, sound: Description) -> bool:
        return sound.level_db > self.level_db + _ABOVE_HALL_DB


def lacks_the_unit(ear: Ear, sound: Description, gauge: Gauge, hearing: Hearing) -> bool:
    """Whether the sound is what would be left of a good take if its unit were switched off.

    That is quieter, louder in no band, and far quieter in those which the unit fills. It finds a
    noisy hall alone even if no background was recorded.
    """
    # Where good units differ much in level, a new one may well be quieter than all of them.
    if sound.level_db > 2 * hearing.quietest_db - hearing.level_db - _SLACK_DB:
        return False
    widths = np.gradient(ear.axis(Curve.SPECTRUM))
    unit, good = (
        spectrum - 10 * np.log10(widths @ 10 ** (spectrum / 10))
        for spectrum in (sound.curves[Curve.SPECTRUM], gauge.norm(Curve.SPECTRUM).centre)
    )
    reshaped_db = np.convolve(unit - good, np.full(4, 0.25), "valid")
    gain_db = sound.level_db - hearing.level_db
    louder_db, quieter_db = reshaped_db.max() + gain_db, -reshaped_db.min() - gain_db
    return bool(louder_db < _SLACK_DB and quieter_db > max(NOT_RUNNING_DB, _SLACK_DB - gain_db))


def hall_stretches(takes: Sequence[Take], window: Window) -> list[Description]:
    """As long as the listening window, or all of a shorter recording."""
    stretches = []
    for take in takes:
        length = min(len(take.samples), round(window.seconds * take.rate))
        count = min(_MOST_STRETCHES, -(-len(take.samples) // max(1, length)))
        for start in np.linspace(0, len(take.samples) - length, count).astype(int):
            stretch = take.samples[start : start + length]
            if length >= SHORTEST_SHARE * MIN_SECONDS * take.rate and np.isfinite(stretch).all():
                stretches.append(window.ear.describe(stretch, take.rate))
    return stretches


def learn_background(
    ear: Ear, stretches: Sequence[Description], heard: Sequence[Heard]
) -> Background:
    curves, good = stacked(stretches), typical_of(heard)
    hall = Background(
        float(np.median(curves[Curve.LEVEL])),
        np.median(curves[Curve.SPECTRUM], axis=0).astype(float),
        distance=None,
        in_pauses=False,
    )
    pausing = sum(hall.is_part_of(ear, each, good) for each in heard)
    return replace(hall, in_pauses=pausing > _BY_DESIGN_SHARE * len(heard))


def fit_background(
    ear: Ear,
    stretches: Sequence[Description],
    heard: Sequence[Heard],
    gauge: Gauge,
    hearing: Hearing,
) -> Background | None:
    if not stretches:
        return None
    judged = [not hearing.far_quieter(stretch.level_db) for stretch in stretches]
    distances = combined(gauge.oddness(stacked(stretches)))[judged]
    nearest = float(distances.min()) if len(distances) else None
    return replace(learn_background(ear, stretches, heard), distance=nearest)


def typical_of(heard: Sequence[Heard]) -> Typical:
    spectra = [each.description.curves[Curve.SPECTRUM] for each in heard]
    return Typical(float(np.median([each.level_db for each in heard])), np.mean(spectra, axis=0))
