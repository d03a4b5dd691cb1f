"""From the distances of held-out good takes to a limit with a stated false-reject rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from amr_desktop.core.arrays import Floats

MIN_TAKES = 5

# The mean excess that a tail is taken to have before any unit is heard, and how many units that
# belief is worth. Without it, the limit from five units would be almost anywhere.
_USUAL_EXCESS, _BELIEF = 0.3, 2


@dataclass(frozen=True, slots=True, eq=False)
class Tail:
    """The chance that a new good unit lies beyond each distance.

    Among the held-out takes it is their rank. The largest few are too erratic for that, so they
    fit an exponential tail, whose prediction allows for the error in its own slope.
    """

    body: Floats  # the distances up to the start of the tail, rising
    shares: Floats  # of new good units beyond each
    excess: float  # the mean distance beyond the start of the tail
    evidence: float  # how many units that mean rests on

    def distance(self, share: float) -> float:
        if share >= self.shares[-1]:
            return float(np.interp(share, self.shares[::-1], self.body[::-1]))
        growth = (self.shares[-1] / share) ** (1 / self.evidence) - 1
        return float(self.body[-1] + self.excess * self.evidence * growth)

    def share(self, distance: float) -> float:
        if distance <= self.body[-1]:
            return float(np.interp(distance, self.body, self.shares))
        growth = (distance - self.body[-1]) / (self.excess * self.evidence)
        return float(self.shares[-1] * (1 + growth) ** -self.evidence)


def held_out_groups(units: Sequence[str]) -> np.ndarray:
    """A number for each take, shared by those of one unit unless there are too few units.

    They are numbered as they come, so that names have no effect.
    """
    numbers = {unit: number for number, unit in enumerate(dict.fromkeys(units))}
    by_unit = len(numbers) >= MIN_TAKES
    return np.array([numbers[unit] for unit in units]) if by_unit else np.arange(len(units))


def fit_tail(distances: Floats, units: int) -> Tail:
    rising, count = np.sort(distances), len(distances)
    tail_units = min(units // 2, ceil(1.5 * sqrt(units)))
    start = count - 1 - round(tail_units * count / units)
    shares = (count - np.arange(start + 1)) / (count + 1)
    evidence = tail_units + _BELIEF
    total = (rising[start + 1 :] - rising[start]).mean() * tail_units + _USUAL_EXCESS * _BELIEF
    return Tail(rising[: start + 1], shares, total / evidence, evidence)


def interval_percent(rejected: int, units: int) -> tuple[float, float]:
    """Clopper and Pearson's 95 % interval for a rate, from `rejected` of `units`."""
    from scipy.special import betaincinv

    low = betaincinv(rejected, units - rejected + 1, 0.025) if rejected else 0
    high = betaincinv(rejected + 1, units - rejected, 0.975) if rejected < units else 1
    return 100 * float(low), 100 * float(high)
