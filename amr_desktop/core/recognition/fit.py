"""From takes to a recogniser."""

from collections.abc import Sequence

import numpy as np

from amr_desktop.core.errors import Progress, no_progress
from amr_desktop.core.fcc import Extractor
from amr_desktop.core.recognition.recogniser import Recogniser
from amr_desktop.core.settings import RecognitionSettings
from amr_desktop.core.take import Take


def fit_recogniser(
    takes: Sequence[Take], settings: RecognitionSettings, progress: Progress = no_progress
) -> tuple[Recogniser, list[str]]:
    labels = tuple(sorted({take.label for take in takes}))
    means, variances = [], []
    for done, label in enumerate(labels):
        progress(done / len(labels))
        own = [take for take in takes if take.label == label]
        frames = np.concatenate([Extractor(settings.features, t.rate).push(t.samples) for t in own])
        means.append(frames.mean(axis=0, dtype=float))
        variances.append(frames.var(axis=0, dtype=float) + 1e-6)
    return Recogniser(settings, labels, np.array(means), np.array(variances)), []
