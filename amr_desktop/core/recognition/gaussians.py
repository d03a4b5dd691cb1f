"""Distances to many Gaussians at once."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import AmrError
from amr_desktop.core.spectrum import frames_of

_VALUES_AT_ONCE = 150_000  # few enough to stay in the processor's cache
_FRAMES_AT_ONCE = 64


def cholesky(covariances: Floats) -> Floats:
    try:
        return np.linalg.cholesky(covariances)
    except np.linalg.LinAlgError:
        raise AmrError("a covariance is not positive definite.") from None


def _inverse(lower: Floats) -> Floats:
    """Of a stack of triangles, by halves. NumPy's general inverse is several times slower."""
    half = lower.shape[1] // 2
    if half < 4:
        return np.linalg.inv(lower)
    inverse = np.zeros_like(lower)
    first = inverse[:, :half, :half] = _inverse(lower[:, :half, :half])
    second = inverse[:, half:, half:] = _inverse(lower[:, half:, half:])
    inverse[:, half:, :half] = -second @ lower[:, half:, :half] @ first
    return inverse


class Gaussians:
    """All the whitening, with the means folded in, is one matrix product."""

    def __init__(self, means: Floats, factors: Floats) -> None:
        """`factors` are the covariances' Cholesky factors."""
        whitening = _inverse(factors)
        self.log_scales = -np.log(np.einsum("gii->gi", factors)).sum(axis=1).astype(np.float32)
        self._centre = means.mean(axis=0).astype(np.float32)  # keeps single precision accurate
        shifts = whitening @ (self._centre - means)[..., None]
        rows = np.concatenate((whitening, shifts), axis=2, dtype=np.float32)
        self._matrix = rows.reshape(-1, rows.shape[2])

    def _columns(self, features: Floats) -> Floats:
        """Each frame, centred, over a 1 that takes the means' part."""
        width = len(self._centre)
        columns = np.ones((width + 1, len(features)), np.float32)
        np.subtract(features[:, :width].T, self._centre[:, None], out=columns[:width])
        return columns

    def distances(self, features: Floats) -> Floats:
        """Squared Mahalanobis distances, Gaussians x frames."""
        count, width = len(self.log_scales), len(self._centre)
        columns = self._columns(features)
        result = np.empty((count, len(features)), np.float32)
        frames = max(256, _VALUES_AT_ONCE // (count * width))
        gaussians = max(1, _VALUES_AT_ONCE // (width * max(1, min(frames, len(features)))))
        for start in range(0, len(features), frames):
            for first in range(0, count, gaussians):
                rows = self._matrix[first * width : (first + gaussians) * width]
                white = rows @ columns[:, start : start + frames]
                white = white.reshape(-1, width, white.shape[1])
                block = result[first : first + gaussians, start : start + frames]
                np.einsum("gdf,gdf->gf", white, white, out=block)
        return result


class BroadGaussians(Gaussians):
    """Half the arithmetic: a distance is a weighted sum of the products of two features.

    Those terms cancel, so single precision is enough only if no variance is tiny.
    """

    def __init__(self, means: Floats, factors: Floats) -> None:
        super().__init__(means, factors)
        rows = self._matrix.reshape(*means.shape, -1)
        size = rows.shape[2]
        # Each feature with each of the next half of them, round the end, gives every product.
        first, lags = np.arange(size), np.arange(size // 2 + 1)[:, None]
        weights = (rows.mT @ rows)[:, first, (first + lags) % size]
        weights *= np.where(2 * lags % size, 2, 1)
        self._matrix = np.ascontiguousarray(weights.reshape(len(means), -1))

    def distances(self, features: Floats) -> Floats:
        result = np.empty((len(self._matrix), len(features)), np.float32)
        for start in range(0, len(features), _FRAMES_AT_ONCE):
            frames = slice(start, start + _FRAMES_AT_ONCE)
            columns = self._columns(features[frames])
            ring = np.concatenate((columns, columns)).ravel()
            lagged = frames_of(ring, columns.size, columns.shape[1])[: len(columns) // 2 + 1]
            products = (lagged * columns.ravel()).reshape(-1, columns.shape[1])
            result[:, frames] = self._matrix @ products
        return np.maximum(result, 0, out=result)
