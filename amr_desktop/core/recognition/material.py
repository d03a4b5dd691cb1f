"""Takes as training meets them: heard once, levelled, and sorted into classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import AmrError, Progress, SoundError
from amr_desktop.core.recognition.hearing import hear
from amr_desktop.core.recognition.mixture import Texture
from amr_desktop.core.settings import FccSettings
from amr_desktop.core.take import BACKGROUND, Take, folded

LEAST_FRAMES = 4  # to a class


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A take, or a stretch of one."""

    name: str
    unit: str
    pairs: Floats  # the take's mean power is 1


Classes = dict[str, list[Piece]]


def joined(pieces: Sequence[Piece]) -> Floats:
    return np.concatenate([piece.pairs for piece in pieces])


def frame_count(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.pairs) for piece in pieces)


def gather(
    takes: Sequence[Take], settings: FccSettings, progress: Progress
) -> tuple[Classes, list[str]]:
    """The classes by name with the background last, and a sentence on whatever was left out."""
    texture, notes = Texture(settings), []
    spellings = {BACKGROUND: BACKGROUND}
    found: Classes = {}
    for done, take in enumerate(sorted(takes, key=lambda take: (take.label, take.name))):
        progress(done / len(takes))
        pieces = found.setdefault(spellings.setdefault(folded(take.label), take.label), [])
        try:
            pairs = hear(take.samples, take.rate, settings)
        except SoundError as error:
            notes.append(f"{error.named(take.name)} It was left out.")
            continue
        level = float(texture.power(pairs[:, 1]).mean(dtype=float)) ** 0.5
        pieces.append(Piece(take.name, take.unit, pairs / max(level, 1e-15)))
    classes = {}
    for label in sorted(found, key=lambda label: label == BACKGROUND):
        if frame_count(found[label]) >= LEAST_FRAMES:
            classes[label] = found[label]
        else:
            notes.append(
                f'The class "{label}" has too little usable sound, so it was left out. '
                "Record a few seconds of it."
            )
    if not classes:
        raise AmrError(" ".join(["There is no usable recording.", *notes[:3]]))
    return classes, notes
