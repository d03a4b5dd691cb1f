"""What a model keeps of one class. Each class is fitted alone, so one can be added later."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats, Matrix, Vector
from amr_desktop.core.errors import AmrError

DECIMALS = 4  # of features in nepers: a thousandth of a dB
_LARGEST = 1e9


def require(holds: object, what: str) -> None:
    """For the rules of the model file that its types cannot state."""
    if not holds:
        raise AmrError(f"{what}.")


def in_range(*arrays: Floats) -> bool:
    return all(np.abs(array).max() < _LARGEST for array in arrays)


@lru_cache(maxsize=8)
def _lower(width: int) -> NDArray[np.bool_]:
    return np.tri(width, dtype=bool)


@dataclass(frozen=True, slots=True, eq=False)
class Moments:
    """A Gaussian before any shrinking, in the form that can be merged with another."""

    count: int  # of the frames that it stands for
    mean: Vector
    triangle: Vector  # the covariance on and below its diagonal, row by row

    def __post_init__(self) -> None:
        width = len(self.mean)
        require(2 <= self.count < 2**53, "a Gaussian's count is out of range")
        require(len(self.triangle) == width * (width + 1) // 2, "a covariance has the wrong size")
        require(in_range(self.mean, self.triangle), "a Gaussian's values are out of range")

    @classmethod
    def of(cls, features: Floats, count: int) -> "Moments":
        mean = features.mean(axis=0)
        centred = features - mean
        covariance = centred.T @ centred / (len(features) - 1)
        return cls(count, mean.astype(float), covariance[_lower(len(mean))].astype(float))

    @property
    def covariance(self) -> Floats:
        lower = _lower(len(self.mean))
        matrix = np.empty(lower.shape)
        matrix[lower] = matrix.T[lower] = self.triangle
        return matrix

    def merged(self, other: "Moments") -> "Moments":
        """The mean and sample covariance of the frames of both."""
        count, step = self.count + other.count, other.mean - self.mean
        between = np.outer(step, step)[_lower(len(step))] * (self.count * other.count / count)
        scatter = (self.count - 1) * self.triangle + (other.count - 1) * other.triangle + between
        return Moments(count, self.mean + step * (other.count / count), scatter / (count - 1))

    def rounded(self) -> "Moments":
        return Moments(self.count, self.mean.round(DECIMALS), self.triangle.round(DECIMALS))


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    label: str
    gaussians: tuple[Moments, ...] = ()  # one for MGD, and one for each SNR for the mixture
    frames: Matrix | None = None  # for k-NN

    def merged(self, other: "Profile") -> "Profile":
        if self.frames is not None and other.frames is not None:
            return Profile(self.label, frames=np.concatenate((self.frames, other.frames)))
        return Profile(self.label, tuple(map(Moments.merged, self.gaussians, other.gaussians)))


def require_gaussians(profiles: tuple[Profile, ...], count: int, width: int) -> None:
    shapes = {tuple(len(each.mean) for each in profile.gaussians) for profile in profiles}
    require(shapes == {(width,) * count}, "the classes' Gaussians do not match the settings")
