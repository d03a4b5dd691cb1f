"""Whether a unit was properly heard, judged against the recordings of the good units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from amr_desktop.core.arrays import Floats, Matrix
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection import flaws, lulls, tones
from amr_desktop.core.inspection.curves import quantiles
from amr_desktop.core.inspection.ear import Curve
from amr_desktop.core.inspection.listening import Heard
from amr_desktop.core.inspection.verdict import Code, Reason

NOT_RUNNING_DB = 10.0  # below the quietest good unit
NOT_RUNNING = "Check that it has power and starts, and that the microphone is in place."
_CLIPPED = Reason(
    Code.CLIPPED,
    "The recording is clipped. Check for a knock on the microphone, or lower the gain.",
)
_COARSE = Reason(
    Code.CLIPPED,
    "The recording is too faint for its bit depth, so its peaks are flat. Record with 16 bits or "
    "more, or raise the gain.",
)
_ONLY_NOISE = Reason(
    Code.NOT_RUNNING,
    "No running unit was heard: the sound is mere noise, without the tones that good units have. "
    f"{NOT_RUNNING}",
)
_DITHER_STEPS = 2.5
_MUCH_LOUDER_DB = 4.0
_MOST_CLIPPED = 0.001  # of the samples: more than this is never by design

Largest = Callable[[Floats], Floats]
"""The most that good takes show of each measure, given takes x measures."""


@dataclass(frozen=True, slots=True, eq=False)
class Hearing:
    """The extremes of the good units' recordings."""

    level_db: float  # the median
    quietest_db: float
    quietest_running_db: float
    loudest_usual_db: float
    clipped_share: float
    shortest_tail: float
    least_swing: float
    gaps: float
    longest_gap_s: float
    repeats: float
    dip_db: float
    cliff_db: float
    faintest_top_db: float
    faintest_tones_db: float
    lulls_s: Matrix  # the longest of each kind, at each depth

    def __post_init__(self) -> None:
        numbers = [getattr(self, name) for name in self.__slots__[:-1]]
        if self.lulls_s.shape != lulls.SHAPE or not np.isfinite(numbers).all():
            raise AmrError("The checks of a recording are inconsistent. Train the model again.")

    def lenient(self, *, flawless: bool) -> "Hearing":
        """Allowing any lull. With `flawless`, no clipping or repeat is taken to be by design."""
        hearing = replace(self, lulls_s=np.full_like(self.lulls_s, np.inf))
        return replace(hearing, clipped_share=0, gaps=0, repeats=0) if flawless else hearing

    def clips(self, heard: Heard) -> bool:
        allowed = 3 * self.clipped_share
        return heard.clipped_share > (min(allowed, _MOST_CLIPPED) if heard.full_scale else allowed)

    def doubt(self, heard: Heard) -> Reason | None:
        """Why a sound within the limits may not pass. A loud whine or hiss has the same signs."""
        if heard.tail < 0.5 * min(1, self.shortest_tail):  # clipping with a blurred rail
            return _CLIPPED
        return _ONLY_NOISE if tones.are_missing(heard, self.faintest_tones_db) else None

    def much_louder(self, heard: Heard) -> bool:
        return heard.usual_db() > self.loudest_usual_db + _MUCH_LOUDER_DB

    def far_quieter(self, level_db: float) -> bool:
        return level_db < self.quietest_db - NOT_RUNNING_DB

    def objection(self, heard: Heard, *, running: bool = False) -> Reason | None:
        """Why the sound was not properly heard. `running` says that it is more than the hall."""
        if self.far_quieter(heard.level_db) and not running:
            below_db = self.quietest_db - heard.level_db
            return Reason(
                Code.NOT_RUNNING,
                f"No running unit was heard: the sound is {below_db:.0f} dB quieter than any good "
                f"unit. {NOT_RUNNING}",
                excess_db=round(-below_db, 1),
            )
        if self.clips(heard):
            return _COARSE if flaws.is_coarse(heard.samples) else _CLIPPED
        return (
            self._dropout(heard)
            or lulls.stop(heard, (self.quietest_running_db, self.loudest_usual_db), self.lulls_s)
            or self._dithered_gap(heard)
            or self._narrow_band(heard)
        )

    def _dropout(self, heard: Heard) -> Reason | None:
        gaps = heard.gaps
        if gaps.count > self.gaps or gaps.longest_s > 1.5 * self.longest_gap_s + 0.02:
            what = f"The recording drops out for up to {gaps.longest_s * 1000:.0f} ms"
        elif heard.repeats > 3 * self.repeats:
            what = "The recording repeats a stretch of its own samples"
        elif _dip_db(heard) > max(25, self.dip_db + 12):
            what = "The recording drops out for a moment"
        else:
            return None
        return _lost(what)

    def _dithered_gap(self, heard: Heard) -> Reason | None:
        """In a faint recording, dither is neither a held value nor a deep dip."""
        dead = heard.least_swing < _DITHER_STEPS < self.least_swing / 2
        return _lost("The recording drops out for a moment") if dead else None

    def _narrow_band(self, heard: Heard) -> Reason | None:
        if _top_db(heard) > self.faintest_top_db - 6 or _cliff_db(heard) < self.cliff_db + 8:
            return None
        return Reason(
            Code.LOW_RATE,
            "The top of the model's band is empty, as if the sound had been recorded at a lower "
            "rate or compressed. Record as the good units were, with sound enhancements off.",
        )


def learn_hearing(heard: Sequence[Heard], largest: Largest | None = None) -> Hearing:
    def most(measure: Callable[[Heard], object]) -> Floats:
        values = np.array([measure(each) for each in heard], float)
        return largest(values) if largest else values.max(axis=0)

    running_db = -float(most(lambda each: -each.usual_db(lulls.RUNNING_SHARE)))
    usual_db = float(most(Heard.usual_db))
    return Hearing(
        level_db=float(np.median([each.level_db for each in heard])),
        quietest_db=-float(most(lambda each: -each.level_db)),
        quietest_running_db=running_db,
        loudest_usual_db=usual_db,
        clipped_share=float(most(lambda each: each.clipped_share)),
        shortest_tail=-float(most(lambda each: -each.tail)),
        least_swing=-float(most(lambda each: -each.least_swing)),
        gaps=float(most(lambda each: each.gaps.count)),
        longest_gap_s=float(most(lambda each: each.gaps.longest_s)),
        repeats=float(most(lambda each: each.repeats)),
        dip_db=float(most(_dip_db)),
        cliff_db=float(most(_cliff_db)),
        faintest_top_db=-float(most(lambda each: -_top_db(each))),
        faintest_tones_db=-float(most(lambda each: -tones.height_db(each))),
        lulls_s=most(lambda each: lulls.learnt_lulls_s(each, (running_db, usual_db))),
    )


def beyond_most(values: Floats) -> Floats:
    """A `Largest` for takes among which some may be bad: it ignores the highest three in ten."""
    low, high = np.quantile(values, (0.3, 0.7), axis=0, method="lower")
    fence: Floats = high + 3 * (high - low)
    return fence


def _lost(what: str) -> Reason:
    advice = "Check the microphone's cable, and close other programs."
    return Reason(Code.DROPOUT, f"{what}, so samples were lost. {advice}")


def _dip_db(heard: Heard) -> float:
    """Finds the gaps that resampling or a lossy format has made less than exactly silent."""
    lowest, low = quantiles(heard.description.envelopes[-1], 0, 0.08)
    return float(10 * np.log10(low / lowest))


def _top_db(heard: Heard) -> float:
    return heard.description.noise_db + float(heard.description.curves[Curve.NOISE][-1])


def _cliff_db(heard: Heard) -> float:
    """The steepest lasting fall in the upper half of the spectrum."""
    noise = heard.description.curves[Curve.NOISE]
    upper = noise[len(noise) // 3 :]
    highest_above = np.maximum.accumulate(upper[::-1])[::-1]
    return float((upper[:-2] - highest_above[2:]).max())
