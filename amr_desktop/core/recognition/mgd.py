"""The paper's multivariate Gaussian distribution: one Gaussian for each class."""

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.recognition.gaussians import Gaussians, cholesky
from amr_desktop.core.recognition.profile import Moments, Profile, require_gaussians
from amr_desktop.core.recognition.scorer import Voting
from amr_desktop.core.settings import FccSettings

_LEAST_VARIANCE = 1e-9  # a test tone may not vary at all
_LEAST_OWN_SHARE = 1e-6  # of a coefficient's variance that the earlier ones must leave unexplained
_FRAMES_A_COEFFICIENT = 8  # beyond the paper's twelve: with fewer, a covariance is mostly chance


class Mgd(Voting):
    def __init__(self, profiles: tuple[Profile, ...], width: int) -> None:
        require_gaussians(profiles, 1, width)
        moments = [profile.gaussians[0] for profile in profiles]
        covariances = np.array([each.covariance for each in moments])
        covariances += _LEAST_VARIANCE * np.eye(width)
        factors = cholesky(covariances)
        # Trailing coefficients go until every covariance is positive definite, for all alike.
        own = np.einsum("gii->gi", factors) ** 2 / np.einsum("gii->gi", covariances)
        definite = int(np.cumprod((own > _LEAST_OWN_SHARE).all(axis=0)).sum())
        affordable = min(each.count for each in moments) // _FRAMES_A_COEFFICIENT
        self.width = kept = min(definite, max(FccSettings().coefficients, affordable))
        means = np.array([each.mean[:kept] for each in moments])
        self._gaussians = Gaussians(means, factors[:, :kept, :kept])
        self._all_coefficients = width

    @staticmethod
    def profile(label: str, features: Floats) -> Profile:
        return Profile(label, (Moments.of(features.astype(float), len(features)),))

    def votes(self, features: Floats) -> tuple[NDArray[np.intp], Floats]:
        """Each frame's class of highest density, and its distances to the classes."""
        distances = self._gaussians.distances(features)
        costs = distances - 2 * self._gaussians.log_scales[:, None]
        return costs.argmin(axis=0), distances.T / self.width

    def evidence(self, pairs: Floats) -> Floats:
        return self.ballots(*self.votes(cepstra(pairs[:, 1], self._all_coefficients)))
