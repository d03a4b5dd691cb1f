"""The interface of the three classifiers."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats


class Scorer(Protocol):
    """Frames give evidence, the evidence of any stretch is averaged, and the mean is weighed."""

    def evidence(self, pairs: Floats) -> Floats:
        """A row for each frame. What the columns mean is the classifier's own affair."""

    def weigh(self, evidence: Floats) -> tuple[Floats, Floats]:
        """For each row and class: its support against the other classes, and its familiarity.

        The class of most support is the most probable. Its familiarity says whether the sound is
        like it at all.
        """


class Voting:
    """The paper's rule: each frame votes, and a class's support is its share of the votes."""

    @staticmethod
    def ballots(votes: NDArray[np.intp], distances: Floats) -> Floats:
        """`distances` is frames x classes, squared, and about 1 for a frame of the class."""
        chosen = votes[:, None] == np.arange(distances.shape[1])
        return np.hstack((chosen, -np.log(np.clip(distances, 1e-3, 1e30))))

    def weigh(self, evidence: Floats) -> tuple[Floats, Floats]:
        support, familiarity = np.hsplit(evidence, 2)
        return support, familiarity
