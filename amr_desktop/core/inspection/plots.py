"""A unit's curves against the band of good units, in few enough points to store."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.inspection.ear import Curve, Description, Ear
from amr_desktop.core.inspection.verdict import Plot
from amr_desktop.core.inspection.views import Norm

_MOST_POINTS = 160
_BAND = 2.5  # spreads each side of the centre
_FREQUENCY, _RATE = "Frequency (Hz)", "Rate (per second)"
_LEVEL, _HEIGHT, _VARIATION = "Level (dB)", "Height (dB)", "Variation (dB)"  # plots may be low
_LABELS = {
    Curve.SPECTRUM: ("Spectrum, over its mean", _FREQUENCY, _LEVEL),
    Curve.BALANCE: ("Balance of low and high", _FREQUENCY, _LEVEL),
    Curve.NOISE: ("Spectrum without tones", _FREQUENCY, _LEVEL),
    Curve.LOW_TONES: ("Low tones, over the noise", _FREQUENCY, _HEIGHT),
    Curve.MID_TONES: ("Middle tones, over the noise", _FREQUENCY, _HEIGHT),
    Curve.HIGH_TONES: ("High tones, over the noise", _FREQUENCY, _HEIGHT),
    Curve.BURSTS: ("Bursts, over the running level", _FREQUENCY, _HEIGHT),
    Curve.SWING: ("Slow changes", _FREQUENCY, _VARIATION),
    Curve.FLUTTER: ("Fast changes", _FREQUENCY, _VARIATION),
    Curve.IMPACTS: ("Impacts, over the running level", _FREQUENCY, _HEIGHT),
    Curve.MODULATION: ("Modulation", _RATE, "Depth (dB)"),
    Curve.PHASES: ("Change after the pause", _FREQUENCY, _LEVEL),
    Curve.RHYTHM: ("Rhythm, over nearby rates", _RATE, _HEIGHT),
}


def curve_plot(ear: Ear, curve: Curve, norm: Norm, heard: Description, hz: float | None) -> Plot:
    """Of a curve with several rows, the row that rises most."""
    x = ear.axis(curve)
    rows = np.stack([heard.curves[curve].ravel(), norm.centre, norm.spread])
    width = heard.curves[curve].shape[-1]
    rows = rows.reshape(3, -1, width)[:, :, : len(x)]
    unit, centre, spread = rows[:, ((rows[0] - rows[1]) / rows[2]).max(axis=1).argmax()]
    kept = _strongest_of_each((unit - centre) / spread)
    x, unit, centre, spread = x[kept], unit[kept], centre[kept], spread[kept]
    title, x_label, y_label = _LABELS[curve]
    low, high = _rounded(centre - _BAND * spread), _rounded(centre + _BAND * spread)
    return Plot(title, x_label, y_label, _rounded(x), _rounded(unit), low, high, hz)


def level_plot(ear: Ear, norm: Norm, heard: Description) -> Plot:
    size = max(4, -(-len(heard.course) // _MOST_POINTS))
    blocks = heard.course[: len(heard.course) // size * size].reshape(-1, size).mean(axis=1)
    band = norm.centre + norm.spread * np.array([[-_BAND], [_BAND]]) + np.zeros(len(blocks))
    return Plot(
        "Level, against the mean level of good units",
        "Time (s)",
        "Level (dBFS)",
        _rounded((np.arange(len(blocks)) + 0.5) * size * ear.step_s),
        _rounded(10 * np.log10(blocks + 1e-15)),
        _rounded(band[0]),
        _rounded(band[1]),
    )


def _strongest_of_each(deviations: Floats) -> np.ndarray:
    size = -(-len(deviations) // _MOST_POINTS)
    padded = np.append(deviations, np.full(-len(deviations) % size, -np.inf))
    return np.asarray(padded.reshape(-1, size).argmax(axis=1) + np.arange(0, len(padded), size))


def _rounded(values: Floats) -> tuple[float, ...]:
    return tuple(values.astype(float).round(2).tolist())
