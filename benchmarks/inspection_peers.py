"""What inspection is measured against: the paper's Gaussian, and an autoencoder."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.fcc import fcc

Scorer = Callable[[Samples], float]
"""How abnormal a cut is."""


def paper_gaussian(cuts: Sequence[Samples], rate: int) -> Scorer:
    """The mean Mahalanobis distance of a cut's FCC frames from those of the good cuts."""
    from sklearn.covariance import EmpiricalCovariance

    gaussian = EmpiricalCovariance().fit(np.concatenate([fcc(cut, rate) for cut in cuts]))
    return lambda cut: float(gaussian.mahalanobis(fcc(cut, rate)).mean())


def autoencoder(cuts: Sequence[Samples], rate: int) -> Scorer:
    """The error in rebuilding five stacked log-mel frames, shaped like the DCASE 2020 baseline."""
    import librosa
    import torch
    from torch import nn

    def stacks(cut: Samples) -> Floats:
        power = librosa.feature.melspectrogram(y=cut, sr=rate, n_fft=1024, hop_length=512)
        level_db = 10 * np.log10(power.T + 1e-16, dtype=np.float32)
        return np.hstack([level_db[lag : len(level_db) - 4 + lag] for lag in range(5)])

    torch.manual_seed(0)
    torch.set_num_threads(1)
    frames = torch.from_numpy(np.concatenate([stacks(cut) for cut in cuts]))
    mean, deviation = frames.mean(0), frames.std(0)
    frames = (frames - mean) / deviation
    widths = [640, *[128] * 4, 8, *[128] * 4]
    layers = []
    for before, after in pairwise(widths):
        layers += [nn.Linear(before, after), nn.BatchNorm1d(after), nn.ReLU()]
    network = nn.Sequential(*layers, nn.Linear(128, 640))
    optimiser = torch.optim.Adam(network.parameters())
    for _ in range(100):
        for batch in frames[torch.randperm(len(frames))].tensor_split(-(-len(frames) // 512)):
            optimiser.zero_grad()
            nn.functional.mse_loss(network(batch), batch).backward()
            optimiser.step()
    network.eval()

    def score(cut: Samples) -> float:
        with torch.no_grad():
            heard = (torch.from_numpy(stacks(cut)) - mean) / deviation
            return float(nn.functional.mse_loss(network(heard), heard))

    return score


def assembled_views(cuts: Sequence[Samples], rate: int) -> Scorer:
    """Our views as one would build them from librosa, SciPy and scikit-learn.

    It is for timing alone, and does less: it neither checks the recording nor gives reasons.
    """
    import librosa
    from scipy.ndimage import median_filter, minimum_filter1d
    from sklearn.covariance import LedoitWolf

    low_rate = min(rate, 48_000)
    short = 64 if low_rate == 16_000 else 192
    top_hz = min(16_000, 0.45 * low_rate)
    mel = librosa.filters.mel(sr=low_rate, n_fft=8 * short, n_mels=64, fmin=100, fmax=top_hz)
    wide = librosa.filters.mel(sr=low_rate, n_fft=short, n_mels=9, fmin=100, fmax=top_hz)

    def curves(cut: Samples) -> tuple[list[Floats], list[Floats]]:
        sound = librosa.resample(cut, orig_sr=rate, target_sr=low_rate)
        fast, medium, slow = (
            np.abs(librosa.stft(sound, n_fft=length, hop_length=length // 2, center=False))
            for length in (short, 8 * short, 64 * short)
        )
        bands = librosa.power_to_db(mel @ medium**2)
        spectrum = bands.mean(axis=1)
        fine = librosa.amplitude_to_db(slow[: int(top_hz * 64 * short / low_rate)].mean(axis=1))
        noise = median_filter(fine, 41)
        envelopes = np.sqrt(wide @ fast**2)
        envelopes /= np.median(envelopes, axis=1, keepdims=True)
        depth = librosa.amplitude_to_db(np.abs(np.fft.rfft(envelopes - 1, 4096)))[:, 1:]
        depth = depth.reshape(9, 128, -1).max(axis=2)
        shapes = [
            spectrum.mean(keepdims=True),
            spectrum - spectrum.mean(),
            spectrum.reshape(8, -1).mean(axis=1),
            noise[:: len(noise) // 36],
            bands.reshape(16, 4, -1).mean(axis=1).std(axis=1),
        ]
        peaks = [
            fine - median_filter(fine, 11),
            minimum_filter1d(bands, 5).max(axis=1) - np.quantile(bands, 0.75, axis=1),
            np.diff(bands).std(axis=1),
            np.quantile(envelopes, (0.98, 0.996), axis=1),
            depth,
            depth - median_filter(depth, (1, 31)),
        ]
        return shapes, peaks

    shapes, peaks = zip(*map(curves, cuts), strict=True)
    gaussians = [LedoitWolf().fit(each) for each in zip(*shapes, strict=True)]
    bands = [(np.mean(each, 0), np.std(each, 0) + 0.1) for each in zip(*peaks, strict=True)]

    def score(cut: Samples) -> float:
        shapes, peaks = curves(cut)
        distances = [g.mahalanobis([x])[0] for g, x in zip(gaussians, shapes, strict=True)]
        distances += [((x - mean) / std).max() for (mean, std), x in zip(bands, peaks, strict=True)]
        return float(max(distances))

    return score
