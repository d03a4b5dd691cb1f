"""How an inspector's verdicts agree with the known classes of some takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Inspection, Verdict
from amr_desktop.core.take import BACKGROUND, Take, folded


@dataclass(frozen=True, slots=True)
class Evaluation:
    good: int
    faulty: int
    misses: list[str]  # the names of faulty takes that passed, and of any background that did
    false_rejects: list[str]  # of good takes that failed
    invalid: list[str]  # of units that were not properly heard
    auc_percent: float | None
    confusion: dict[str, dict[str, int]]  # from each true class to each outcome


def evaluate(inspector: Inspector, takes: Sequence[Take]) -> Evaluation:
    results = {take: inspector.inspect(take.samples, take.rate) for take in takes}
    good = [take for take in takes if folded(take.label) == folded(inspector.good)]
    hall = [take for take in takes if take.label == BACKGROUND]
    faulty = [
        take
        for take in takes
        if take.label != BACKGROUND and folded(take.label) != folded(inspector.good)
    ]

    def named(some: Sequence[Take], verdict: Verdict) -> list[str]:
        return [take.name for take in some if results[take].verdict == verdict]

    outcomes = ["PASS", *(f"FAIL: {fault.label}" for fault in inspector.faults), "FAIL", "INVALID"]
    confusion = {take.label: dict.fromkeys(outcomes, 0) for take in (*good, *faulty, *hall)}
    for take, result in results.items():
        known = result.verdict == Verdict.FAIL and result.label
        confusion[take.label][f"FAIL: {result.label}" if known else result.verdict.value] += 1
    ranks = [[abnormality(results[take]) for take in some] for some in (good, faulty)]
    return Evaluation(
        len(good),
        len(faulty) + len(named(hall, Verdict.PASS)),
        named(faulty + hall, Verdict.PASS),
        named(good, Verdict.FAIL),
        named(good + faulty, Verdict.INVALID),
        auc_percent(*ranks) if good and faulty else None,
        confusion,
    )


def abnormality(result: Inspection) -> float:
    """The score. What was not properly heard ranks as the most abnormal."""
    return np.inf if result.score is None else result.score


def auc_percent(good: Sequence[float], faulty: Sequence[float]) -> float:
    """The chance that a faulty take scores above a good one. A score may be infinite."""
    rising = np.sort(good)
    below = np.searchsorted(rising, faulty, "left") + np.searchsorted(rising, faulty, "right")
    return float(50 * below.mean() / len(rising))
