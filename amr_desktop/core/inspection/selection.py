"""Choosing the rate and the listening window from the training takes."""

from collections.abc import Sequence
from math import floor
from statistics import median_low

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.ear import MAX_RATE, MIN_RATE, MIN_SECONDS, Ear
from amr_desktop.core.inspection.listening import Window
from amr_desktop.core.settings import MAX_WINDOW_S, InspectionSettings
from amr_desktop.core.take import Take


def choose_ear(good: Sequence[Take]) -> Ear:
    """At the usual rate of the takes, so that a minority cannot narrow the band."""
    rate = median_low(take.rate for take in good)
    if rate < MIN_RATE:
        raise AmrError(
            f"The good units were recorded at {rate} Hz, which is too low to inspect them. "
            "Record at 16000 Hz or more."
        )
    return Ear(min(rate, MAX_RATE))


def choose_window(
    good: Sequence[Take], faulty: Sequence[Take], settings: InspectionSettings
) -> Window:
    skip_s, seconds = settings.skip_s, settings.seconds
    if seconds is None:
        usual_s = median_low(take.seconds - skip_s for take in good)
        if usual_s < MIN_SECONDS:
            raise AmrError(
                f"After skipping {skip_s:g} s, most good takes have less than {MIN_SECONDS:g} s "
                "left. Record for longer, or skip less."
            )
        # A take that was cut off is left out, rather than making every test that short.
        left_s = (take.seconds - skip_s for take in (*good, *faulty))
        shortest_s = min(each for each in left_s if each >= max(MIN_SECONDS, 0.6 * usual_s))
        seconds = min(MAX_WINDOW_S, floor(shortest_s * 1000 + 1e-6) / 1000)
    return Window(choose_ear(good), skip_s, seconds)
