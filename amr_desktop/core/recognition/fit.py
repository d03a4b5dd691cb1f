"""From takes to a recogniser whose probabilities were checked on held-out sound."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.recognition.build import BOLDEST, build
from amr_desktop.core.recognition.hearing import frames_in
from amr_desktop.core.recognition.held_out import Fold, Trial, folds, try_out, weakest_split
from amr_desktop.core.recognition.material import Classes, Piece, gather
from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.recogniser import Calibration, Recogniser, softmax
from amr_desktop.core.settings import Classifier, RecognitionSettings
from amr_desktop.core.take import BACKGROUND, Take

_CHECKED_SECONDS = 120  # in each fold: enough for two numbers, however large the dataset
_SAFETY = 1.0
_HIGHEST_BAR = 3.0  # beyond which the hall's recording more likely holds one of the machines


def fit_recogniser(
    takes: Sequence[Take], settings: RecognitionSettings, progress: Progress = no_progress
) -> tuple[Recogniser, list[str]]:
    """The recogniser, and sentences for its user. The same takes always give the same one."""
    classes, notes = gather(takes, settings.features, part(progress, 0, 0.5))
    if list(classes) == [BACKGROUND]:
        raise AmrError(" ".join(["There is only a background. Record a machine too.", *notes[:3]]))
    calibration = BOLDEST[settings.classifier]
    # One class has no odds to calibrate, and no hall to be told from.
    if len(classes) > 1 or settings.classifier != Classifier.GMM:
        turns = [_thinned(fold, settings) for fold in folds(classes, 2)]
        if turns:
            trial = try_out(turns, settings, part(progress, 0.5, 0.8))
            calibration = _calibrate(trial, list(classes), settings)
        notes += weakest_split(classes)[1]
    recogniser = build(classes, settings, part(progress, 0.8, 1), calibration)
    return recogniser, notes + dropped_coefficients(recogniser)


def dropped_coefficients(recogniser: Recogniser) -> list[str]:
    scorer, width = recogniser.scorer, recogniser.settings.features.width
    if not isinstance(scorer, Mgd) or scorer.width == width:
        return []
    least = min(recogniser.profiles, key=lambda profile: profile.gaussians[0].count)
    return [
        f"MGD uses only {scorer.width} of the {width} coefficients, since a class has too few "
        f'different frames for more. Record more of "{least.label}", or use fewer filters.'
    ]


def _thinned(fold: Fold, settings: RecognitionSettings) -> Fold:
    """The fold, with a few of each class's held-out seconds, spread over its takes."""
    length, most = frames_in(1, settings.features), max(2, _CHECKED_SECONDS // len(fold.held))
    held: Classes = {}
    for label, pieces in fold.held.items():
        seconds = [
            (piece, start)
            for piece in pieces
            for start in range(0, max(1, len(piece.pairs) - length // 2), length)
        ]
        chosen = seconds[:: -(-len(seconds) // most)]
        held[label] = [Piece(each.name, each.unit, each.pairs[at:][:length]) for each, at in chosen]
    return replace(fold, held=held)


def _calibrate(trial: Trial, labels: list[str], settings: RecognitionSettings) -> Calibration:
    boldest, rows = BOLDEST[settings.classifier], np.arange(len(trial.truth))
    choices = boldest.sharpness * np.geomspace(1, 0.02, 24)
    right = softmax(choices[:, None, None] * trial.support)[:, rows, trial.truth]
    # The 0.01 keeps one mislabelled take from flattening every answer.
    losses = -np.log(right + 0.01) @ (1 / np.bincount(trial.truth)[trial.truth])
    least = boldest.least_familiarity
    if settings.classifier != Classifier.GMM:
        least = min(least, float(np.quantile(trial.familiarity[rows, trial.truth], 0.1)) - 1)
    elif BACKGROUND in labels:
        # A changeable hall needs a higher bar than a steady one: set it above the held-out hall.
        hall, likeliest = labels.index(BACKGROUND), trial.support.argmax(axis=1)
        mistaken = trial.familiarity[rows, likeliest][(trial.truth == hall) & (likeliest != hall)]
        least = min(float(np.max(mistaken + _SAFETY, initial=least)), _HIGHEST_BAR)
    return Calibration(round(float(choices[losses.argmin()]), 4), round(least, 2))
