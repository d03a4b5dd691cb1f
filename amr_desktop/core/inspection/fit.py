"""Training the pass/fail test from good units alone."""

from collections.abc import Sequence

import numpy as np

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.inspection.background import fit_background, hall_stretches
from amr_desktop.core.inspection.ear import Curves, stacked
from amr_desktop.core.inspection.faults import fit_faults
from amr_desktop.core.inspection.gauge import calibrate, combined
from amr_desktop.core.inspection.hearing import learn_hearing
from amr_desktop.core.inspection.inspector import (
    RATES_PERCENT,
    Inspector,
    Suspect,
    Trial,
)
from amr_desktop.core.inspection.limit import fit_tail, held_out_groups
from amr_desktop.core.inspection.listening import Heard, Window
from amr_desktop.core.inspection.notes import inspector_notes, spared_notes
from amr_desktop.core.inspection.screening import screen
from amr_desktop.core.inspection.selection import choose_window
from amr_desktop.core.inspection.sensitivity import TRIALS, seed_defects
from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.take import BACKGROUND, Take, find_label


def fit_inspector(
    takes: Sequence[Take], settings: InspectionSettings, progress: Progress = no_progress
) -> tuple[Inspector, list[str]]:
    """The inspector, and sentences on what its user should know."""
    label = _good_label(takes, settings.good)
    prints = {take: take.fingerprint for take in takes}
    ordered = sorted(takes, key=lambda take: (prints[take], take.name))
    faulty = [take for take in ordered if take.label not in (label, BACKGROUND)]
    hall = [take for take in ordered if take.label == BACKGROUND]
    good = [take for take in ordered if take.label == label]
    vouched, left_out = _vouched(good, settings.keep), dict[Take, str]()
    good = _originals(good, prints, left_out)

    window = choose_window(good, faulty, settings)
    heard = _listen(good, window, left_out, part(progress, 0, 0.4))
    stretches = hall_stretches(hall, window)
    heard, spared = screen(window.ear, heard, stretches, vouched, left_out)
    if (better := choose_window(list(heard), faulty, settings)) != window:
        window = better  # the take that had set it was left out
        heard = _listen(list(heard), window, left_out, part(progress, 0.4, 0.5))
        stretches = hall_stretches(hall, window)
        heard, spared = screen(window.ear, heard, stretches, vouched, left_out)

    groups = held_out_groups([take.unit for take in heard])
    calibration = calibrate(_curves(heard), groups)
    gauge, distances = calibration.gauge, combined(calibration.held_out)
    tail = fit_tail(distances, len(set(groups)))
    hearing = learn_hearing(list(heard.values()))
    progress(0.6)

    bad = _listen(faulty, window, left_out, no_progress)
    trials = dict(zip(heard, distances, strict=True))
    if bad:
        trials |= zip(bad, combined(gauge.oddness(_curves(bad))), strict=True)
    # Typical takes: one that is near the limit by itself would flatter the check.
    typical = np.argsort(distances)[np.linspace(0, 0.7 * len(heard), TRIALS).astype(int)]
    seeded = [(list(heard)[index], calibration.unheard[index]) for index in typical]
    inspector = Inspector(
        good=label,
        false_rejects_percent=settings.false_rejects_percent,
        limit=tail.distance(settings.false_rejects_percent / 100),
        window=window,
        hearing=hearing,
        gauge=gauge,
        faults=fit_faults(
            window.ear, gauge, [h.description for h in bad.values()], [t.label for t in bad]
        ),
        background=fit_background(window.ear, stretches, list(heard.values()), gauge, hearing),
        units=len({take.unit for take in heard}),
        trials=tuple(
            Trial(take.name, take.unit, take.label, float(trials[take]))
            for take in sorted(trials, key=lambda take: take.name)
        ),
        responses=seed_defects(
            window.ear,
            [(window.ear.prepare(window.cut(t.samples, t.rate), t.rate), g) for t, g in seeded],
            (tail.distance(RATES_PERCENT[1] / 100), tail.distance(RATES_PERCENT[0] / 100)),
            part(progress, 0.7, 1),
        ),
        left_out=tuple(Suspect(*each) for each in sorted((t.name, r) for t, r in left_out.items())),
    )
    return inspector, inspector_notes(inspector) + spared_notes([take.name for take in spared])


def _good_label(takes: Sequence[Take], wanted: str) -> str:
    labels = sorted({take.label for take in takes} - {BACKGROUND})
    if (label := find_label(wanted, labels)) is None:
        raise AmrError(
            f'There are no recordings of good units in a class "{wanted}". '
            f"The classes of units are: {', '.join(labels) or 'none'}."
        )
    return label


def _curves(heard: dict[Take, Heard]) -> Curves:
    return stacked([each.description for each in heard.values()])


def _listen(
    takes: Sequence[Take], window: Window, left_out: dict[Take, str], progress: Progress
) -> dict[Take, Heard]:
    heard = {}
    for done, take in enumerate(takes):
        progress(done / len(takes))
        result = window.listen(take.samples, take.rate)
        if isinstance(result, Reason):
            left_out[take] = result.text
        else:
            heard[take] = result
    return heard


def _originals(
    good: Sequence[Take], prints: dict[Take, str], left_out: dict[Take, str]
) -> list[Take]:
    """A copy is not another unit, and would vouch for its original when that is held out."""
    originals: dict[str, Take] = {}
    for take in good:
        if (original := originals.setdefault(prints[take], take)) is not take:
            left_out[take] = f'It is a copy of "{original.name}".'
    return list(originals.values())


def _vouched(good: Sequence[Take], keep: Sequence[str]) -> set[Take]:
    for name in keep:
        if not find_label(name, (take.name for take in good)):
            raise AmrError(
                f'There is no good take "{name}" to keep. '
                f'Give its path inside the dataset, such as "{good[0].name}".'
            )
    return {take for take in good if find_label(take.name, keep)}
