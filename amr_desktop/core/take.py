"""One labelled recording."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Samples

BACKGROUND = "background"
"""The label of recordings of the hall with no unit running."""


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    name: str  # its path inside the dataset, such as "good/M1/1400.flac"
    label: str
    unit: str  # takes of one label and one unit are never split between fitting and testing
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    @property
    def fingerprint(self) -> str:
        """The same for the same samples, whatever the file's name or lossless format."""
        return hashlib.sha256(np.ascontiguousarray(self.samples, "<f4").data).hexdigest()[:16]


def folded(text: str) -> str:
    """The form in which two labels or serials that people would read alike are equal."""
    return unicodedata.normalize("NFC", text).strip().casefold()


def find_label(label: str, labels: Iterable[str]) -> str | None:
    return next((known for known in labels if folded(known) == folded(label)), None)
