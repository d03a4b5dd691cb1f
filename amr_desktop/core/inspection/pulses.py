"""Telling ticks from wobble from roughness, and finding how often they come."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.inspection.ear import Curve, Description, Ear
from amr_desktop.core.inspection.envelopes import MODULATION_CELLS, PADDED, modulation_power
from amr_desktop.core.inspection.gauge import Gauge
from amr_desktop.core.inspection.verdict import Code, Reason

_TICKS_A_SECOND = np.geomspace(1.5, 80, 1200, dtype=np.float32)
_STANDS_OUT = 2.0  # spreads above the good units
_TOOTH_HZ = 0.7  # half the width of a tooth
_MOST_LINES = 50
_COMB_SHARE = 0.4


def find_pulse(ear: Ear, gauge: Gauge, unit: Description) -> tuple[Reason, Curve]:
    """The reason, and the curve that shows it best.

    Wobble is one new line in the spectrum of the envelope, ticking is a comb of them, and stray
    clicks are high peaks with no line at all.
    """
    impacts, depth, rhythm, flutter = (
        gauge.norm(curve).deviations(unit.curves[curve][None]).reshape(unit.curves[curve].shape)
        for curve in (Curve.IMPACTS, Curve.MODULATION, Curve.RHYTHM, Curve.FLUTTER)
    )
    new = np.minimum(depth, rhythm + 1)
    band = int(np.square((new - 1).clip(min=0)).sum(axis=1).argmax())
    lines = _new_lines(unit, gauge, band, new[band])
    bin_hz = ear.envelope_rate / PADDED
    strongest = int(lines.argmax())
    reach = round(2.5 * PADDED / min(unit.envelopes.shape[1], PADDED // 2))
    share = lines[max(0, strongest - reach) : strongest + reach + 1].sum() / (lines.sum() or 1)
    cell = np.searchsorted(MODULATION_CELLS, strongest, side="right") - 1
    if share > 0.5 and rhythm[band, cell] > max(_STANDS_OUT, 0.45 * depth.max()):
        hz = round(strongest * bin_hz, 1)
        return Reason(Code.WOBBLE, f"Wobble, {hz:.0f} times a second.", hz), Curve.MODULATION
    hz, met = _comb(lines, bin_hz)
    if met > _COMB_SHARE and np.count_nonzero(rhythm[band] > _STANDS_OUT) >= 3:
        return Reason(Code.TICK, f"Ticking, {hz:.0f} times a second.", hz), Curve.MODULATION
    if impacts.max() > max(3, flutter.max()):
        return Reason(Code.TICK, "Clicks or knocks, with no steady rhythm."), Curve.IMPACTS
    text = "Rattling or rough running: the level changes faster than in the good units."
    return Reason(Code.UNSTEADY, text), Curve.FLUTTER


def _new_lines(unit: Description, gauge: Gauge, band: int, newness: Floats) -> Floats:
    """The power of the band's modulation above what good units have, at each rate."""
    power = modulation_power(unit.envelopes[band : band + 1])[0]
    usual_db = gauge.norm(Curve.MODULATION).centre.reshape(len(unit.envelopes), -1)[band]
    usual = np.repeat(
        np.where(newness > 1, 10 ** (usual_db / 10), np.inf), np.diff(MODULATION_CELLS)
    )
    lines: Floats = np.zeros_like(power)
    cells = slice(MODULATION_CELLS[0], MODULATION_CELLS[-1])
    lines[cells] = (power[cells] - usual).clip(min=0)
    return lines


def _comb(lines: Floats, bin_hz: float) -> tuple[float, float]:
    """The spacing of the comb that best meets the lines, and the share it meets beyond chance."""
    at = np.flatnonzero(lines)
    at = at[np.argsort(lines[at])[-_MOST_LINES:]]
    spacing, hz = _TICKS_A_SECOND[:, None], (at * bin_hz).astype(np.float32)
    miss_hz = np.abs(hz - np.maximum(np.rint(hz / spacing), 1) * spacing)
    met = np.maximum(1 - miss_hz / _TOOTH_HZ, 0) - _TOOTH_HZ / spacing
    weights = np.sqrt(lines[at])
    shares = met @ (weights / weights.sum())
    return round(float(_TICKS_A_SECOND[shares.argmax()]), 1), float(shares.max())
