"""Adding a tested unit to its product's training set, under the label that it really has."""

import hashlib

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.listening import Heard
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.core.take import BACKGROUND, Take, find_label, folded
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage import training_set
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.files import name_for
from amr_desktop.storage.product import DEMO_NUMBER
from amr_desktop.storage.sound_file import read_sound, write_sound

_SERIAL_SHOWN = 30


def lesson(workstation: Workstation, attempt: Attempt) -> tuple[Take, Inspector]:
    """The attempt's audio and the product's present test, if the one may teach the other."""
    if attempt.kind != Kind.UNIT:
        raise AmrError("Only the test of a unit can be added to the training set.")
    if attempt.product == DEMO_NUMBER:
        raise AmrError("The demo product cannot be changed. Make one of your own under Products.")
    if attempt.inspection.verdict == Verdict.INVALID:
        raise AmrError("This unit was not properly heard, so it cannot be learnt. Test it again.")
    if attempt.audio is None:
        raise AmrError("The audio of this test is no longer kept. Test the unit again.")
    released = workstation.products.load(attempt.product)
    if attempt.input.origin == Origin.DEMO and not released.product.simulated:
        raise AmrError("This test heard the demo line. It cannot teach a product for real units.")
    inspector, sound = released.model.require_inspector(), read_sound(attempt.audio)
    found = inspector.inspect(sound.samples, sound.rate)
    if found.verdict == Verdict.INVALID:
        raise AmrError(f"The present model cannot learn from this test. {found.reasons[0].text}")
    heard = inspector.window.listen(sound.samples, sound.rate)
    if isinstance(heard, Heard) and inspector.hearing.clips(heard):  # a FAIL for being too loud
        raise AmrError("This recording is clipped, so it cannot be learnt.")
    return Take("", "", "", sound.samples, sound.rate), inspector


def add_to_training_set(workstation: Workstation, attempt: Attempt, label: str) -> None:
    """Adding a test again moves it to the new label. No model changes until one is released."""
    take, inspector = lesson(workstation, attempt)
    if folded(label) in ("", BACKGROUND):
        raise AmrError("Name the fault, such as bearing or rattle.")
    dataset = workstation.products.recordings(attempt.product)
    before = entries(dataset) if dataset.is_dir() else []
    label = find_label(label, [inspector.good, *(e.label for e in before)]) or label.strip()
    origin = training_set.SYNTHETIC if attempt.input.origin == Origin.DEMO else "test"
    name = f"{origin}-{attempt.cycle}-{attempt.id[:8]}"
    stem = dataset.joinpath(name_for(label), *_unit_folder(attempt.serial), name)

    workstation.access.require()
    path = write_sound(stem, take.samples, take.rate)
    for entry in before:
        if entry.path.stem == name and not entry.path.samefile(path):
            entry.path.unlink()
    # Training would set a false reject aside as a suspect, for the very reason that it failed.
    others = training_set.vouched(dataset) - {take.fingerprint}
    training_set.vouch(dataset, {*others, take.fingerprint} if label == inspector.good else others)
    detail = f"{attempt.product} {attempt.product_name}: cycle {attempt.cycle} as {label}"
    workstation.access.audit("added to the training set", detail)


def _unit_folder(serial: str) -> list[str]:
    """Every take of one serial is one unit."""
    key = folded(serial)
    if len(key) > _SERIAL_SHOWN:
        key = key[:_SERIAL_SHOWN] + hashlib.sha256(key.encode()).hexdigest()[:12]
    return [name_for(f"serial {key}")] if key else []
