"""One number for how far a unit is from the good ones, from all the views."""

from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import Curve, Curves
from amr_desktop.core.inspection.views import VIEWS, Norm, fit_norm

_FOLDS = 20


@dataclass(frozen=True, slots=True, eq=False)
class Gauge:
    norms: tuple[Norm, ...]  # one for each of `VIEWS`
    typical: Vector  # the distance in each view of good units that its norm has not heard
    scatter: Vector  # and how much that varies

    def __post_init__(self) -> None:
        counts = {len(VIEWS), len(self.norms), len(self.typical), len(self.scatter)}
        if len(counts) > 1 or not (self.scatter > 0).all():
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
    """A soft maximum over the last axis, which is positive."""
    peak = oddness.max(axis=-1)
    soft = peak + np.log(np.exp(oddness - peak[..., None]).sum(axis=-1))
    return np.logaddexp(0, soft)


def calibrate(curves: Curves, units: np.ndarray) -> Calibration:
    """Fit the norms to good takes. `units` numbers the takes that must be held out together."""
    folds = np.unique(units, return_inverse=True)[1] % _FOLDS
    distances = np.empty((len(units), len(VIEWS)))
    fold_norms = []
    for fold in range(folds.max() + 1):
        fold_norms.append(_fit(subset(curves, folds != fold)))
        distances[folds == fold] = _distances(fold_norms[-1], subset(curves, folds == fold))
    typical, scatter = _scale(distances, len(set(units)))
    return Calibration(
        Gauge(_fit(curves), typical, scatter),
        (distances - typical) / scatter,
        [Gauge(fold_norms[fold], typical, scatter) for fold in folds],
    )


def subset(curves: Curves, chosen: np.ndarray) -> Curves:
    return {curve: values[chosen] for curve, values in curves.items()}


def _fit(curves: Curves) -> tuple[Norm, ...]:
    return tuple(fit_norm(view, curves[view.curve]) for view in VIEWS)


def _distances(norms: tuple[Norm, ...], curves: Curves) -> Floats:
    pairs = zip(VIEWS, norms, strict=True)
    return np.stack([norm.distances(curves[view.curve], view.measure) for view, norm in pairs], 1)


def _scale(distances: Floats, units: int) -> tuple[Floats, Floats]:
    typical = np.median(distances, axis=0)
    return typical, np.maximum(distances.std(axis=0), 0.2 * np.maximum(typical, 1))
