"""The views: each compares one curve of a unit with the same curve of the good units."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from amr_desktop.core.arrays import Floats, Matrix, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.curves import widened
from amr_desktop.core.inspection.ear import Curve


class Measure(Enum):
    SHAPE = auto()  # any difference, under a shrunk Gaussian
    BUMP = auto()  # the best match to a raised stretch, under a shrunk Gaussian
    RISE = auto()  # every excess, taken together
    PEAK = auto()  # the largest excess


@dataclass(frozen=True, slots=True)
class View:
    curve: Curve
    measure: Measure
    least_db: float  # good units are taken to vary by at least this, however alike they were
    reach: int = 0  # how many points a good unit's peak may move, as its speed varies


VIEWS = (
    View(Curve.LEVEL, Measure.SHAPE, 0.5),
    View(Curve.SPECTRUM, Measure.SHAPE, 0.3),
    View(Curve.NOISE, Measure.BUMP, 0.1),
    View(Curve.HUM, Measure.PEAK, 1.0, reach=3),
    View(Curve.TONES, Measure.PEAK, 0.7, reach=3),
    View(Curve.SWING, Measure.SHAPE, 0.5),
    View(Curve.FLUTTER, Measure.RISE, 0.1),
    View(Curve.IMPACTS, Measure.RISE, 0.1),
    View(Curve.MODULATION, Measure.PEAK, 0.5, reach=8),
    View(Curve.RHYTHM, Measure.PEAK, 0.5, reach=8),
)
_SHRINKAGE = 0.3


@dataclass(frozen=True, slots=True, eq=False)
class Norm:
    """Where one curve of the good units lies, with its rows end to end."""

    centre: Vector
    spread: Vector
    axes: Matrix | None  # takes deviations to directions in which good units vary by 1

    def __post_init__(self) -> None:
        shapes = {
            len(self.centre),
            len(self.spread),
            len(self.spread if self.axes is None else self.axes),
        }
        if len(shapes) > 1 or not (self.spread > 0).all():
            raise AmrError("A view of the good units is inconsistent. Train the model again.")

    def deviations(self, curves: Floats) -> Floats:
        """Units x points, in spreads from the centre."""
        return (curves.reshape(len(curves), -1) - self.centre) / self.spread

    def distances(self, curves: Floats, measure: Measure) -> Floats:
        z = self.deviations(curves)
        z = z if self.axes is None else z @ self.axes
        if measure in (Measure.PEAK, Measure.BUMP):
            return np.logaddexp(0, z.max(axis=1))
        z = np.logaddexp(0, z) if measure == Measure.RISE else z
        distances: Floats = np.sqrt(np.square(z).mean(axis=1))
        return distances


def fit_norm(view: View, curves: Floats) -> Norm:
    values = widened(curves, view.reach).reshape(len(curves), -1).astype(np.float64)
    centre, variance = values.mean(axis=0), values.var(axis=0)
    # A few units tell the spread at one point poorly, so it borrows from the others.
    spread = np.sqrt((variance + np.median(variance)) / 2 + view.least_db**2)
    if view.measure in (Measure.RISE, Measure.PEAK):
        return Norm(centre, spread, None)
    z = (values - centre) / spread
    covariance = (1 - _SHRINKAGE) * z.T @ z / len(z) + _SHRINKAGE * np.eye(len(centre))
    whitening = np.linalg.inv(np.linalg.cholesky(covariance)).T
    if view.measure == Measure.SHAPE:
        return Norm(centre, spread, whitening)
    matches = (_bumps(len(centre)) / spread) @ whitening
    matches /= np.linalg.norm(matches, axis=1, keepdims=True)
    return Norm(centre, spread, whitening @ matches.T)


def _bumps(points: int) -> Floats:
    """Raised stretches of several widths at every other place, as changes of a curve of mean 0."""
    at = np.arange(points)
    raised = [
        (start <= at) & (at < start + width)
        for width in (8, 14)
        for start in range(0, points - width // 2, 2)
    ]
    bumps = np.array(raised, float)
    return bumps - bumps.mean(axis=1, keepdims=True)  # type: ignore[no-any-return]
