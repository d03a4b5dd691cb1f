"""Retests, overrules, the PIN and the reference check."""

import time
from dataclasses import replace

import numpy as np
import pytest

from amr_desktop import AmrError
from amr_desktop.audio.synth import RATE
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.core.take import Take
from amr_desktop.station.retests import allow_retest, overrule
from amr_desktop.storage.history import Query
from tests.rig import hall, open_rig, pump, pump_model

PASS, FAIL, INVALID = Verdict
BAD = pump(Defect.WHINE)


def test_after_a_fail_a_new_test_needs_the_engineer_even_after_a_restart(tmp_path):
    with open_rig(tmp_path) as rig:
        rig.test(BAD, "ab-1")
        with pytest.raises(AmrError, match="Scan the next"):
            rig.station.start()
    with open_rig(tmp_path) as rig:
        with pytest.raises(AmrError, match="needs the engineer"):
            rig.station.start(" AB-1")
        allow_retest(rig.history, rig.workstation.access, "ab-1", 1, Origin.MICROPHONE, "new seal")
        rig.test(BAD, "ab-1")
        with pytest.raises(AmrError, match="needs the engineer"):
            rig.station.start("ab-1")
        assert [attempt.number for attempt in rig.history.each(Query(serial="ab-1"))] == [1, 2]


def test_rework_allows_a_new_test_and_keeps_the_first(tmp_path):
    with open_rig(tmp_path, rework=True) as rig:
        rig.test(BAD, "A")
        rig.test(pump(), "A")
        assert [attempt.outcome for attempt in rig.history.each(Query())] == [FAIL, PASS]
        with pytest.raises(AmrError, match="never deleted"), rig.history.database.writing() as db:
            db.execute("DELETE FROM attempts")


def test_after_three_retests_the_unit_is_set_aside(rig):
    results = [rig.test(hall(), "A") for _ in range(3)]
    assert [result.outcome for result in results] == [INVALID, INVALID, FAIL]
    assert results[2].set_aside and results[2].inspection.verdict == INVALID
    with pytest.raises(AmrError, match="needs the engineer"):
        rig.station.start("A")


def test_an_overrule_needs_the_pin_and_a_reason_and_keeps_the_original(rig):
    access, failed, unheard = rig.workstation.access, rig.test(BAD, "A"), rig.test(hall(), "B")

    def to_pass(attempt, reason="a known whistle of the rig", pin="2468"):
        return overrule(rig.history, access, attempt, PASS, reason, engineer="engineer 1", pin=pin)

    with pytest.raises(AmrError, match="none is set"):
        to_pass(failed)
    access.set_pin("2468")
    with pytest.raises(AmrError, match="not the engineer's PIN"):
        to_pass(failed, pin="1111")
    with pytest.raises(AmrError, match="Say why"):
        to_pass(failed, reason=" ")
    with pytest.raises(AmrError, match="not properly heard"):
        to_pass(unheard)
    changed = to_pass(failed)
    assert (changed.outcome, changed.inspection) == (PASS, failed.inspection)
    assert [change.action for change in access.trail(2)] == ["verdict overruled", "wrong PIN"]


def test_once_a_pin_is_set_changes_need_it(rig):
    workstation, access = rig.workstation, rig.workstation.access
    access.set_pin("2468")
    access.lock()
    changes = [
        lambda: workstation.change_settings(keep_audio_days=30),
        lambda: workstation.products.release(1, pump_model(), "again"),
        lambda: workstation.products.update(replace(workstation.products.get(1), rework=True)),
        lambda: access.set_pin("1357"),
    ]
    for change in changes:
        with pytest.raises(AmrError, match="needs the engineer"):
            change()
    assert rig.test(pump()).outcome == PASS
    access.unlock("2468", "engineer 1")
    for change in changes:
        change()
    assert [change.who for change in access.trail(4)] == ["engineer 1"] * 4
    assert "1357" not in rig.history.database.get("pin").split("$")


@pytest.fixture
def with_reference(rig):
    products = rig.workstation.products
    takes = [Take("", "", "", np.roll(pump(), shift), RATE) for shift in (0, 20_000, 40_000)]
    names = tuple(map(products.keep_sound, takes))
    products.update(replace(products.get(1), reference_takes=names))
    return rig


def check(rig, sound):
    rig.feed(hall())
    rig.station.check_reference()
    rig.feed(sound)
    return [reason.code for reason in rig.station.status.result.inspection.reasons]


def due(rig):
    rig.feed(hall()[:4800])
    stop = rig.station.status.stop
    return stop is not None and stop.code == "reference_due"


def test_the_reference_check_catches_a_new_gain_and_a_moved_microphone(with_reference):
    rig = with_reference
    with pytest.raises(AmrError, match="Test the reference unit"):
        rig.station.start()
    assert check(rig, pump()) == [] and not due(rig)
    assert check(rig, pump() * 0.7) == ["reference_level"] and due(rig)
    assert "reference_spectrum" in check(rig, pump() + np.roll(pump(), 6)) and due(rig)
    status = rig.station.status
    rig.workstation.checks.release(status.released.product, status.input, "checked by hand")
    assert rig.test(pump()).outcome == PASS


def test_the_check_is_due_after_eight_hours_and_after_any_change(with_reference, monkeypatch):
    rig, start = with_reference, time.time()
    check(rig, pump())
    for hours, expected in ((7.9, False), (8.1, True), (-1, True), (0, False)):
        monkeypatch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
        assert due(rig) == expected
    first = rig.source.input
    rig.source.input = replace(first, channel=2)
    assert due(rig)
    rig.source.input = first
    assert due(rig)


def test_a_unit_whose_scan_was_turned_down_is_not_tested_without_it(rig):
    rig.test(BAD, "failed")
    rig.test(pump(), "another")
    with pytest.raises(AmrError, match="needs the engineer"):
        rig.station.scan("failed")
    with pytest.raises(AmrError, match="Scan the next"):
        rig.station.start()
    rig.station.start("unheard")
    with pytest.raises(AmrError, match="A test is running"):
        rig.station.scan("too early")
    rig.feed(hall())
    with pytest.raises(AmrError, match="Scan the next"):
        rig.station.start()
