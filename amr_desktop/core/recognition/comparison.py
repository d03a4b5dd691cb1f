"""Which classifier suits a dataset, and what is wrong with the dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.recognition.confusion import Confusion
from amr_desktop.core.recognition.held_out import Fold, Split, Trial, folds, try_out, weakest_split
from amr_desktop.core.recognition.material import LEAST_FRAMES, Piece, frame_count, gather
from amr_desktop.core.settings import Classifier, RecognitionSettings
from amr_desktop.core.take import Take

_CLEAR_LEAD = 0.05  # over the mixture, which alone is made for a noisy hall
_CLEAR_GAIN = 0.02
_GOOD_ENOUGH = 0.98


@dataclass(frozen=True, slots=True)
class Suspect:
    """A held-out take that sounds like another class."""

    name: str
    label: str
    sounds_like: str


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    scores: dict[Classifier, Confusion]  # of one-second decisions on held-out sound
    recommended: Classifier
    split: Split
    suspects: tuple[Suspect, ...]
    more_would_help: bool
    advice: str  # the answer to "would more recordings help?"
    notes: tuple[str, ...]

    @property
    def optimistic(self) -> bool:
        return self.split != Split.UNITS


def compare(
    takes: Sequence[Take], settings: RecognitionSettings, progress: Progress = no_progress
) -> Comparison:
    """Score the three classifiers, each with these settings, by three-fold cross-validation."""
    classes, notes = gather(takes, settings.features, part(progress, 0, 0.2))
    turns, labels = list(folds(classes, 3)), tuple(classes)
    if len(classes) < 2 or not turns:
        raise AmrError("Comparing classifiers needs two classes, with a few seconds of each.")

    def attempt(classifier: Classifier, turns: list[Fold], stage: int) -> Trial:
        watcher = part(progress, stage / 5, (stage + 1) / 5)
        return try_out(turns, replace(settings, classifier=classifier), watcher)

    def score(trial: Trial) -> Confusion:
        return Confusion.of(labels, trial.truth, trial.support.argmax(axis=1))

    trials = {kind: attempt(kind, turns, stage) for stage, kind in enumerate(Classifier, 1)}
    scores = {kind: score(trial) for kind, trial in trials.items()}
    best = max(scores, key=lambda k: scores[k].accuracy + _CLEAR_LEAD * (k == Classifier.GMM))
    halves = [
        replace(fold, fitted={label: _half(pieces) for label, pieces in fold.fitted.items()})
        for fold in turns
    ]
    split, caveats = weakest_split(classes)
    helps, advice = _advice(scores[best], score(attempt(best, halves, 4)).accuracy, split)
    suspects = _suspects(trials[best], labels)
    return Comparison(scores, best, split, suspects, helps, advice, (*notes, *caveats))


def _half(pieces: list[Piece]) -> list[Piece]:
    """Half of the units, or else of each take."""
    units = list(dict.fromkeys(piece.unit for piece in pieces))
    if len(units) > 1:
        kept = set(units[::2])
        half = [piece for piece in pieces if piece.unit in kept]
    else:
        half = [replace(piece, pairs=piece.pairs[: len(piece.pairs) // 2]) for piece in pieces]
    return half if frame_count(half) >= LEAST_FRAMES else pieces


def _suspects(trial: Trial, labels: tuple[str, ...]) -> tuple[Suspect, ...]:
    votes: dict[tuple[str, int], list[int]] = {}
    for name, truth, named in zip(trial.takes, trial.truth, trial.support.argmax(1), strict=True):
        votes.setdefault((name, truth), []).append(named)
    tallies = {key: np.bincount(named, minlength=len(labels)) for key, named in votes.items()}
    return tuple(
        Suspect(name, labels[truth], labels[tally.argmax()])
        for (name, truth), tally in tallies.items()
        if tally.max() > tally[truth]
    )


def _advice(score: Confusion, with_half: float, split: Split) -> tuple[bool, str]:
    worst = score.labels[min(score.tested, key=lambda index: score.shares[index, index])]
    if split == Split.TIME:
        return (
            True,
            "Yes. A single take cannot show how a class varies: record it a few more times.",
        )
    if score.accuracy >= _GOOD_ENOUGH:
        return False, "Hardly. The classes are already told apart on held-out recordings."
    if score.accuracy - with_half >= _CLEAR_GAIN:
        return True, (
            f"Yes. Accuracy rose from {with_half:.0%} with half of the recordings to "
            f'{score.accuracy:.0%} with all of them. Record more of "{worst}" first.'
        )
    return False, (
        f'Probably not. Half of the recordings did as well. Check the labels of "{worst}", '
        "or move the microphone closer to the unit."
    )
