"""Everything that a user may choose about features and training."""

from dataclasses import dataclass
from enum import StrEnum

from amr_desktop.core.errors import AmrError

MAX_WINDOW_S = 600.0


class Scale(StrEnum):
    LINEAR = "linear"
    MEL = "mel"
    LOG = "log"


class Classifier(StrEnum):
    MGD = "mgd"
    KNN = "knn"
    GMM = "gmm"


class Preset(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


def require_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:  # also true of NaN
        raise AmrError(f"{what} must be from {low:g} to {high:g}, not {value:g}.")


@dataclass(frozen=True, slots=True, kw_only=True)
class FccSettings:
    """How sound becomes frequency cepstral coefficients. The defaults are the paper's."""

    scale: Scale = Scale.LINEAR
    filters: int = 12
    coefficients: int = 12
    frame_ms: float = 50.0
    overlap_percent: float = 40.0
    low_hz: float = 100.0
    high_hz: float = 8000.0

    def __post_init__(self) -> None:
        require_range("The number of filters", self.filters, 2, 256)
        require_range("The number of coefficients", self.coefficients, 1, 255)
        require_range("The frame length in ms", self.frame_ms, 1, 1000)
        require_range("The overlap in percent", self.overlap_percent, 0, 95)
        require_range("The top of the band in Hz", self.high_hz, 10, 192_000)
        lowest_hz = 1 if self.scale == Scale.LOG else 0
        require_range("The bottom of the band in Hz", self.low_hz, lowest_hz, self.high_hz - 1)

    @property
    def width(self) -> int:
        """Coefficients in a frame: c(M) is always zero, and higher orders repeat lower ones."""
        return min(self.coefficients, self.filters - 1)

    def frame_length(self, rate: int) -> int:
        return round(self.frame_ms / 1000 * rate)

    def hop(self, rate: int) -> int:
        return max(1, round((100 - self.overlap_percent) / 100 * self.frame_length(rate)))


@dataclass(frozen=True, slots=True, kw_only=True)
class RecognitionSettings:
    """How a model tells its classes apart."""

    features: FccSettings = FccSettings(
        scale=Scale.MEL,
        filters=64,
        coefficients=63,
        frame_ms=100,
        overlap_percent=50,
        low_hz=30,
        high_hz=7400,  # clear of where a resampler to 16 kHz rolls off
    )
    classifier: Classifier = Classifier.GMM
    neighbours: int = 10
    shrinkage: float = 0.5

    def __post_init__(self) -> None:
        require_range("The number of neighbours", self.neighbours, 1, 1000)
        require_range("The shrinkage", self.shrinkage, 0, 1)


PRESETS = {
    Preset.DEFAULT: RecognitionSettings(),
    Preset.PAPER: RecognitionSettings(features=FccSettings(), classifier=Classifier.MGD),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class InspectionSettings:
    """How a model passes or fails a unit."""

    good: str
    false_rejects_percent: float = 2.0
    skip_s: float = 0.0
    seconds: float | None = None  # None: what the shortest usable take has left
    keep: tuple[str, ...] = ()  # suspect takes that the engineer has heard and vouches for

    def __post_init__(self) -> None:
        require_range("The false-reject rate in percent", self.false_rejects_percent, 0.01, 50)
        require_range("The time to skip in seconds", self.skip_s, 0, MAX_WINDOW_S)
        if self.seconds is not None:
            require_range("The listening time in seconds", self.seconds, 0.5, MAX_WINDOW_S)
