"""Whether the reference unit still sounds as it did: a moved microphone or a new gain shows."""

from collections.abc import Sequence

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.fcc import FLOOR, Extractor
from amr_desktop.core.filter_bank import edges_hz
from amr_desktop.core.inspection.verdict import Inspection, Plot, Reason, Verdict
from amr_desktop.core.settings import FccSettings, Scale

# A few takes made minutes apart show less spread than a day brings.
_LEAST_TOLERANCE_DB = 1.5
_SPREADS = 3.0
_RANGE_DB = 70.0  # below the strongest band, a band holds only the converter's own noise


def compare_with_reference(
    heard: tuple[Samples, int], takes: Sequence[tuple[Samples, int]]
) -> Inspection:
    """PASS or FAIL. Each sound is its samples and their rate; the takes set the tolerance."""
    high_hz = min(16_000, 0.45 * min(rate for _, rate in (heard, *takes)))
    settings = FccSettings(scale=Scale.MEL, filters=16, high_hz=high_hz)
    stored = np.array([_bands_db(*take, settings) for take in takes])
    bands = np.vstack((stored, _bands_db(*heard, settings))).clip(min=stored.max() - _RANGE_DB)
    usual = bands[:-1].mean(axis=0)
    gains = np.median(bands - usual, axis=1)
    colours = np.sqrt(np.mean((bands - usual - gains[:, None]) ** 2, axis=1))
    gain_limit, colour_limit = (
        max(_LEAST_TOLERANCE_DB, _SPREADS * float(np.sqrt(np.mean(own[:-1] ** 2))))
        for own in (gains, colours)
    )
    gain, colour = float(gains[-1]), float(colours[-1])

    curves = (edges_hz(settings)[1:-1], bands[-1], usual - gain_limit, usual + gain_limit)
    x, unit, low, high = (tuple(curve.round(1).tolist()) for curve in curves)
    plot = Plot("The reference unit", "Frequency (Hz)", "Level (dB)", x, unit, low, high)
    reasons = []
    if abs(gain) > gain_limit:
        text = (
            f"The reference unit is {abs(gain):.1f} dB {'louder' if gain > 0 else 'quieter'} "
            "than when it was recorded. Check the microphone's gain and distance."
        )
        reasons.append(Reason("reference_level", text, excess_db=gain, plot=plot))
    if colour > colour_limit:
        text = (
            f"The reference unit's spectrum has changed by {colour:.1f} dB. "
            "Check the microphone's position, and that this is the reference unit."
        )
        reasons.append(Reason("reference_spectrum", text, excess_db=colour, plot=plot))
    score = max(abs(gain) / gain_limit, colour / colour_limit)
    verdict = Verdict.PASS if score <= 1 else Verdict.FAIL
    return Inspection(verdict, score, reasons=tuple(reasons))


def _bands_db(samples: Samples, rate: int, settings: FccSettings) -> Floats:
    bands = Extractor(settings, rate).push_bands(samples)
    return np.asarray(20 * np.log10(bands.mean(axis=0) + FLOOR))
