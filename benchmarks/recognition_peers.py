"""The same recognisers, as a user would assemble them from librosa and scikit-learn."""

import librosa
import numpy as np
from scipy.special import logsumexp
from sklearn.covariance import EmpiricalCovariance
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier

from amr_desktop.core.recognition.mixture import MIXES
from amr_desktop.core.settings import Classifier, FccSettings, RecognitionSettings, Scale
from amr_desktop.core.take import Take


def librosa_fcc(samples: np.ndarray, rate: int, settings: FccSettings) -> np.ndarray:
    # librosa's other scale is linear below 1 kHz and logarithmic above it.
    factor = {Scale.LINEAR: 0.1, Scale.MEL: 1, Scale.LOG: 10}[settings.scale]
    length = settings.frame_length(rate)
    bands = librosa.feature.melspectrogram(
        y=samples,
        sr=rate * factor,
        n_fft=length,
        hop_length=settings.hop(rate),
        window=np.hamming(length).astype(np.float32),
        center=False,
        power=1,
        n_mels=settings.filters,
        fmin=settings.low_hz * factor,
        fmax=settings.high_hz * factor,
        htk=settings.scale == Scale.MEL,
        norm=None,
    )
    return librosa.feature.mfcc(S=np.log(bands), n_mfcc=settings.width + 1, norm=None)[1:].T / 2


def voter(kind: Classifier, features: np.ndarray, truth: np.ndarray, algorithm: str = "brute"):
    if kind == Classifier.KNN:
        return KNeighborsClassifier(10, algorithm=algorithm).fit(features, truth)
    count = len(set(truth.tolist()))
    return QuadraticDiscriminantAnalysis(priors=np.ones(count) / count, tol=0).fit(features, truth)


class Peer:
    """Its mixture is the plainer one: as many Gaussians, on FCCs alone, and not calibrated."""

    def __init__(self, takes: list[Take], settings: RecognitionSettings) -> None:
        self.settings, self.labels = settings, sorted({take.label for take in takes})
        classes = [[take for take in takes if take.label == label] for label in self.labels]
        if settings.classifier != Classifier.GMM:
            frames = [self._features(own) for own in classes]
            truth = np.repeat(range(len(frames)), [len(each) for each in frames])
            self.voter = voter(settings.classifier, np.concatenate(frames), truth)
            return
        noise = np.random.default_rng(0).standard_normal(len(takes[0].samples), np.float32)
        gaussians = []
        for own in classes:
            for snr_db, _ in MIXES:
                features = self._features(own, noise * 10 ** (-snr_db / 20))
                fitted = EmpiricalCovariance(store_precision=False).fit(features)
                shrunk = (fitted.covariance_ + np.diag(np.diag(fitted.covariance_))) / 2
                gaussians.append((fitted.location_, np.linalg.inv(np.linalg.cholesky(shrunk)).T))
        self.gaussians = [(m.astype(np.float32), w.astype(np.float32)) for m, w in gaussians]

    def _features(self, takes: list[Take], noise: np.ndarray | None = None) -> np.ndarray:
        mixes = (t.samples if noise is None else t.samples + t.samples.std() * noise for t in takes)
        return np.concatenate(
            [librosa_fcc(m, takes[0].rate, self.settings.features) for m in mixes]
        )

    def scores(self, samples: np.ndarray, rate: int) -> np.ndarray:
        """Frames x classes."""
        features = librosa_fcc(samples, rate, self.settings.features)
        if self.settings.classifier != Classifier.GMM:
            return np.eye(len(self.labels))[self.voter.predict(features)]
        densities = [
            np.log(np.diag(whitening)).sum() - (((features - mean) @ whitening) ** 2).sum(1) / 2
            for mean, whitening in self.gaussians
        ]
        return logsumexp(np.reshape(densities, (len(self.labels), len(MIXES), -1)), axis=1).T

    def classify(self, samples: np.ndarray, rate: int) -> str:
        return self.labels[self.scores(samples, rate).mean(axis=0).argmax()]


def sound(kind: int, seconds: float, rate: int, seed: int = 0) -> np.ndarray:
    """Synthetic: noise with a tone that tells the class."""
    count = round(seconds * rate)
    noise = np.random.default_rng([kind, seed]).standard_normal(count, np.float32)
    tone = np.sin(2 * np.pi * (500 + 130 * kind) * np.arange(rate) / rate).astype(np.float32)
    return 0.02 * (rate / 16_000) ** 0.5 * noise + 0.1 * np.resize(tone, count)


def dataset(classes: int, units: int, rate: int) -> list[Take]:
    return [
        Take(f"{kind:02}/{unit}", f"{kind:02}", str(unit), sound(kind, 3, rate, unit + 1), rate)
        for kind in range(classes)
        for unit in range(units)
    ]
