"""Timing side by side, and the rows that the benchmark prints."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import scipy.fft

from amr_desktop.core.spectrum import frames_of

NEAR_FFT = 1.25  # the most that we may take, in FFTs, where the FFT alone bars the target


def in_time(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


@dataclass(frozen=True, slots=True)
class Row:
    """Ours against another way to do the same work. The ratio is theirs over ours."""

    work: str
    against: str
    ours: float
    theirs: float
    target: float  # the least ratio that is good enough
    shown: Callable[[float], str] = in_time
    fft: float | None = None  # the time of the FFTs that neither side can do without

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def outcome(self) -> str:
        if self.ratio >= self.target:
            return "met"
        if self.fft is None:
            return "MISSED"
        best, cost = self.theirs / self.fft, self.ours / self.fft
        if best >= self.target:
            return f"MISSED; ours is {cost:.2f} FFTs"
        near = "met" if cost <= NEAR_FFT else "MISSED"
        return f"barred: the FFT alone gives {best:.2f}; ours is {cost:.2f} FFTs, {near}"

    def __str__(self) -> str:
        return (
            f"| {self.work} | {self.shown(self.ours)} | {self.against} | "
            f"{self.shown(self.theirs)} | {self.ratio:.2f} | {self.target:.3g} {self.outcome} |"
        )


HEADING = "| Work | Ours | Against | Theirs | Ratio | Target |\n|---|---|---|---|---|---|"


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
    fft: dict[str, Callable[[], object]] | None = None,
) -> Row:
    """Ours against the fastest of the peers."""
    times = best_times({"": ours, **peers, **(fft or {})}, repeats, clock)
    fastest = min(peers, key=times.__getitem__)
    fft_s = min(map(times.__getitem__, fft)) if fft else None
    return Row(work, fastest, times[""], times[fastest], target, fft=fft_s)


def bare_fft(sound: np.ndarray, length: int, hop: int) -> dict[str, Callable[[], object]]:
    """Ways to take the FFT of every frame and nothing else, not even a window."""
    frames = frames_of(sound, length, hop)

    def run(transform: Callable[[np.ndarray], object], at_once: int) -> None:
        for start in range(0, len(frames), at_once):
            transform(frames[start : start + at_once])

    transforms = {"SciPy": scipy.fft.rfft, "NumPy": partial(np.fft.rfft, norm="forward")}
    return {
        f"{name}'s FFT, {at_once} at once": partial(run, transform, at_once)
        for name, transform in transforms.items()
        for at_once in (32, 128)
    }


def recordings() -> Path:
    if not os.environ.get("AMR_TEST_DATA"):
        raise SystemExit("Set AMR_TEST_DATA to the folder of real recordings.")
    return Path(os.environ["AMR_TEST_DATA"])
