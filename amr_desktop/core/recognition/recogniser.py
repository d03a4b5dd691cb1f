"""Naming a sound."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amr_desktop.core.arrays import Floats, Matrix, Samples
from amr_desktop.core.recognition.hearing import Ear
from amr_desktop.core.recognition.levels import Levels
from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.mixture import Mixture
from amr_desktop.core.recognition.neighbours import Neighbours
from amr_desktop.core.recognition.profile import Moments, Profile, require
from amr_desktop.core.recognition.scorer import Scorer
from amr_desktop.core.settings import Classifier, RecognitionSettings, require_range
from amr_desktop.core.sound import mono
from amr_desktop.core.take import BACKGROUND, folded

UNKNOWN = -1
"""In place of a class's index."""

MAX_CLASSES = 1000
_SECONDS_AT_ONCE = 30  # so that memory does not grow with the sound
_NO_MACHINE = (None, BACKGROUND)
_LEAST_BELIEF = 0.2  # keeps the classes in order when the sound is like none of them


@dataclass(frozen=True, slots=True)
class Classification:
    label: str | None  # None for a sound unlike every class; BACKGROUND for the hall alone
    probabilities: dict[str, float]  # of every class, summing to 1; near even if it is unknown
    familiarity: float = 0.0  # how like the most probable class it is: not named below 0
    confidence: float = 0.0  # in the label; for the hall or unknown, that no known machine runs


@dataclass(frozen=True, slots=True)
class Calibration:
    sharpness: float  # turns support into log odds
    least_familiarity: float  # below which a sound is unknown

    def __post_init__(self) -> None:
        require_range("The sharpness", self.sharpness, 1e-3, 1e3)
        require_range("The least familiarity", self.least_familiarity, -1e3, 1e3)


@dataclass(frozen=True, slots=True, eq=False)
class Opinions:
    """Of several stretches of sound, a row for each."""

    probabilities: Floats
    likeliest: NDArray[np.intp]
    familiarity: Floats  # of the likeliest class
    familiarities: Floats  # of every class
    named: NDArray[np.intp]  # the likeliest if it is familiar, else the hall if that is, or UNKNOWN


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(np.maximum(log_odds - log_odds.max(axis=-1, keepdims=True), -80))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def belief(familiarity: Floats) -> Floats:
    """How far to trust that the sound is of any class at all."""
    trust: Floats = 0.5 + 0.5 * np.tanh(1 + familiarity / 2)
    return trust


@dataclass(frozen=True, eq=False)
class Recogniser:
    settings: RecognitionSettings
    profiles: tuple[Profile, ...]
    calibration: Calibration
    anything: Moments | None = None  # the mixture's: noise of any kind
    hall: Matrix | None = None  # the mixture's: a sample of the background, in dB

    def __post_init__(self) -> None:
        names = {folded(label) for label in self.labels}
        require_range("The number of classes", len(self.profiles), 1, MAX_CLASSES)
        require(len(names) == len(self.profiles), "two classes have the same name")
        if self.hall is not None:
            fits = self.hall.shape[1] == 2 * self.settings.features.filters
            require(fits and np.abs(self.hall).max() <= 200, "the background's sample is wrong")
        _ = self.scorer  # building it checks the profiles

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(profile.label for profile in self.profiles)

    @cached_property
    def scorer(self) -> Scorer:
        width = self.settings.features.width
        if self.settings.classifier == Classifier.MGD:
            return Mgd(self.profiles, width)
        if self.settings.classifier == Classifier.KNN:
            return Neighbours(self.profiles, width, self.settings.neighbours)
        require(self.anything, "the mixture has no Gaussian of the noise")
        assert self.anything
        return Mixture(self.profiles, self.anything, self.settings)

    def classify(self, samples: ArrayLike, rate: int) -> Classification:
        """Raises `SoundError` for silence, NaN, less than one frame, or too low a rate."""
        return self.classify_stream([mono(samples)], rate)

    def classify_stream(self, blocks: Iterable[Samples], rate: int) -> Classification:
        """One answer for a sound of any length. Its silent stretches are passed over.

        If the whole is no known machine, its loud part may be one that ran for some of the time.
        """
        ear = Ear(self.settings.features, rate)
        levels, most = Levels(), _SECONDS_AT_ONCE * ear.rate
        for block in blocks:
            for start in range(0, len(block), most):
                frames = ear.push_whole(block[start : start + most])
                levels.add(frames.power, self.scorer.evidence(frames.pairs))
        ear.require_sound()
        judged = (self.judge(mean[None]) for mean in levels.means())
        answers = [self.classification(each, each.named[0]) for each in judged]
        return next((each for each in answers if each.label not in _NO_MACHINE), answers[0])

    def judge(self, evidence: Floats) -> Opinions:
        """Each row is the mean evidence of one stretch of sound."""
        support, familiarities = self.scorer.weigh(evidence)
        likeliest = support.argmax(axis=1)
        familiarities = familiarities - self.calibration.least_familiarity
        familiarity = familiarities[np.arange(len(support)), likeliest]
        named = np.where(familiarity < 0, UNKNOWN, likeliest)
        if BACKGROUND in self.labels:
            hall = self.labels.index(BACKGROUND)
            named[(familiarity < 0) & (familiarities[:, hall] >= 0)] = hall
        trust = np.maximum(belief(familiarity), _LEAST_BELIEF)[:, None]
        sure = softmax(self.calibration.sharpness * support)
        probabilities = trust * sure + (1 - trust) / len(self.profiles)
        return Opinions(probabilities, likeliest, familiarity, familiarities, named)

    def classification(self, opinions: Opinions, named: int) -> Classification:
        """The last of the opinions, under the name of the class with this index."""
        label = None if named == UNKNOWN else self.labels[named]
        shares = dict(zip(self.labels, opinions.probabilities[-1].tolist(), strict=True))
        confidence = 0.0 if label is None else shares[label]
        if label in _NO_MACHINE:
            machines = np.array(self.labels) != BACKGROUND
            nearest = opinions.familiarities[-1].max(where=machines, initial=-np.inf)
            confidence = max(confidence, float(1 - belief(nearest)))
        return Classification(label, shares, float(opinions.familiarity[-1]), confidence)
