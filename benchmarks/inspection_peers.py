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
