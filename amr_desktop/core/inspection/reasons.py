"""Saying why a unit failed, in words that a person can act on."""

from dataclasses import dataclass, replace

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.inspection.ear import TONE_CURVES, Curve, Description, Ear
from amr_desktop.core.inspection.gauge import Gauge
from amr_desktop.core.inspection.plots import curve_plot, level_plot
from amr_desktop.core.inspection.pulses import find_pulse
from amr_desktop.core.inspection.verdict import Code, Plot, Reason
from amr_desktop.core.inspection.views import VIEWS

_PULSE_CURVES = (Curve.IMPACTS, Curve.RHYTHM, Curve.MODULATION, Curve.FLUTTER)
_TELLING_CURVES = (*_PULSE_CURVES, *TONE_CURVES, Curve.NOISE, Curve.BURSTS)
GENERAL = (Code.SPECTRUM, Code.UNSTEADY)
_MOST_REASONS = 3
_PLAINLY_ODD = 4.0


def spoken_hz(hz: float) -> str:
    return f"{hz / 1000:.3g} kHz" if hz >= 999.5 else f"{hz:.0f} Hz"


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    """One unit beside the good ones."""

    ear: Ear
    gauge: Gauge
    unit: Description

    def reasons(self, oddness: Floats) -> tuple[Reason, ...]:
        """The strongest first. Those that name a kind of defect come before the general ones."""
        ranked = [(VIEWS[each].curve, oddness[each]) for each in np.argsort(-oddness)]
        top = ranked[0][1]
        # A defect also shows faintly in views that are not its own, which would mislead. So a
        # view must be near the top, or be plainly odd and either the level or the most telling.
        least = min(top, max(min(_PLAINLY_ODD, top - 1), 0.25 * top))
        telling = next(curve for curve, _ in ranked if curve in _TELLING_CURVES)
        odd = [
            curve
            for curve, amount in ranked
            if amount >= (min(least, _PLAINLY_ODD) if curve in (telling, Curve.LEVEL) else least)
        ]
        pulses = [curve for curve in odd if curve in _PULSE_CURVES]
        found: dict[str, Reason] = {}
        for curve in odd:
            if curve not in pulses[1:]:
                reason = self._reason(curve)
                found.setdefault(reason.code, reason)
        if Code.TICK in found and found[Code.TICK].hz:
            found.pop(Code.HISS, None)  # steady ticks raise the noise in their band too
        return tuple(sorted(found.values(), key=lambda reason: reason.code in GENERAL))[
            :_MOST_REASONS
        ]

    def level(self) -> Reason:
        norm = self.gauge.norm(Curve.LEVEL)
        excess_db = self.unit.level_db - float(norm.centre[0])
        code, word = (Code.TOO_LOUD, "loud") if excess_db > 0 else (Code.TOO_QUIET, "quiet")
        text = f"Too {word}, {_against_good(excess_db)}."
        return Reason(code, text, None, round(excess_db, 1), self.level_plot())

    def level_plot(self) -> Plot:
        return level_plot(self.ear, self.gauge.norm(Curve.LEVEL), self.unit)

    def _reason(self, curve: Curve) -> Reason:
        if curve == Curve.LEVEL:
            return self.level()
        if curve in _PULSE_CURVES:
            reason, curve = find_pulse(self.ear, self.gauge, self.unit)
            hum = self._tone(Curve.LOW_TONES)
            if _beats(hum, reason):
                reason, curve = hum, Curve.LOW_TONES
        elif curve == Curve.BURSTS:
            reason = self._burst()
        elif curve in TONE_CURVES:
            reason = self._tone(curve)
        elif curve == Curve.NOISE:
            reason = self._noise()
        else:
            reason = (curve == Curve.SPECTRUM and self._raised_tone()) or self._shape(curve)
        plot = curve_plot(self.ear, curve, self.gauge.norm(curve), self.unit, reason.hz)
        return replace(reason, plot=plot)

    def _excess(self, curve: Curve) -> tuple[Floats, Floats]:
        """In dB and in spreads."""
        norm = self.gauge.norm(curve)
        excess_db = self.unit.curves[curve] - norm.centre
        return excess_db, excess_db / norm.spread

    def _tone(self, curve: Curve) -> Reason:
        excess_db, z = self._excess(curve)
        at = z.argmax()
        return _whine(self.ear.axis(curve)[at], excess_db[at])

    def _raised_tone(self) -> Reason | None:
        """A whine among the product's own tones shows only as one raised band of the spectrum."""
        excess_db, _ = self._excess(Curve.SPECTRUM)
        at = int(excess_db.argmax())
        nearby = np.clip(at + np.array([-4, -3, -1, 1, 3, 4]), 0, len(excess_db) - 1)
        rise_db = excess_db[at] - np.median(excess_db)
        low_hz, high_hz = self.ear.axis(Curve.SPECTRUM)[nearby[2:4]]
        hz = np.concatenate([self.ear.axis(curve) for curve in TONE_CURVES])
        heights = np.concatenate([self.unit.curves[curve] for curve in TONE_CURVES])
        heights = heights * ((low_hz <= hz) & (hz <= high_hz))
        narrow = excess_db[at] - excess_db[nearby[[0, 1, 4, 5]]].max() > max(3, 0.5 * rise_db)
        return _whine(hz[heights.argmax()], rise_db) if narrow and heights.max() > 6 else None

    def _burst(self) -> Reason:
        excess_db, z = self._excess(Curve.BURSTS)
        at = z.argmax()
        hz = float(self.ear.axis(Curve.BURSTS)[at])
        text = f"A brief squeak or scrape around {spoken_hz(hz)}, {_against_good(excess_db[at])}."
        return _measured(Code.BURST, text, hz, excess_db[at])

    def _noise(self) -> Reason:
        excess_db, _ = self._excess(Curve.NOISE)
        smooth_db = np.convolve(excess_db - np.median(excess_db), np.full(5, 0.2), "same")
        if smooth_db.max() < -0.5 * smooth_db.min():
            return self._shape(Curve.NOISE)
        at = smooth_db.argmax()
        hz = float(self.ear.axis(Curve.NOISE)[at])
        text = f"Hiss or rubbing around {spoken_hz(hz)}, {_against_good(smooth_db[at])}."
        return _measured(Code.HISS, text, hz, smooth_db[at])

    def _shape(self, curve: Curve) -> Reason:
        excess_db, z = self._excess(curve)
        at = np.abs(z).argmax()
        hz, amount = float(self.ear.axis(curve)[at]), float(excess_db[at])
        if curve == Curve.PHASES:
            text = (
                f"A different sequence: around {spoken_hz(hz)}, the change in level from before "
                f"the pause to after it is {_against_good(amount)}."
            )
            return _measured(Code.UNSTEADY, text, hz, amount)
        if curve != Curve.SWING:
            text = f"A different sound: at {spoken_hz(hz)} it is {_against_good(amount)}."
            return _measured(Code.SPECTRUM, text, hz, amount)
        what, how = ("Uneven running", "more") if amount > 0 else ("A different sequence", "less")
        text = f"{what}: around {spoken_hz(hz)}, the level varies {how} than in the good units."
        return _measured(Code.UNSTEADY, text, hz, amount)


def _whine(hz: float, excess_db: float) -> Reason:
    text = f"{'Whine' if hz >= 400 else 'Hum'} at {spoken_hz(hz)}, {_against_good(excess_db)}."
    return _measured(Code.WHINE, text, hz, excess_db)


def _beats(hum: Reason, pulse: Reason) -> bool:
    """A hum whose period is longer than a frame looks like wobble at twice its frequency."""
    if not (pulse.code == Code.WOBBLE and pulse.hz and hum.hz and (hum.excess_db or 0) > 6):
        return False
    return pulse.hz > 80 and abs(pulse.hz - 2 * hum.hz) < 6


def _against_good(excess_db: float) -> str:
    size = f"{abs(excess_db):.{0 if abs(excess_db) >= 3 else 1}f}"
    return f"{size} dB {'above' if excess_db > 0 else 'below'} the good units"


def _measured(code: Code, text: str, hz: float, excess_db: float) -> Reason:
    return Reason(code, text, round(float(hz), 1), round(float(excess_db), 1))
