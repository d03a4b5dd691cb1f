"""Timing side by side, and the rows that the benchmark prints."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Row:
    """Ours against another way to do the same work. The ratio is theirs over ours."""

    work: str
    against: str
    ours_s: float
    theirs_s: float
    target: float  # the least ratio that is good enough

    @property
    def ratio(self) -> float:
        return self.theirs_s / self.ours_s

    def __str__(self) -> str:
        met = "met" if self.ratio >= self.target else "MISSED"
        return (
            f"| {self.work} | {self.ours_s * 1e3:.4g} | {self.against} | "
            f"{self.theirs_s * 1e3:.4g} | {self.ratio:.2f} | {self.target:.2g} {met} |"
        )


HEADING = "| Work | Ours, ms | Against | Theirs, ms | Ratio | Target |\n|---|---|---|---|---|---|"


def best_times(
    runs: dict[str, Callable[[], object]],
    repeats: int = 7,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """The best time of each, taken in turns so that all meet the same conditions."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(repeats):
        for name, run in runs.items():
            start = clock()
            run()
            best[name] = min(best[name], clock() - start)
    return best


def race(
    work: str,
    ours: Callable[[], object],
    peers: dict[str, Callable[[], object]],
    target: float,
    repeats: int = 7,
    clock: Callable[[], float] = time.process_time,
) -> Row:
    """Ours against the fastest of the peers."""
    times = best_times({"": ours, **peers}, repeats, clock)
    fastest = min(peers, key=times.__getitem__)
    return Row(work, fastest, times[""], times[fastest], target)


def recordings() -> Path:
    if not os.environ.get("AMR_TEST_DATA"):
        raise SystemExit("Set AMR_TEST_DATA to the folder of real recordings.")
    return Path(os.environ["AMR_TEST_DATA"])
