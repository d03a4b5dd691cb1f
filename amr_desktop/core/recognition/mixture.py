"""The default classifier: for each class, a heavy-tailed density at each of several SNRs."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.filter_bank import edges_hz
from amr_desktop.core.recognition.gaussians import Gaussians, cholesky
from amr_desktop.core.recognition.profile import Moments, Profile, require, require_gaussians
from amr_desktop.core.settings import FccSettings, RecognitionSettings
from amr_desktop.core.take import BACKGROUND

SNRS_DB = (60, 12, 6, 0, -6)
_CLEAR = 3  # the first SNRs, at which a machine stands clear of the noise
_FLOOR = 10 ** (-45 / 10)  # of a frame's power: below it lies the converter's noise, not the sound
_DRIFT = 0.2  # nepers by which any filter's output may differ on another day
_DEGREES = 15  # of freedom of Student's t: one odd frame must not outvote the rest


class Texture:
    """The features of a pair of frames: their mean FCCs, and how the lowest ones changed."""

    def __init__(self, settings: FccSettings) -> None:
        filters, edges = settings.filters, edges_hz(settings)
        bins = (edges[2:] - edges[:-2]) / 2 * settings.frame_ms / 1000
        self.widths = bins.astype(np.float32)  # of the filters, in FFT bins
        self.changes = 1 + settings.width // 4  # from c(0): a change of level needs no known gain
        self.count = settings.width + self.changes
        orders = np.arange(settings.width + 1)
        cosines = np.cos(np.outer(np.arange(filters) + 0.5, orders) * np.pi / filters)
        cosines /= np.linalg.norm(cosines, axis=0)  # so that every feature is in nepers
        mean, change = cosines[:, 1:] / 2, cosines[:, : self.changes]
        self._matrix = (np.block([[mean, -change], [mean, change]]) / 2).astype(np.float32)
        self._floor = np.outer(1 / bins, _FLOOR * bins**2 / bins.sum()).astype(np.float32)

    def power(self, bands: Floats) -> Floats:
        """Of each frame, in the whole band."""
        return bands**2 @ (1 / self.widths)

    def features(self, squares: Floats) -> Floats:
        """From the squared filter outputs of pairs."""
        rows = squares.reshape(-1, len(self.widths))
        floored = rows @ self._floor
        floored += rows
        np.log(np.maximum(floored, 1e-36, out=floored), out=floored)
        return floored.reshape(-1, len(self._matrix)) @ self._matrix


class Mixture:
    def __init__(
        self, profiles: tuple[Profile, ...], anything: Moments, settings: RecognitionSettings
    ) -> None:
        self._texture = Texture(settings.features)
        count, width = self._texture.count, settings.features.width
        require_gaussians(profiles, len(SNRS_DB), count)
        require(len(anything.mean) == count, "the noise's Gaussian does not match the settings")
        self._hall = np.array([profile.label == BACKGROUND for profile in profiles])
        moments = [*(each for profile in profiles for each in profile.gaussians), anything]
        means = np.array([each.mean for each in moments])
        covariances = np.array([each.covariance for each in moments])
        covariances *= 1 - settings.shrinkage * (1 - np.eye(count))
        covariances += _DRIFT**2 * np.eye(count)
        self._gaussians = Gaussians(means, cholesky(covariances))
        # Each density has a plain twin, with its outline but the noise's fine detail. Their
        # squared distances differ by a linear function of the frame.
        detail = (means - anything.mean) * (np.arange(count) < width)
        detail[:, : width // 6] = 0
        whitening = self._gaussians.whitening
        white = whitening @ detail[..., None]
        slopes = 2 * (white.mT @ whitening)[:, 0]
        self._detail = (white**2).sum(axis=(1, 2))
        self._twin_slopes = slopes.astype(np.float32)
        self._twin_offsets = (self._detail - np.vecdot(slopes, means))[:, None].astype(np.float32)

    def evidence(self, pairs: Floats) -> Floats:
        """Log densities: each class's, at all SNRs and clear ones; its twin's; and anything's."""
        features = self._texture.features(pairs**2)
        distances = self._gaussians.distances(features)
        twins = distances + self._twin_slopes @ features.T + self._twin_offsets
        own, twin = self._log_densities(distances), self._log_densities(np.maximum(twins, 0))
        shape = (len(self._hall), len(SNRS_DB), len(features))
        ladder, twin_ladder = own[:-1].reshape(shape), twin[:-1].reshape(shape)
        rows = (ladder, ladder[:, :_CLEAR], twin_ladder[:, :_CLEAR], twin_ladder)
        return np.vstack((*map(_mixed, rows), own[-1:])).T

    def _log_densities(self, distances: Floats) -> Floats:
        tails = np.log(distances + _DEGREES) * ((_DEGREES + self._texture.count) / 2)
        return self._gaussians.log_scales[:, None] - tails

    def weigh(self, evidence: Floats) -> tuple[Floats, Floats]:
        support, clear, twin, _ = np.hsplit(evidence[:, :-1], 4)
        return support - 2 * self._hall, np.minimum(clear - evidence[:, -1:], clear - twin)


def _mixed(log_densities: Floats) -> Floats:
    """The log of the mean density over the second axis."""
    top = log_densities.max(axis=1)
    shares = np.exp(np.maximum(log_densities - top[:, None], -50))  # underflow is slow
    mixed: Floats = top + np.log(shares.mean(axis=1))
    return mixed
