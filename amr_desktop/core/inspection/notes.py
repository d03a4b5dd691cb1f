"""What a trained inspector can and cannot show, in sentences for its user."""

from collections.abc import Iterator, Sequence
from math import ceil, log

from amr_desktop.core.inspection.ear import MAX_RATE, Ear
from amr_desktop.core.inspection.inspector import SETTLED_UNITS, Inspector
from amr_desktop.core.inspection.reasons import spoken_hz

_CLEAR_OF_HALL_DB = 6


def inspector_notes(inspector: Inspector) -> list[str]:
    """They follow from the inspector alone, so they can be made again when its limit moves."""
    notes = [f'"{each.name}" was left out. {each.reason}' for each in inspector.left_out]
    if notes:
        notes.append("If you listen to such a take and find it good, keep it (--keep TAKE).")
    if inspector.provisional:
        notes.append(
            f"This model is provisional: its limit rests on fewer than {SETTLED_UNITS} different "
            f"good units ({inspector.units})."
        )
    if not inspector.held_out_by_unit:
        notes.append(
            "There are too few units to hold out whole ones, so single takes were held out. The "
            "false-reject rate is optimistic: new good units may fail much more often."
        )
    notes += [limit_note(inspector), more_recordings_note(inspector)]
    notes += [
        f'The faulty take "{take.name}" would pass, with a score of {take.score:.2f}.'
        for take in inspector.held_out
        if take.label != inspector.good and take.score <= 1
    ]
    return [*notes, *_hall_notes(inspector), *_band_notes(inspector), sensitivity_note(inspector)]


def _hall_notes(inspector: Inspector) -> Iterator[str]:
    hall_db = inspector.background_level_db
    if hall_db is None:
        yield "No background was recorded, so it is not shown that the hall alone fails."
    # A background that is louder than the takes was not there when they were recorded.
    elif inspector.hearing.quietest_db - _CLEAR_OF_HALL_DB < hall_db < inspector.unit_level_db:
        yield (
            f"Some good takes are less than {_CLEAR_OF_HALL_DB} dB louder than the background. So "
            "faint a unit may pass though it is faulty, or stops during the test. Move the "
            "microphone nearer to the unit or quieten the hall, and record again."
        )


def _band_notes(inspector: Inspector) -> Iterator[str]:
    ear = inspector.window.ear
    if ear.high_hz < Ear(MAX_RATE).high_hz:
        yield (
            f"Half or more of the good takes were recorded at {ear.rate} Hz or less, so this model "
            f"hears nothing above {spoken_hz(ear.high_hz)}. To hear more, record at {MAX_RATE} Hz."
        )


def spared_notes(names: Sequence[str]) -> list[str]:
    """On takes that screening doubted and kept."""
    quoted = ", ".join(f'"{name}"' for name in sorted(names))
    note = (
        "These takes are unlike the others, but were kept as a second kind of good unit: "
        f"{quoted}. Units like them will pass. Listen to them, and remove any that is not good."
    )
    return [note] if names else []


def limit_note(inspector: Inspector) -> str:
    rejected, count = inspector.rejected
    low, high = inspector.interval_percent
    kind = "units" if inspector.held_out_by_unit else "takes"
    return (
        f"The limit is set to reject {inspector.false_rejects_percent:g} % of good units. It "
        f"rejects {rejected} of {count} held-out {kind}, which shows only that the true rate is "
        f"between {low:.2g} and {high:.3g} % (95 % confidence interval)."
    )


def more_recordings_note(inspector: Inspector) -> str:
    """The answer to "would more recordings help?"."""
    needed = ceil(log(0.05) / log(1 - inspector.false_rejects_percent / 100))
    if inspector.provisional:
        return "More good units would help a great deal. Record at least twenty different ones."
    if inspector.units < 100 / inspector.false_rejects_percent:
        return (
            f"More good units would help: with {inspector.units}, the limit is estimated beyond "
            f"those that were heard. To show the stated rate by counting needs {needed} units."
        )
    return (
        "More good units of the same kind would change little. Add some from other batches or "
        "days, if those differ."
    )


def sensitivity_note(inspector: Inspector) -> str:
    found = ", ".join(
        f"{defect} not even at 0 dB" if level_db is None else f"{defect} at {level_db:.0f} dB"
        for defect, level_db in inspector.sensitivity.items()
    )
    return (
        "The faintest simulated defects that it rejects four times in five, relative to the "
        f"unit's own sound: {found}. A brief defect, or a tone below 1 kHz, must be much louder."
    )
