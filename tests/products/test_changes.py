"""Replaying, teaching and releasing, on a real station. The sound is synthetic."""

from dataclasses import replace

import numpy as np
import pytest

from amr_desktop.audio.synth import RATE
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.station.replay import replay
from amr_desktop.station.teaching import add_to_training_set
from amr_desktop.storage import bundle, training_set
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.draft import Draft, DraftFolder, Stage, resume
from amr_desktop.storage.product import Product
from amr_desktop.storage.sound_file import write_sound
from tests.rig import hall, pump, pump_model


def stored_as(rig, attempt, verdict, serial, sound):
    """As if an earlier model had judged this sound so."""
    inspection = replace(attempt.inspection, verdict=verdict)
    return rig.history.add(replace(attempt, id=serial, serial=serial, inspection=inspection), sound)


def test_a_replay_puts_first_what_failed_and_would_pass(rig):
    failed = rig.test(pump(Defect.WHINE), "same")
    stored_as(rig, failed, Verdict.FAIL, "would pass", pump())
    stored_as(rig, failed, Verdict.PASS, "would fail", pump(Defect.TICK))
    stored_as(rig, failed, Verdict.FAIL, "unheard", np.zeros(2 * RATE, np.float32))
    stored_as(rig, failed, Verdict.INVALID, "good sound, spoilt test", pump())
    stored_as(rig, failed, Verdict.FAIL, "short", pump()[: RATE // 2])
    stored_as(rig, failed, Verdict.FAIL, "expired", None)
    stored_as(rig, failed, Verdict.FAIL, "lost", pump()).audio.unlink()
    demo = replace(failed, input=replace(failed.input, origin=Origin.DEMO))
    for other in (demo, replace(failed, product=2), replace(failed, kind=Kind.REFERENCE)):
        stored_as(rig, other, Verdict.FAIL, "not this product's production", pump())

    product, inspector = rig.workstation.products.get(1), pump_model().inspector
    result = replay(rig.history, product, inspector)
    assert [(change.serial, change.after) for change in result.changes] == [
        ("would pass", "PASS"),
        ("unheard", "INVALID"),
        ("would fail", "FAIL"),
    ]
    assert (result.same, result.invalid, result.no_audio, result.too_short) == (1, 1, 2, 1)
    latest = replay(rig.history, product, inspector, 2)
    assert (latest.stored, latest.seen, latest.no_audio) == (8, 2, 2)


@pytest.mark.parametrize("serial", ["../../x", "Šč-序列" * 9, "CON"])
def test_the_takes_of_one_serial_are_one_unit_and_a_test_has_one_label(rig, serial):
    workstation, dataset = rig.workstation, rig.workstation.products.recordings(1)
    first, second = rig.test(pump(), serial), rig.test(pump(seed=2), serial.lower())
    for attempt in (first, second, second):
        add_to_training_set(workstation, attempt, "Good")
    takes = entries(dataset)
    assert len(takes) == 2 and len({(take.label, take.unit) for take in takes}) == 1
    assert training_set.vouched(dataset) == {take.load().fingerprint for take in takes}

    add_to_training_set(workstation, second, "rattle")
    assert [take.label for take in entries(dataset)] == ["good", "rattle"]
    assert len(training_set.vouched(dataset)) == 1
    assert workstation.access.trail()[0].action == "added to the training set"


def test_only_what_was_properly_heard_can_teach(rig):
    passed = rig.test(pump())
    for attempt, why in (
        (rig.test(hall()), "not properly heard"),
        (stored_as(rig, passed, Verdict.FAIL, "a", (40 * pump()).clip(-1, 1)), "clipped"),
        (stored_as(rig, passed, Verdict.PASS, "b", pump()[: RATE // 2]), "cannot learn"),
        (replace(passed, audio=None), "no longer kept"),
        (replace(passed, kind=Kind.REFERENCE), "Only the test of a unit"),
        (replace(passed, input=replace(passed.input, origin=Origin.DEMO)), "demo line"),
    ):
        with pytest.raises(AmrError, match=why):
            add_to_training_set(rig.workstation, attempt, "good")
    rig.workstation.access.set_pin("8642")
    rig.workstation.access.lock()
    with pytest.raises(AmrError, match="needs the engineer"):
        add_to_training_set(rig.workstation, passed, "good")
    assert not rig.workstation.products.recordings(1).exists()


def test_the_demo_lines_takes_never_reach_production(rig, tmp_path):
    products = rig.workstation.products
    with pytest.raises(AmrError, match="demo line"):
        bundle.release(products, 1, pump_model(), "by mistake")
    bundle.install(products, bundle.Bundle(Product(number=2, name="Trial"), pump_model()), "try")
    rig.station.choose(2)
    with pytest.raises(AmrError, match="real units"):
        rig.test(pump())
    write_sound(tmp_path / "own" / "reference" / "synthetic-001", pump(), RATE)
    with pytest.raises(AmrError, match="demo line"):
        bundle.reference_sounds(replace(pump_model(), takes=()), tmp_path / "own")
    assert not training_set.is_synthetic("good/synthetic-rubber seal.wav")


def test_a_product_that_gives_verdicts_gets_no_model_that_cannot(rig):
    with pytest.raises(AmrError, match="no good class"):
        names_only = replace(pump_model(), inspector=None, takes=())
        bundle.release(rig.workstation.products, 1, names_only, "by mistake")


def test_retraining_starts_from_the_last_release(rig):
    products, folder = rig.workstation.products, DraftFolder.of(rig.workstation.folder, 1)
    draft = resume(folder, products, 1)
    assert (draft.inspection.false_rejects_percent, draft.inspection.seconds) == (0.1, 1)
    folder.save(draft := replace(draft, stage=Stage.REVIEW, reason="half done"))
    assert resume(folder, products, 1) == draft

    model = pump_model()
    products.release(1, replace(model, inspector=model.inspector.at_rate(5)), "from elsewhere")
    assert resume(folder, products, 1).inspection.false_rejects_percent == 5


def test_a_damaged_draft_keeps_its_recordings(rig):
    folder = DraftFolder.of(rig.workstation.folder)
    take = write_sound(folder.recordings / "good" / "a", pump(), RATE)
    folder.save(Draft(stage=Stage.UNITS))
    folder.state.write_bytes(folder.state.read_bytes()[:50])
    assert resume(folder, rig.workstation.products, None).product.number == 2
    assert take.exists()
