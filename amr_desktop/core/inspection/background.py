"""The hall with no unit running."""

from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import Curve, Description
from amr_desktop.core.inspection.views import Norm

_ABOVE_HALL_DB = 10.0


@dataclass(frozen=True, slots=True, eq=False)
class Background:
    level_db: float
    spectrum: Vector
    distance: float  # of its stretch that is nearest to the good units

    def __post_init__(self) -> None:
        if not np.isfinite([self.level_db, self.distance]).all():
            raise AmrError("The background is inconsistent. Train the model again.")

    def is_all_of(self, sound: Description, good_spectrum: Norm, good_db: float) -> bool:
        """Whether the sound is much more like the hall than like a good unit."""

        def apart(spectrum: Vector, level_db: float) -> float:
            shape = np.abs(sound.curves[Curve.SPECTRUM] - spectrum).mean()
            return float(shape + abs(sound.level_db - level_db) / 2)

        from_hall = apart(self.spectrum, self.level_db)
        return from_hall < min(5, 0.4 * apart(good_spectrum.centre, good_db))

    def is_far_below(self, sound: Description) -> bool:
        return sound.level_db > self.level_db + _ABOVE_HALL_DB
