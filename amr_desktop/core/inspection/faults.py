"""Naming the recorded fault that a failed unit is most like, if it is like any."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Matrix, Vector
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import TONE_CURVES, Curve, Description, Ear, stacked
from amr_desktop.core.inspection.gauge import Gauge
from amr_desktop.core.inspection.reasons import GENERAL, Comparison
from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.inspection.views import VIEWS, softplus

_CURVES = (Curve.LEVEL, Curve.SPECTRUM, Curve.NOISE, Curve.SWING, Curve.FLUTTER, Curve.IMPACTS)
_TONES = np.array([view.curve in TONE_CURVES for view in VIEWS])
_VIEW_WEIGHT = 4.0  # one view's oddness sums up dozens of points
_SHRINKAGE = 0.3
_LEAST_VARIANCE = 0.05  # stands in where each fault was recorded only once
_LEAST_LIKENESS = 0.8
_PLAIN_SCORE = 1.5  # nearer to the limit than this, which reason comes first is partly chance


@dataclass(frozen=True, slots=True, eq=False)
class Fault:
    label: str
    weights: Vector  # of a shrunk linear discriminant
    offset: float
    profiles: Matrix  # which views found each of its takes odd, as vectors of length 1
    codes: tuple[str, ...]  # of the reasons that its takes were given

    def __post_init__(self) -> None:
        if not np.isfinite(self.offset):
            raise AmrError("A known fault is inconsistent. Train the model again.")

    def fits(self, gauge: Gauge) -> bool:
        views = len(_pooled(gauge.typical))
        traits = views + sum(len(gauge.norm(curve).centre) for curve in _CURVES)
        return len(self.weights) == traits and self.profiles.shape[1] == views


def fit_faults(
    ear: Ear, gauge: Gauge, units: Sequence[Description], labels: Sequence[str]
) -> tuple[Fault, ...]:
    if not units:
        return ()
    oddness = gauge.oddness(stacked(units))
    traits = _traits(gauge, units, oddness)
    names, classes = np.unique(labels, return_inverse=True)
    means = np.array([traits[classes == each].mean(axis=0) for each in range(len(names))])
    within = traits - means[classes]
    covariance = within.T @ within / len(within)
    ridge = max(covariance.diagonal().mean(), _LEAST_VARIANCE) * np.eye(len(covariance))
    shrunk = (1 - _SHRINKAGE) * covariance + _SHRINKAGE * ridge
    faults = []
    for each, weights in enumerate(np.linalg.solve(shrunk, means.T).T):
        members = np.flatnonzero(classes == each).tolist()
        reasons = (Comparison(ear, gauge, units[m]).reasons(oddness[m]) for m in members)
        codes = tuple(sorted({str(reason.code) for some in reasons for reason in some}))
        offset = float(-weights @ means[each] / 2)
        faults.append(Fault(str(names[each]), weights, offset, _profiles(oddness[members]), codes))
    return tuple(faults)


def likeliest(
    faults: Sequence[Fault], unit: Comparison, oddness: Floats, first: Reason, score: float
) -> str | None:
    """A discriminant always names some class, so the unit must also have failed as that did."""
    if not faults:
        return None
    traits = _traits(unit.gauge, [unit.unit], oddness[None])[0]
    best = max(faults, key=lambda fault: fault.weights @ traits + fault.offset)
    other_kind = score > _PLAIN_SCORE and first.code not in (*best.codes, *GENERAL)
    alike = (best.profiles @ _profiles(oddness)).max() >= _LEAST_LIKENESS
    return best.label if alike and not other_kind else None


def _traits(gauge: Gauge, units: Sequence[Description], oddness: Floats) -> Floats:
    """Units x traits. They are compressed, so that the kind of a fault counts above its size."""
    curves = stacked(units)
    deviations = np.hstack([gauge.norm(curve).deviations(curves[curve]) for curve in _CURVES])
    return np.hstack([_VIEW_WEIGHT * np.arcsinh(_pooled(oddness) / 2), np.arcsinh(deviations / 2)])


def _pooled(oddness: Floats) -> Floats:
    """A whine is the same kind of fault in whichever zone of tones it falls."""
    tones = oddness[..., _TONES].max(axis=-1, keepdims=True)
    return np.concatenate((oddness[..., ~_TONES], tones), axis=-1)


def _profiles(oddness: Floats) -> Floats:
    profiles = softplus(_pooled(oddness)) ** 0.7 + 1e-9
    normalised: Floats = profiles / np.linalg.norm(profiles, axis=-1, keepdims=True)
    return normalised
