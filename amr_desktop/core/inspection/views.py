"""The views: each compares one curve of a unit with the same curve of the good units."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np

from amr_desktop.core.arrays import Floats, Matrix, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.curves import widened
from amr_desktop.core.inspection.ear import Curve


class Measure(Enum):
    SHAPE = auto()  # any difference, under a shrunk Gaussian
    BUMP = auto()  # the best match to a raised or sunken stretch, under a shrunk Gaussian
    RISE = auto()  # every excess, taken together
    PEAK = auto()  # the largest excess


@dataclass(frozen=True, slots=True)
class View:
    curve: Curve
    measure: Measure
    least_db: float  # good units are taken to vary by at least this, however alike they were
    usual: float  # the distance of a good unit, where the product is very uniform
    scatter: float  # how much that varies: most in the views that speed and the hall disturb
    reach: int = 0  # how many points a good unit's peak may move, as its speed varies

    @property
    def gaussian(self) -> bool:
        return self.measure in (Measure.SHAPE, Measure.BUMP)


# A stored limit means what it does only under these curves and measures: changing them, or their
# order, needs a new version of the model format. The numbers are used in training alone.
VIEWS = (
    View(Curve.LEVEL, Measure.SHAPE, 0.5, 0.7, 0.6),
    View(Curve.SPECTRUM, Measure.SHAPE, 0.3, 0.7, 0.18),
    View(Curve.BALANCE, Measure.SHAPE, 0.3, 0.7, 0.17),
    View(Curve.NOISE, Measure.BUMP, 0.1, 3.0, 0.55),
    View(Curve.LOW_TONES, Measure.PEAK, 1.0, 1.6, 1.1, reach=3),
    View(Curve.MID_TONES, Measure.PEAK, 0.7, 1.6, 0.75, reach=3),
    View(Curve.HIGH_TONES, Measure.PEAK, 0.7, 1.8, 0.45, reach=3),
    View(Curve.BURSTS, Measure.PEAK, 0.5, 1.8, 2.0, reach=1),
    View(Curve.SWING, Measure.SHAPE, 0.5, 0.8, 0.28),
    View(Curve.FLUTTER, Measure.RISE, 0.1, 1.0, 0.05),
    View(Curve.IMPACTS, Measure.RISE, 0.1, 0.9, 0.4),
    View(Curve.MODULATION, Measure.PEAK, 0.5, 2.8, 0.5, reach=10),
    View(Curve.RHYTHM, Measure.PEAK, 0.5, 3.0, 0.45, reach=10),
    View(Curve.PHASES, Measure.SHAPE, 0.3, 0.7, 0.1),
)
_SHRINKAGE = 0.3
_PAUSING_SHARE, _UNJUDGED_DB = 0.75, 1000
_NEARBY = 50  # points each side
_BUMP_WIDTHS = (6, 10, 14)


@dataclass(frozen=True, slots=True, eq=False)
class Norm:
    """Where one curve of the good units lies, with its rows end to end."""

    centre: Vector
    spread: Vector
    whitening: Matrix | None  # takes deviations to directions in which good units vary by 1

    def __post_init__(self) -> None:
        square = self.whitening is None or self.whitening.shape == self.centre.shape * 2
        if not (square and self.spread.shape == self.centre.shape and (self.spread > 0).all()):
            raise AmrError("A view of the good units is inconsistent. Train the model again.")

    def deviations(self, curves: Floats) -> Floats:
        """Units x points, in spreads from the centre."""
        return (curves.reshape(len(curves), -1) - self.centre) / self.spread

    def distances(self, curves: Floats, measure: Measure) -> Floats:
        z = self.deviations(curves)
        if self.whitening is None:
            return softplus(z.max(axis=1)) if measure == Measure.PEAK else _rms(softplus(z))
        z = z @ self.whitening
        if measure != Measure.BUMP:
            # Not squared: one tone would count as much as a change all over, and tones have a view.
            return np.asarray(np.abs(z).mean(axis=1))
        bumps = (_bumps(len(self.centre)) / self.spread) @ self.whitening
        match = np.abs(z @ bumps.T / np.linalg.norm(bumps, axis=1)).max(axis=1)
        # A unit that differs all over, as one at another speed does, matches some bump by chance.
        unexplained = _rms(z) ** 2 - match**2 / z.shape[1]
        return softplus(match / np.sqrt(1 + 0.3 * np.maximum(unexplained - 1, 0)))


def softplus(values: Floats) -> Floats:
    """The positive part, with a rounded corner."""
    positive: Floats = np.logaddexp(0, values)
    return positive


def points_of(view: View, curves: Floats) -> Floats:
    """The curves of good units as `fit_norm` takes them: each peak covers where it may move."""
    return widened(curves, view.reach).astype(np.float64)


def fit_norm(view: View, points: Floats) -> Norm:
    centre, variance = points.mean(axis=0), points.var(axis=0)
    # A few units tell the spread at one point poorly, so it borrows from the others. Stray peaks
    # keep to parts of a curve, and the rest of it should not pay for them.
    others = _nearby_mean(variance) if view.measure == Measure.PEAK else np.median(variance)
    spread = np.sqrt((variance + others) / 2 + view.least_db**2)
    if view.curve == Curve.PHASES and points.any(axis=1).mean() < _PAUSING_SHARE:
        spread += _UNJUDGED_DB  # the product has no pause, and a chance dip does not make one
    if not view.gaussian:
        return Norm(centre.ravel(), spread.ravel(), None)
    z = (points - centre) / spread
    # With few points, learning how they move together would excuse any tilt, however large.
    shrinkage = _SHRINKAGE if len(centre) > 8 else 0.7
    covariance = (1 - shrinkage) * z.T @ z / len(z) + shrinkage * np.eye(len(centre))
    if view.measure == Measure.BUMP:  # a gentle tilt is the spectrum view's business
        at = np.arange(len(centre))
        covariance += 3 * np.exp(-0.5 * ((at[:, None] - at) / 20) ** 2)
    variances, directions = np.linalg.eigh(covariance)
    return Norm(centre, spread, directions / np.sqrt(variances) @ directions.T)


def _rms(values: Floats) -> Floats:
    rms: Floats = np.sqrt(np.square(values).mean(axis=1))
    return rms


def _nearby_mean(values: Floats) -> Floats:
    at = np.arange(values.shape[-1])
    first, last = np.maximum(at - _NEARBY, 0), np.minimum(at + _NEARBY, at[-1])
    sums = values.cumsum(axis=-1)
    means: Floats = (sums[..., last] - sums[..., first] + values[..., first]) / (last - first + 1)
    return means


@cache
def _bumps(points: int) -> Floats:
    """Raised stretches of several widths at every place, as changes of a curve of mean 0."""
    at = np.arange(points)
    raised = [
        (start <= at) & (at < start + width)
        for width in _BUMP_WIDTHS
        for start in range(points - width // 2)
    ]
    bumps: Floats = np.array(raised, float)
    bumps -= bumps.mean(axis=1, keepdims=True)
    return bumps
