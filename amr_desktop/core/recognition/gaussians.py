"""Distances to many Gaussians at once."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import AmrError

_VALUES_AT_ONCE = 150_000  # few enough to stay in the processor's cache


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
        self.whitening = _inverse(factors)
        self.log_scales = -np.log(np.einsum("gii->gi", factors)).sum(axis=1).astype(np.float32)
        self._centre = means.mean(axis=0).astype(np.float32)  # keeps single precision accurate
        shifts = self.whitening @ (self._centre - means)[..., None]
        rows = np.concatenate((self.whitening, shifts), axis=2, dtype=np.float32)
        self._matrix = rows.reshape(-1, rows.shape[2])

    def distances(self, features: Floats) -> Floats:
        """Squared Mahalanobis distances, Gaussians x frames."""
        count, width = len(self.log_scales), len(self._centre)
        columns = np.ones((width + 1, len(features)), np.float32)
        np.subtract(features[:, :width].T, self._centre[:, None], out=columns[:width])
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
