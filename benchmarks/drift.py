"""How often the drift notice cries wolf, and how soon it sees a step. All scores are simulated."""

from collections.abc import Callable

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.reports.drift import RECENT, REMEMBERED, drifting

_STEADY_UNITS, _RUNS, _BEFORE, _AFTER, _STEP = 60_000, 60, 300, 500, 0.4
_random = np.random.default_rng(11)
_PROCESSES: dict[str, Callable[[int], Floats]] = {
    "Normal, far from the limit": lambda n: _random.normal(0.3, 0.05, n),
    "Normal, 1 % failing": lambda n: _random.normal(0.5, 0.215, n).clip(0),
    "Log-normal, 1 % failing": lambda n: _random.lognormal(np.log(0.45), 0.34, n),
    "The same, in batches of 50 that differ by 10 %": lambda n: (
        _random.lognormal(np.log(0.45), 0.32, n) * _random.lognormal(0, 0.1, n // 50).repeat(50)
    ),
}


def noticed(scores: Floats) -> list[int]:
    """The units after which the notice shows."""
    windows = (scores[max(0, end - REMEMBERED) : end] for end in range(1, len(scores) + 1))
    return [unit for unit, window in enumerate(windows) if drifting(window[window <= 1].tolist())]


def main() -> None:
    print("| Scores | False notices | Units until a step is noticed, median | 90th percentile |")
    print("|---|---|---|---|")
    for name, process in _PROCESSES.items():
        false = (np.diff([-_STEADY_UNITS, *noticed(process(_STEADY_UNITS))]) > RECENT).sum()
        delays = []
        for _ in range(_RUNS):
            scores = process(_BEFORE + _AFTER)
            scores[_BEFORE:] += _STEP * (1 - np.median(scores))
            delays.append(
                min([u - _BEFORE + 1 for u in noticed(scores) if u >= _BEFORE] or [_AFTER])
            )
        print(f"| {name} | {false} | {np.median(delays):.0f} | {np.percentile(delays, 90):.0f} |")


if __name__ == "__main__":
    main()
