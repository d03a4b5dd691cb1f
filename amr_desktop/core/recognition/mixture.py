"""The default classifier: for each class, a heavy-tailed density at each of several SNRs."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.filter_bank import edges_hz
from amr_desktop.core.recognition.gaussians import BroadGaussians, cholesky
from amr_desktop.core.recognition.profile import Moments, Profile, require, require_gaussians
from amr_desktop.core.settings import FccSettings, RecognitionSettings
from amr_desktop.core.take import BACKGROUND

MIXES = ((60, 0.4), (11, 0.4), (5, 0.4), (0, 0.4), (-5, 0.1), (-5, 0.9))
"""Each density's SNR in dB, and the share of its noise that is synthetic and not the hall's."""

_CLEAR = 3  # the first mixes, in which a machine stands clear of the noise
_FLOOR = 10 ** (-45 / 10)  # of a frame's power: below it lies the converter's noise, not the sound
_DRIFT = 0.2  # nepers by which any filter's output may differ on another day
_ANY_DETAIL = (0.2, 0.8)  # the same for any sound: noise, and something with tones or clicks
_BORROWED = (0.35, 0.3, 0.2, 0.1, 0, 0)  # of any noise's covariance: a clean take varies too little
_DEGREES = 6  # of freedom of Student's t: one odd frame must not outvote the rest

# What it takes to be familiar, in log density per frame.
_LEAST_LEAD = 5.0  # over any sound
_CLEAR_LEAD = -0.5  # over the hall and any sound, at the clear SNRs
_DISTANCE_WEIGHT = 3.0
_FARTHEST = 1.0  # log of the squared distance per feature
_HALL_LEEWAY = 2.0  # by which the hall may trail any sound, and still be the hall
_HALL_MARGIN = 0.4  # the same, for a machine that is not familiar
_HALL_FITS = 4.5  # the lead over any sound at which the hall has no handicap
_HALL_HANDICAP = 2.0
_GATE = 20.0  # makes a rule all or nothing, so that calibration hardly moves it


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
        power: Floats = bands**2 @ (1 / self.widths)
        return power

    def features(self, squares: Floats) -> Floats:
        """From the squared filter outputs of pairs."""
        rows = squares.reshape(-1, len(self.widths))
        floored = rows @ self._floor
        floored += rows
        np.log(np.maximum(floored, 1e-36, out=floored), out=floored)
        features: Floats = floored.reshape(-1, len(self._matrix)) @ self._matrix
        return features


class Mixture:
    def __init__(
        self, profiles: tuple[Profile, ...], anything: Moments, settings: RecognitionSettings
    ) -> None:
        self._texture = Texture(settings.features)
        count = self._texture.count
        require_gaussians(profiles, len(MIXES), count)
        require(len(anything.mean) == count, "the noise's Gaussian does not match the settings")
        self._hall = np.array([profile.label == BACKGROUND for profile in profiles])
        moments = [each for profile in profiles for each in profile.gaussians]
        moments += [anything] * len(_ANY_DETAIL)
        drifts = np.append(np.full(len(profiles) * len(MIXES), _DRIFT), _ANY_DETAIL)
        covariances = np.array([each.covariance for each in moments])
        borrowed = np.array(_BORROWED * len(profiles) + (0,) * len(_ANY_DETAIL))[:, None, None]
        covariances += borrowed * (covariances[-1] - covariances)
        covariances *= 1 - settings.shrinkage * (1 - np.eye(count))
        np.einsum("gii->gi", covariances)[:] += drifts[:, None] ** 2
        means = np.array([each.mean for each in moments])
        self._gaussians = BroadGaussians(means, cholesky(covariances))

    def evidence(self, pairs: Floats) -> Floats:
        """Each class's log density, the same at clear SNRs, its log distance; and any sound's."""
        distances = self._gaussians.distances(self._texture.features(pairs**2))
        tails = np.log(distances + _DEGREES) * ((_DEGREES + self._texture.count) / 2)
        densities = self._gaussians.log_scales[:, None] - tails
        shape, end = (len(self._hall), len(MIXES), len(pairs)), -len(_ANY_DETAIL)
        own, anything = densities[:end].reshape(shape), densities[None, end:]
        nearest = np.log(distances[:end].reshape(shape).min(axis=1) / self._texture.count + 1e-3)
        return np.vstack((_mixed(own), _mixed(own[:, :_CLEAR]), nearest, _mixed(anything))).T

    def weigh(self, evidence: Floats) -> tuple[Floats, Floats]:
        densities, clear, distances = (
            evidence[:, :-1].reshape(-1, 3, len(self._hall)).swapaxes(0, 1)
        )
        support, clear = densities - evidence[:, -1:], clear - evidence[:, -1:]
        # Far from everything, one density may dwarf another though neither fits.
        near = _GATE * (_FARTHEST - distances)
        familiarity = np.minimum(support - _DISTANCE_WEIGHT * distances - _LEAST_LEAD, near)
        # A faint machine in noise is much like some noise, so only a clear one rules it out.
        hall = support[:, self._hall]
        noise = hall.max(axis=1, keepdims=True, initial=0)
        np.minimum(familiarity, clear - noise - _CLEAR_LEAD, out=familiarity)
        if hall.size:
            ahead = hall - support.max(axis=1, keepdims=True) + _HALL_MARGIN
            fits = _GATE * np.minimum(hall + _HALL_LEEWAY, ahead)
            familiarity[:, self._hall] = np.minimum(fits, near[:, self._hall])
            # A hall that fits badly may be hiding a faint machine, so it has to win clearly.
            support[:, self._hall] -= np.clip(_HALL_FITS - hall, 0, _HALL_HANDICAP)
        return support, familiarity


def _mixed(log_densities: Floats) -> Floats:
    """The log of the mean density over the second axis."""
    top = log_densities.max(axis=1)
    shares = np.exp(np.maximum(log_densities - top[:, None], -50))  # underflow is slow
    mixed: Floats = top + np.log(shares.mean(axis=1))
    return mixed
