"""Naming the recorded fault that a failed unit is most like, if it is like any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Matrix, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import Curve, Curves
from amr_desktop.core.inspection.gauge import Gauge

_CURVES = (Curve.LEVEL, Curve.SPECTRUM, Curve.NOISE, Curve.SWING, Curve.FLUTTER, Curve.IMPACTS)
_VIEW_WEIGHT = 4.0  # one view's oddness sums up dozens of points
_SHRINKAGE = 0.3
_LEAST_LIKENESS = 0.8


@dataclass(frozen=True, slots=True, eq=False)
class Fault:
    label: str
    weights: Vector  # of a shrunk linear discriminant
    offset: float
    profiles: Matrix  # which views found each of its takes odd, as vectors of length 1

    def __post_init__(self) -> None:
        if not np.isfinite(self.offset):
            raise AmrError("A known fault is inconsistent. Train the model again.")


def traits(gauge: Gauge, curves: Curves, oddness: Floats) -> Floats:
    """Units x traits. They are compressed, so that the kind of a fault counts above its size."""
    deviations = [gauge.norm(curve).deviations(curves[curve]) for curve in _CURVES]
    return np.hstack(
        [_VIEW_WEIGHT * np.arcsinh(oddness / 2), np.arcsinh(np.hstack(deviations) / 2)]
    )


def trait_count(gauge: Gauge) -> int:
    return len(gauge.norms) + sum(len(gauge.norm(curve).centre) for curve in _CURVES)


def fit_faults(gauge: Gauge, curves: Curves, labels: Sequence[str]) -> tuple[Fault, ...]:
    oddness = gauge.oddness(curves)
    values = traits(gauge, curves, oddness)
    names, classes = np.unique(labels, return_inverse=True)
    means = np.array([values[classes == each].mean(axis=0) for each in range(len(names))])
    within = values - means[classes]
    covariance = within.T @ within / len(within)
    ridge = _SHRINKAGE * max(covariance.diagonal().mean(), 0.05)
    weights = np.linalg.solve(
        (1 - _SHRINKAGE) * covariance + ridge * np.eye(len(covariance)), means.T
    ).T
    return tuple(
        Fault(
            str(name),
            weights[each],
            float(-weights[each] @ means[each] / 2),
            _profiles(oddness[classes == each]),
        )
        for each, name in enumerate(names)
    )


def likeliest(faults: Sequence[Fault], gauge: Gauge, curves: Curves, oddness: Floats) -> str | None:
    """A discriminant always names some class, so the same views must also have objected."""
    if not faults:
        return None
    values = traits(gauge, curves, oddness)[0]
    best = max(faults, key=lambda fault: fault.weights @ values + fault.offset)
    likeness = (best.profiles @ _profiles(oddness)[0]).max()
    return best.label if likeness >= _LEAST_LIKENESS else None


def _profiles(oddness: Floats) -> Floats:
    profiles: Floats = np.log1p(np.logaddexp(0, oddness - 1))
    return profiles / (np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-12)  # type: ignore[no-any-return]
