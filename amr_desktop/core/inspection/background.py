"""The hall with no unit running."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import MIN_SECONDS, Curve, Description, Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge, combined
from amr_desktop.core.inspection.hearing import NOT_RUNNING_DB, Hearing
from amr_desktop.core.inspection.listening import SHORTEST_SHARE, Window
from amr_desktop.core.inspection.views import Norm
from amr_desktop.core.take import Take

_ABOVE_HALL_DB = 10.0
_SLACK_DB = 3.0
_MOST_STRETCHES = 20


@dataclass(frozen=True, slots=True, eq=False)
class Background:
    level_db: float
    spectrum: Vector
    distance: float | None  # of its stretch nearest to the good units; None if too quiet to judge

    def __post_init__(self) -> None:
        if not np.isfinite([self.level_db, self.distance or 0]).all():
            raise AmrError("The background is inconsistent. Train the model again.")

    def passes(self, limit: float) -> bool:
        return self.distance is not None and self.distance <= limit

    def is_all_of(self, sound: Description, good_spectrum: Norm, good_db: float) -> bool:
        """Whether the sound is much more like the hall than like a good unit."""

        def apart(spectrum: Vector, level_db: float) -> float:
            shape = np.abs(sound.curves[Curve.SPECTRUM] - spectrum).mean()
            return float(shape + abs(sound.level_db - level_db) / 2)

        from_hall = apart(self.spectrum, self.level_db)
        return from_hall < min(5, 0.4 * apart(good_spectrum.centre, good_db))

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


def fit_background(
    takes: Sequence[Take], window: Window, gauge: Gauge, hearing: Hearing
) -> Background | None:
    """From stretches as long as the listening window, or from all of a shorter recording."""
    stretches = []
    for take in takes:
        length = min(len(take.samples), round(window.seconds * take.rate))
        count = min(_MOST_STRETCHES, -(-len(take.samples) // max(1, length)))
        for start in np.linspace(0, len(take.samples) - length, count).astype(int):
            stretch = take.samples[start : start + length]
            if length >= SHORTEST_SHARE * MIN_SECONDS * take.rate and np.isfinite(stretch).all():
                stretches.append(window.ear.describe(stretch, take.rate))
    if not stretches:
        return None
    curves = stacked(stretches)
    judged = [not hearing.far_quieter(stretch.level_db) for stretch in stretches]
    distances = combined(gauge.oddness(curves))[judged]
    return Background(
        float(np.median(curves[Curve.LEVEL])),
        np.median(curves[Curve.SPECTRUM], axis=0).astype(float),
        float(distances.min()) if len(distances) else None,
    )
