"""The paper's k nearest neighbours."""

import math

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.recognition.profile import DECIMALS, Profile, in_range, require
from amr_desktop.core.recognition.scorer import Voting

_VALUES_AT_ONCE = 600_000  # few enough to stay in the processor's cache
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
        self._depth = max(1, math.isqrt(len(stored) // self._k // 2))
        self._groups = 16 * math.ceil(len(stored) / self._depth / 16)
        # A frame, a 1 and the frame's square, times a column, is their squared distance.
        centred = stored - self._centre
        matrix = np.zeros((width + 2, self._depth * self._groups), np.float32)
        matrix[width], matrix[width + 1] = _FAR, 1
        matrix[:-1, : len(stored)] = np.vstack((-2 * centred.T, np.vecdot(centred, centred)))
        self._layers = matrix.reshape(-1, self._depth, self._groups).swapaxes(0, 1).copy()

    @staticmethod
    def profile(label: str, features: Floats) -> Profile:
        return Profile(label, frames=features.astype(float).round(DECIMALS))

    def votes(self, features: Floats) -> tuple[NDArray[np.intp], Floats]:
        """Each frame's class by the vote of its neighbours, and its distance from them."""
        count, classes = len(features), len(self._spreads)
        rows = np.ones((count, len(self._centre) + 2), np.float32)
        centred = np.subtract(features, self._centre, out=rows[:, :-2])
        rows[:, -1] = np.einsum("fc,fc->f", centred, centred)
        groups, places = np.empty((2, count, self._k), np.int32)
        size = self._depth * self._groups
        step = max(16, _VALUES_AT_ONCE // size)
        buffer = np.empty(min(step, count) * size, np.float32)
        distances = np.empty(count, np.float32)
        for start in range(0, count, step):
            at, length = slice(start, start + step), min(step, count - start)
            table = buffer[: length * size].reshape(self._depth, length, self._groups)
            np.matmul(rows[at], self._layers, out=table)
            groups[at], _ = _smallest(table.min(axis=0), self._k)
            cells = groups[at] + np.arange(0, length * self._groups, self._groups)[:, None]
            members = table.reshape(self._depth, -1).take(cells, axis=1).swapaxes(0, 1)
            places[at], distances[at] = _smallest(members.reshape(length, -1), self._k)
        layers, chosen = np.divmod(places, self._k)
        nearest = np.take_along_axis(groups, chosen, axis=1) + layers * self._groups
        votes = self._owners[nearest] + classes * np.arange(count)[:, None]
        tally = np.bincount(votes.ravel(), minlength=count * classes).reshape(count, classes)
        return tally.argmax(axis=1), distances[:, None] / self._spreads

    def evidence(self, pairs: Floats) -> Floats:
        return self.ballots(*self.votes(cepstra(pairs[:, 1], len(self._centre))))


def _smallest(values: Floats, k: int) -> tuple[NDArray[np.int32], Floats]:
    """The columns of each row's k smallest values, and the last of those. Spoils the values.

    A plain sort is four times as fast as `argpartition`, so each value carries its column in its
    lowest bits. Distances within about a ten-thousandth of each other count as a tie.
    """
    mask = (1 << (values.shape[1] - 1).bit_length()) - 1
    bits = values.view(np.int32)
    bits &= ~mask
    bits |= np.arange(values.shape[1], dtype=np.int32)
    bits.sort(axis=1)
    return bits[:, :k] & mask, values[:, k - 1]
