"""How well a recogniser names labelled recordings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.errors import SoundError
from amr_desktop.core.recognition.confusion import Confusion
from amr_desktop.core.recognition.hearing import by_second, hear
from amr_desktop.core.recognition.recogniser import UNKNOWN, Recogniser
from amr_desktop.core.settings import FccSettings
from amr_desktop.core.take import Take, find_label


@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    frames: Confusion  # each by its most probable class
    seconds: Confusion
    unknown: float | None  # the share of the classes' own seconds that were called unknown
    strangers_unknown: float | None  # the same, of classes that the model does not have


def usable(takes: Sequence[Take], settings: FccSettings) -> tuple[list[Take], list[str]]:
    """The takes that can be heard before any noise is added, and a sentence on each other one."""
    kept, notes = [], []
    for take in takes:
        try:
            hear(take.samples, take.rate, settings)
        except SoundError as error:
            notes.append(f"{error.named(take.name)} It was left out.")
        else:
            kept.append(take)
    return kept, notes


def evaluate(recogniser: Recogniser, takes: Iterable[Take]) -> Evaluation:
    labels, features = recogniser.labels, recogniser.settings.features
    frames, seconds = np.zeros((2, len(labels), len(labels)), np.intp)
    own: list[bool] = []
    strangers: list[bool] = []
    for take in takes:
        evidence = recogniser.scorer.evidence(hear(take.samples, take.rate, features))
        opinions = recogniser.judge(by_second(evidence, features))
        label = find_label(take.label, labels)
        (strangers if label is None else own).extend(opinions.named == UNKNOWN)
        if label is not None:
            row, named = labels.index(label), recogniser.scorer.weigh(evidence)[0].argmax(axis=1)
            frames[row] += np.bincount(named, minlength=len(labels))
            seconds[row] += np.bincount(opinions.likeliest, minlength=len(labels))
    shares = (float(np.mean(unknown)) if unknown else None for unknown in (own, strangers))
    return Evaluation(Confusion(labels, frames), Confusion(labels, seconds), *shares)
