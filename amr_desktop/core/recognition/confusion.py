"""Which class was named for which."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amr_desktop.core.arrays import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Confusion:
    labels: tuple[str, ...]
    counts: NDArray[np.intp]  # a row for each true class, and a column for each class named

    @classmethod
    def of(cls, labels: tuple[str, ...], truth: ArrayLike, named: ArrayLike) -> "Confusion":
        """From the classes' indices."""
        size = len(labels)
        cells = np.asarray(truth, np.intp) * size + np.asarray(named, np.intp)
        return cls(labels, np.bincount(cells, minlength=size**2).reshape(size, size))

    @property
    def tested(self) -> NDArray[np.intp]:
        """The indices of the classes that were tested."""
        return np.flatnonzero(self.counts.any(axis=1))

    @property
    def shares(self) -> Floats:
        """Each row sums to 1, or to 0 for a class that was not tested."""
        shares: Floats = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        return shares

    @property
    def accuracy(self) -> float:
        """From 0 to 1, with the tested classes weighted equally."""
        return float(self.shares.trace() / max(1, len(self.tested)))
