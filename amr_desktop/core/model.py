"""A trained model: it names a sound and, if it knows a good class, passes or fails a unit."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Inspection
from amr_desktop.core.recognition.recogniser import Classification, Recogniser


@dataclass(frozen=True, slots=True)
class TakeNote:
    """A recording that the model was trained on."""

    name: str
    label: str
    unit: str
    fingerprint: str


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    recogniser: Recogniser
    inspector: Inspector | None
    takes: tuple[TakeNote, ...]
    notes: tuple[str, ...]  # what training wants its user to know, as sentences

    @property
    def provisional(self) -> bool:
        """Whether its limit rests on too few units to be trusted. Say so wherever it is shown."""
        return self.inspector is not None and self.inspector.provisional

    def classify(self, samples: ArrayLike, rate: int) -> Classification:
        """Name the sound. Raises `AmrError` for silence, NaN or less than one frame."""
        return self.recogniser.classify(samples, rate)

    def inspect(self, samples: ArrayLike, rate: int) -> Inspection:
        """Judge the listening window. A sound that was not properly heard is INVALID."""
        return self.require_inspector().inspect(samples, rate)

    def require_inspector(self) -> Inspector:
        if self.inspector is None:
            raise AmrError(
                "This model has no good class, so it cannot pass or fail a unit. "
                "Train it again, and say which class is good (--good CLASS)."
            )
        return self.inspector
