"""Cutting the listening window from a sound, and measuring all that a verdict needs of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.inspection import flaws
from amr_desktop.core.inspection.curves import decibels, quantiles
from amr_desktop.core.inspection.ear import MIN_SECONDS, Description, Ear
from amr_desktop.core.inspection.verdict import Code, Reason
from amr_desktop.core.settings import MAX_WINDOW_S, require_range
from amr_desktop.core.sound import mono, not_finite, whole_rate

SHORTEST_SHARE = 0.9
_PADDING_S = 0.05  # of zeros, which encoders and recorders put at the ends of a file
_RINGING_S, _RINGING_SHARE = 0.001, 0.3
_SMOOTHING = 6  # steps, or about 0.1 s


@dataclass(frozen=True, slots=True, eq=False)
class Heard:
    samples: Samples  # at the ear's rate
    description: Description
    course_db: Floats  # the level over time
    step_s: float
    clipped_share: float
    full_scale: bool
    tail: float
    gaps: flaws.Gaps
    least_swing: float
    repeats: int

    @property
    def level_db(self) -> float:
        return self.description.level_db

    def usual_db(self, share: float = 0.5) -> float:
        """The level that this share of the time stays below. One bang does not move it."""
        return float(quantiles(self.course_db, share)[0])


@dataclass(frozen=True, slots=True)
class Window:
    ear: Ear
    skip_s: float
    seconds: float

    def __post_init__(self) -> None:
        require_range("The time to skip in seconds", self.skip_s, 0, MAX_WINDOW_S)
        require_range("The listening time in seconds", self.seconds, MIN_SECONDS, MAX_WINDOW_S)

    def cut(self, samples: Samples, rate: int) -> Samples:
        return samples[round(self.skip_s * rate) :][: round(self.seconds * rate)]

    def listen(self, sound: ArrayLike, rate: int) -> Heard | Reason:
        """The measurements of the window, or the reason why it has none."""
        try:
            samples, rate = mono(sound), whole_rate(rate)
        except SoundError as error:
            return Reason(Code.UNREADABLE, str(error))
        window = self.cut(samples, rate)
        if len(window) + 1 < SHORTEST_SHARE * self.seconds * rate:
            return Reason(
                Code.TOO_SHORT,
                f"The sound is {len(samples) / rate:.3g} s long, but the test listens until "
                f"{self.skip_s + self.seconds:.3g} s. Record for longer.",
            )
        if rate < self.ear.min_rate:
            return Reason(
                Code.LOW_RATE,
                f"A sample rate of {rate} Hz cannot cover the model's band, which reaches "
                f"{self.ear.high_hz:.0f} Hz. Record at {self.ear.min_rate} Hz or more.",
            )
        with np.errstate(over="ignore"):
            window = window.astype(np.float32, copy=False)
        low, high = window.min(), window.max()
        if not (np.isfinite(low) and np.isfinite(high)):
            return Reason(Code.NOT_A_NUMBER, str(not_finite()))
        if low == high:
            return Reason(
                Code.SILENCE,
                "The recording is silent. Check that the microphone is connected and not muted.",
            )
        return self._measure(_without_padding(window, rate), rate)

    def _measure(self, window: Samples, rate: int) -> Heard:
        # A rail that raising the rate has blurred comes back at the rate of the good units.
        sound = window if rate == self.ear.rate else self.ear.prepare(window, rate)
        description = self.ear.describe(sound, self.ear.rate)
        course = np.convolve(description.course, np.full(_SMOOTHING, 1 / _SMOOTHING), "valid")
        return Heard(
            sound,
            description,
            decibels(course),
            self.ear.step_s,
            *flaws.clipped_share(window),
            flaws.tail(sound),
            flaws.gaps(window, rate),
            flaws.least_swing(window, rate),
            flaws.repeats(window),
        )


def _without_padding(window: Samples, rate: int) -> Samples:
    lead, tail = (_padding(end, rate) for end in (window, window[::-1]))
    return window[lead : len(window) - tail]


def _padding(samples: Samples, rate: int) -> int:
    """How many samples at the start are zeros, or were until they were resampled or dithered."""
    most = round((_PADDING_S + _RINGING_S) * rate)
    start, sound = np.abs(samples[: 2 * most]).reshape(2, -1)
    faint = int((start > _RINGING_SHARE * sound.mean(dtype=float)).argmax())
    # Any sound may begin with a few small samples.
    return faint if faint > _RINGING_S * rate else int((start != 0).argmax())
