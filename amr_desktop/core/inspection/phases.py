"""How the sound after a pause differs from that before it, as when a product reverses."""

import numpy as np

from amr_desktop.core.arrays import Floats
from amr_desktop.core.inspection.curves import decibels, quantiles, widened

_PAUSE_DB = 3.5  # below the phases on both sides
_RUNNING_DB = 4.0
_LASTING = 8  # frames each side, so that a phase lasts a quarter of a second and a knock is none


def contrast(bands: Floats, course: Floats) -> Floats:
    """In each band, the level after the deepest pause over that before it. Zero with no pause.

    The other curves describe the whole window, in which the louder phase hides the quieter.
    """
    course_db = decibels(np.convolve(course, np.full(5, 0.2), "same"))
    if np.ptp(course_db[2:-2]) < _PAUSE_DB:  # the usual case, and quick
        return np.zeros(len(bands))
    lasting_db = -widened(-course_db, _LASTING)
    before, after = (np.maximum.accumulate(lasting_db[::step])[::step] for step in (1, -1))
    depth_db = np.minimum(before, after) - course_db
    pause = int(depth_db.argmax())
    if depth_db[pause] < _PAUSE_DB:
        return np.zeros(len(bands))
    spectra = []
    for phase in (slice(pause), slice(pause, None)):
        running = course_db[phase] > quantiles(course_db[phase], 0.8)[0] - _RUNNING_DB
        spectra.append(20 * np.log10(np.sqrt(bands[:, phase][:, running]).mean(axis=1)))
    change: Floats = spectra[1] - spectra[0]
    return change
