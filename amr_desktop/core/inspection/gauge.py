"""One number for how far a unit is from the good ones, from all the views."""

from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import Curve, Curves
from amr_desktop.core.inspection.views import VIEWS, Norm, fit_norm, points_of, softplus

_FOLDS = 20
_MOST_ODD = 4.0
# Stored limits depend on these two: changing them needs a new version of the model format.
_SOFTNESS = 1.8
_TYPICAL_DISTANCE = 1.0


@dataclass(frozen=True, slots=True, eq=False)
class Gauge:
    norms: tuple[Norm, ...]  # one for each of `VIEWS`
    typical: Vector  # the distance in each view of good units that its norm has not heard
    scatter: Vector  # and how much that varies

    def __post_init__(self) -> None:
        counts = {len(VIEWS), len(self.norms), len(self.typical), len(self.scatter)}
        whitened = [norm.whitening is not None for norm in self.norms]
        if len(counts) > 1 or whitened != [v.gaussian for v in VIEWS] or (self.scatter <= 0).any():
            raise AmrError("The views of the good units are inconsistent. Train the model again.")

    def norm(self, curve: Curve) -> Norm:
        return self.norms[[view.curve for view in VIEWS].index(curve)]

    def oddness(self, curves: Curves) -> Floats:
        """Units x views. Good units are near 0 in every view, give or take 1."""
        return (_distances(self.norms, curves) - self.typical) / self.scatter


@dataclass(frozen=True, slots=True, eq=False)
class Calibration:
    gauge: Gauge
    held_out: Floats  # the oddness of each take, under norms that have not heard its unit
    unheard: list[Gauge]  # for each take, the gauge with those norms


def combined(oddness: Floats) -> Floats:
    """The distance from the good units: a soft maximum over the last axis, which is positive.

    One view far out decides alone, as it would under a maximum. Near the limit it acts more like
    a sum, since a real fault often shows a little in several views.
    """
    peak = oddness.max(axis=-1)
    shares = np.exp((oddness - peak[..., None]) / _SOFTNESS)
    return softplus(peak + _SOFTNESS * np.log(shares.mean(axis=-1)) + _TYPICAL_DISTANCE)


def calibrate(curves: Curves, units: np.ndarray) -> Calibration:
    """Fit the norms to good takes. `units` numbers the takes that must be held out together."""
    folds = np.unique(units, return_inverse=True)[1] % _FOLDS
    distances = np.empty((len(units), len(VIEWS)))
    points = [points_of(view, curves[view.curve]) for view in VIEWS]

    def fit(chosen: np.ndarray | slice) -> tuple[Norm, ...]:
        return tuple(fit_norm(view, each[chosen]) for view, each in zip(VIEWS, points, strict=True))

    fold_norms = []
    for fold in range(folds.max() + 1):
        fold_norms.append(fit(folds != fold))
        distances[folds == fold] = _distances(fold_norms[-1], subset(curves, folds == fold))
    typical, scatter = _scale(distances)
    return Calibration(
        Gauge(fit(slice(None)), typical, scatter),
        (distances - typical) / scatter,
        [Gauge(fold_norms[fold], typical, scatter) for fold in folds],
    )


def remoteness(curves: Curves, strangers: float) -> Floats:
    """A rough distance of each take from the middle, which this share of strangers cannot move."""
    norms = []
    for view in VIEWS:
        points = points_of(view, curves[view.curve])
        rising, most = np.sort(points, axis=0), int(strangers * len(points))
        norms.append(fit_norm(view, points.clip(rising[most], rising[-1 - most])))
    distances = _distances(tuple(norms), curves)
    typical = np.median(distances, axis=0)
    return combined((distances - typical) / _expected_scatter(typical))


def subset(curves: Curves, chosen: np.ndarray) -> Curves:
    return {curve: values[chosen] for curve, values in curves.items()}


def _distances(norms: tuple[Norm, ...], curves: Curves) -> Floats:
    pairs = zip(VIEWS, norms, strict=True)
    return np.stack([norm.distances(curves[view.curve], view.measure) for view, norm in pairs], 1)


def _scale(distances: Floats) -> tuple[Floats, Floats]:
    typical, high = np.quantile(distances, (0.5, 0.85), axis=0)
    # From a few units alone the scatter is erratic, and where it is too small one view drowns all.
    scatter = np.hypot(_expected_scatter(typical), 0.4 * (high - typical))
    # A stray click in one good take should dull the view of impacts, not raise the limit for all.
    extreme = np.quantile(distances, 0.98, axis=0, method="higher")
    return typical, np.maximum(scatter, (extreme - typical) / _MOST_ODD)


def _expected_scatter(typical: Floats) -> Floats:
    usual, scatter = np.array([(view.usual, view.scatter) for view in VIEWS]).T
    expected: Floats = scatter * np.maximum(typical / usual, 1) ** 0.4
    return expected
