"""The trained pass/fail test. Its fields are part of the model file."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.background import HALL_ONLY, Background, Typical, lacks_the_unit
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.ear import Curve, stacked
from amr_desktop.core.inspection.faults import Fault, likeliest
from amr_desktop.core.inspection.gauge import Gauge, combined
from amr_desktop.core.inspection.hearing import Hearing
from amr_desktop.core.inspection.limit import MIN_TAKES as MIN_TAKES
from amr_desktop.core.inspection.limit import Tail, fit_tail, interval_percent
from amr_desktop.core.inspection.listening import Heard, Window
from amr_desktop.core.inspection.reasons import Comparison
from amr_desktop.core.inspection.sensitivity import Response
from amr_desktop.core.inspection.verdict import Code, Inspection, Reason, Verdict
from amr_desktop.core.inspection.views import VIEWS
from amr_desktop.core.settings import require_range
from amr_desktop.core.sound import SILENCE_DB, mono

SETTLED_UNITS = 10
RATES_PERCENT = (0.01, 50.0)
MARGINAL = 0.9


@dataclass(frozen=True, slots=True)
class Suspect:
    """A take that training left out."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Trial:
    """A training take, judged by norms that had not heard its unit."""

    name: str
    unit: str
    label: str
    distance: float


@dataclass(frozen=True, slots=True)
class HeldOut:
    name: str
    unit: str
    label: str
    score: float


@dataclass(frozen=True, slots=True, eq=False)
class Inspector:
    good: str
    false_rejects_percent: float
    limit: float  # the distance that has the score 1
    window: Window
    hearing: Hearing
    gauge: Gauge
    faults: tuple[Fault, ...]
    background: Background | None
    units: int  # different good units
    trials: tuple[Trial, ...]
    responses: tuple[Response, ...]
    left_out: tuple[Suspect, ...]

    def __post_init__(self) -> None:
        require_range(
            "The false-reject rate in percent", self.false_rejects_percent, *RATES_PERCENT
        )
        if not self._fits_together():
            raise AmrError("The limits of the model are inconsistent. Train the model again.")
        if self.background and self.background.passes(self.limit):
            raise AmrError(
                "This model would pass its own background, with no unit running. Move the "
                "microphone nearer to the unit or quieten the hall, and record the good units "
                "again. Check also that no unit was running in the background recording."
            )

    @property
    def skip_s(self) -> float:
        return self.window.skip_s

    @property
    def seconds(self) -> float:
        return self.window.seconds

    @property
    def min_rate(self) -> int:
        return self.window.ear.min_rate

    @property
    def provisional(self) -> bool:
        return self.units < SETTLED_UNITS

    @property
    def held_out_by_unit(self) -> bool:
        """If not, there were too few units, and single takes were held out."""
        return self.units >= MIN_TAKES

    @property
    def unit_level_db(self) -> float:
        return self.hearing.level_db

    @property
    def background_level_db(self) -> float | None:
        return self.background.level_db if self.background else None

    @property
    def held_out(self) -> tuple[HeldOut, ...]:
        """Every good take and every recorded faulty one, with its score."""
        return tuple(HeldOut(t.name, t.unit, t.label, t.distance / self.limit) for t in self.trials)

    @property
    def rejected(self) -> tuple[int, int]:
        """How many of the held-out good units the limit rejects, and of how many."""
        good = [take for take in self.held_out if take.label == self.good]
        rejected = {t.unit if self.held_out_by_unit else t.name for t in good if t.score > 1}
        return len(rejected), self._independent

    @property
    def interval_percent(self) -> tuple[float, float]:
        """The 95 % confidence interval of the false-reject rate, from that count alone."""
        return interval_percent(*self.rejected)

    @property
    def sensitivity(self) -> dict[Defect, float | None]:
        """The faintest simulated defects that fail, in dB relative to the unit. None: not any."""
        return {response.defect: response.faintest_db(self.limit) for response in self.responses}

    def at_rate(self, false_rejects_percent: float) -> "Inspector":
        """What training with this rate gives, including its refusal to pass the background."""
        require_range("The false-reject rate in percent", false_rejects_percent, *RATES_PERCENT)
        limit = self._tail().distance(false_rejects_percent / 100)
        return replace(self, false_rejects_percent=false_rejects_percent, limit=limit)

    def rate_at(self, score: float) -> float:
        """The false-reject rate in percent that would move the limit to this score."""
        return float(np.clip(100 * self._tail().share(score * self.limit), *RATES_PERCENT))

    def level_db(self, samples: ArrayLike, rate: int) -> float:
        """The level of a tenth of a second or more, in the band of `unit_level_db`."""
        sound = mono(samples)
        return self.window.ear.level_db(sound, rate) if np.isfinite(sound).all() else SILENCE_DB

    def inspect(self, samples: ArrayLike, rate: int) -> Inspection:
        """Judge the listening window of a sound. An unusable one is INVALID, not an error."""
        heard = self.window.listen(samples, rate)
        if isinstance(heard, Reason):
            return Inspection(Verdict.INVALID, reasons=(heard,))
        return self.judge(heard)

    def judge(self, heard: Heard) -> Inspection:
        unit, level_db = heard.description, round(heard.level_db, 2)
        comparison = Comparison(self.window.ear, self.gauge, unit)
        oddness = self.gauge.oddness(stacked([unit]))[0]
        score = float(combined(oddness)) / self.limit
        # Clipping spoils every view but the level, which it can only understate.
        overloads = self.hearing.clips(heard) and self.hearing.much_louder(heard)
        objection = None if overloads else self._objection(heard, score)
        if objection:
            if objection.code in (Code.NOT_RUNNING, Code.STOPPED):
                objection = replace(objection, plot=comparison.level_plot())
            return Inspection(Verdict.INVALID, reasons=(objection,), level_db=level_db)

        alone = (combined(np.diag(oddness)) / self.limit).tolist()
        named = {view.curve.value: round(each, 3) for view, each in zip(VIEWS, alone, strict=True)}
        if score <= 1 and not overloads:
            return Inspection(
                Verdict.PASS, score, score >= MARGINAL, self.good, (), level_db, named
            )
        reasons = (comparison.level(),) if overloads else comparison.reasons(oddness)
        label = likeliest(self.faults, comparison, oddness, reasons[0], score)
        score = score if score > 1 else 1.01  # an overload fails whatever the views say
        return Inspection(Verdict.FAIL, score, False, label, reasons, level_db, named)

    def _objection(self, heard: Heard, score: float) -> Reason | None:
        if not np.isfinite(score):
            return Reason(Code.NOT_A_NUMBER, "The sound could not be measured. Record it again.")
        ear, hall, sound = self.window.ear, self.background, heard.description
        good = Typical(self.unit_level_db, self.gauge.norm(Curve.SPECTRUM).centre)
        if hall and hall.is_all_of(sound, good):
            return HALL_ONLY
        # Far quieter than the good units, yet far above the hall, is a unit that fails.
        running = bool(hall and score > 1 and hall.is_far_below(sound))
        if objection := self.hearing.objection(heard, running=running):
            # However it starts and stops, what is heard is too loud.
            too_loud = score > 1 and self.hearing.much_louder(heard)
            return None if too_loud and objection.code == Code.STOPPED else objection
        if not running and lacks_the_unit(ear, sound, self.gauge, self.hearing):
            return HALL_ONLY
        if score <= 1 and (doubt := self.hearing.doubt(heard)):
            return doubt
        return hall.stop(ear, heard, good) if hall else None

    @property
    def _independent(self) -> int:
        takes = sum(trial.label == self.good for trial in self.trials)
        return self.units if self.held_out_by_unit else takes

    def _tail(self) -> Tail:
        good = [trial.distance for trial in self.trials if trial.label == self.good]
        return fit_tail(np.array(good), self._independent)

    def _fits_together(self) -> bool:
        """A file can be edited and given a new checksum."""
        takes = sum(trial.label == self.good for trial in self.trials)
        if not (1 <= self.units <= takes and self._independent >= MIN_TAKES):
            return False
        distances = np.array([trial.distance for trial in self.trials])
        if not (np.isfinite(distances).all() and 0 < self.limit < np.inf):
            return False
        sizes = self.window.ear.sizes
        return (
            all(len(self.gauge.norm(curve).centre) == sizes[curve] for curve in Curve)
            and all(fault.fits(self.gauge) for fault in self.faults)
            and (not self.background or len(self.background.spectrum) == sizes[Curve.SPECTRUM])
        )
