"""Trying a recogniser on sound that it was not fitted to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import Progress, part
from amr_desktop.core.recognition.build import build
from amr_desktop.core.recognition.hearing import by_second
from amr_desktop.core.recognition.material import LEAST_FRAMES, Classes, Piece, frame_count
from amr_desktop.core.settings import RecognitionSettings
from amr_desktop.core.take import BACKGROUND


class Split(IntEnum):
    """How a class is divided between fitting and testing, from the most honest way."""

    UNITS = 0
    TAKES = 1
    TIME = 2


@dataclass(frozen=True, slots=True, eq=False)
class Fold:
    fitted: Classes
    held: Classes


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    """The held-out seconds, a row for each."""

    takes: list[str]
    truth: NDArray[np.intp]
    support: Floats
    familiarity: Floats


def split_of(pieces: list[Piece]) -> Split:
    if len({piece.unit for piece in pieces}) > 1:
        return Split.UNITS
    return Split.TAKES if len(pieces) > 1 else Split.TIME


def weakest_split(classes: Classes) -> tuple[Split, list[str]]:
    """The least honest split that any machine needs, and a sentence if it is optimistic."""
    splits = {label: split_of(pieces) for label, pieces in classes.items() if label != BACKGROUND}
    weakest = max(splits.values(), default=Split.UNITS)
    if weakest == Split.UNITS:
        return weakest, []
    names = [f'"{label}"' for label, split in splits.items() if split == weakest]
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
    single, tested_on = ("take", "parts") if weakest == Split.TIME else ("unit", "takes")
    return weakest, [
        f"There is only one {single} of {listed}, so recognition was checked on other {tested_on} "
        f"of the same {single}, which is optimistic. Record more {single}s."
    ]


def _groups(pieces: list[Piece], count: int) -> list[list[Piece]]:
    """At most `count` groups, which have no unit in common if that can be done."""
    split = split_of(pieces)
    if split == Split.TIME:
        blocks = np.array_split(pieces[0].pairs, count)
        return [[replace(pieces[0], pairs=block)] for block in blocks if len(block)]
    keys = [piece.unit if split == Split.UNITS else n for n, piece in enumerate(pieces)]
    places = {key: place % count for place, key in enumerate(dict.fromkeys(keys))}
    groups: list[list[Piece]] = [[] for _ in range(min(count, len(places)))]
    for key, piece in zip(keys, pieces, strict=True):
        groups[places[key]].append(piece)
    return groups


def folds(classes: Classes, count: int) -> Iterator[Fold]:
    """Every class is fitted in every fold, and each piece is held out of at most one."""
    grouped = {label: _groups(pieces, count) for label, pieces in classes.items()}
    for turn in range(count):
        fold = Fold(dict(classes), {})
        for label, groups in grouped.items():
            rest = [piece for group in groups[:turn] + groups[turn + 1 :] for piece in group]
            if turn < len(groups) and frame_count(rest) >= LEAST_FRAMES:
                fold.fitted[label], fold.held[label] = rest, groups[turn]
        if fold.held:
            yield fold


def try_out(turns: list[Fold], settings: RecognitionSettings, progress: Progress) -> Trial:
    takes, truth, weighed = [], [], []
    for done, fold in enumerate(turns):
        stage = part(progress, done / len(turns), (done + 1) / len(turns))
        recogniser = build(fold.fitted, settings, part(stage, 0, 0.5))
        for heard, (label, pieces) in enumerate(fold.held.items()):
            stage(0.5 + 0.5 * heard / len(fold.held))
            for piece in pieces:
                seconds = by_second(recogniser.scorer.evidence(piece.pairs), settings.features)
                weighed.append(recogniser.scorer.weigh(seconds))
                takes += [piece.name] * len(seconds)
                truth += [recogniser.labels.index(label)] * len(seconds)
    support, familiarity = map(np.concatenate, zip(*weighed, strict=True))
    return Trial(takes, np.array(truth), support, familiarity)
