"""The paper's k nearest neighbours, found exactly."""

import math

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.recognition.profile import DECIMALS, Profile, in_range, require
from amr_desktop.core.recognition.scorer import Voting

_VALUES_AT_ONCE = 200_000  # few enough to stay in the processor's cache
_FAR = 1e30


class Neighbours(Voting):
    """The stored frames are dealt into groups, and each group is judged by its nearest frame.

    The k nearest frames all lie in the k nearest groups, so only those groups are sorted.
    """

    def __init__(self, profiles: tuple[Profile, ...], width: int, k: int) -> None:
        classes = [each.frames for each in profiles if each.frames is not None]
        fitting = [frames for frames in classes if frames.shape[1] == width and in_range(frames)]
        require(len(fitting) == len(profiles), "the classes' frames do not match the settings")
        stored = np.concatenate(classes)
        self._k = min(k, len(stored))
        self._centre = stored.mean(axis=0).astype(np.float32)  # keeps single precision accurate
        self._spreads = np.array([frames.var(axis=0).sum() + 1e-6 for frames in classes])
        self._owners = np.repeat(np.arange(len(classes)), [len(frames) for frames in classes])
        self._depth = max(1, math.isqrt(len(stored) // self._k // 3))
        self._groups = 16 * math.ceil(len(stored) / self._depth / 16)
        # A frame and a 1, times a column, is the squared distance less the frame's own square.
        centred = stored - self._centre
        self._matrix = np.zeros((width + 1, self._depth * self._groups), np.float32)
        self._matrix[width] = _FAR
        self._matrix[:, : len(stored)] = np.vstack((-2 * centred.T, np.vecdot(centred, centred)))

    @staticmethod
    def profile(label: str, features: Floats) -> Profile:
        return Profile(label, frames=features.astype(float).round(DECIMALS))

    def votes(self, features: Floats) -> tuple[NDArray[np.intp], Floats]:
        """Each frame's class by the vote of its neighbours, and its distance from them."""
        count, classes = len(features), len(self._spreads)
        centred = features.astype(np.float32) - self._centre
        rows = np.hstack((centred, np.ones((count, 1), np.float32)))
        nearest, distances = np.empty((count, self._k), np.intp), np.empty(count)
        step = max(min(64, 2 * rows.shape[1]), _VALUES_AT_ONCE // self._matrix.shape[1])
        buffer = np.empty((min(step, count), self._matrix.shape[1]), np.float32)
        for start in range(0, count, step):
            block = rows[start : start + step]
            table = np.matmul(block, self._matrix, out=buffer[: len(block)])
            nearest[start : start + step], distances[start : start + step] = self._nearest(table)
        cells = self._owners[nearest] + classes * np.arange(count)[:, None]
        tally = np.bincount(cells.ravel(), minlength=count * classes).reshape(count, classes)
        distances += np.vecdot(centred, centred)
        return tally.argmax(axis=1), distances[:, None] / self._spreads

    def _nearest(self, table: Floats) -> tuple[NDArray[np.intp], Floats]:
        """The columns of each row's k smallest values, and the largest of those values."""
        k, rows = self._k, np.arange(len(table))[:, None]
        dealt = table.reshape(len(table), self._depth, self._groups)
        groups = dealt.min(axis=1).argpartition(k - 1, axis=1)[:, :k]
        candidates = dealt[rows, :, groups].reshape(len(table), -1)
        best = candidates.argpartition(k - 1, axis=1)[:, :k]
        group, layer = np.divmod(best, self._depth)
        return groups[rows, group] + layer * self._groups, candidates[rows[:, 0], best[:, -1]]

    def evidence(self, pairs: Floats) -> Floats:
        return self.ballots(*self.votes(cepstra(pairs[:, 1], len(self._centre))))
