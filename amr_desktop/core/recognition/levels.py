"""The evidence of a sound of any length, kept apart by how loud its frames were."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from amr_desktop.core.arrays import Floats

_LOUD_SHARE = 0.25  # of the frames set the sound's level: more than a bang or a shout would fill
_QUIET_STEPS = 4  # of 3 dB under that level


class Levels:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._totals: dict[int, Floats] = {}

    def add(self, power: Floats, evidence: Floats) -> None:
        steps = np.frexp(np.maximum(power, 1e-30))[1]
        for step, count in Counter(steps.tolist()).items():
            self._counts[step] += count
            total = ((steps == step) @ evidence).astype(float)
            self._totals[step] = self._totals.get(step, 0) + total

    def means(self) -> Iterator[Floats]:
        """Of all frames, and then without the quiet ones, if there are any."""
        steps = sorted(self._counts, reverse=True)
        yield self._mean(steps)
        louder, enough = 0, _LOUD_SHARE * self._counts.total()
        level = next(step for step in steps if (louder := louder + self._counts[step]) >= enough)
        if steps[-1] <= level - _QUIET_STEPS:
            yield self._mean([step for step in steps if step > level - _QUIET_STEPS])

    def _mean(self, steps: list[int]) -> Floats:
        total: Floats = np.add.reduce([self._totals[step] for step in steps])
        return total / sum(self._counts[step] for step in steps)
