import numpy as np

from amr_desktop.core.origin import Origin
from amr_desktop.reports.drift import REMEMBERED, drifting, notices
from amr_desktop.storage.attempt import Kind
from tests.reports.records import FAIL, INVALID


def told(records, product=1, origin=Origin.MICROPHONE):
    return " ".join(notices(records.history, product, origin))


def test_three_failed_units_in_a_row_are_noticed_until_one_passes(records):
    assert told(records) == ""
    records.add("A", FAIL)
    records.add("B", INVALID)
    records.add("B", FAIL)
    assert told(records) == ""
    records.add("C", INVALID, set_aside=True)
    assert "3 units in a row" in told(records)
    assert told(records, product=2) == told(records, origin=Origin.DEMO) == ""
    records.add("D")
    assert told(records) == ""


def test_one_unit_failing_again_and_failed_reference_checks_are_no_run(records):
    for _ in range(3):
        records.add("A", FAIL)
        records.add("", FAIL, kind=Kind.REFERENCE)
    assert told(records) == ""
    records.add("", FAIL)
    records.add("", FAIL)
    assert "3 units" in told(records)


def test_a_drift_is_noticed_before_a_unit_fails_and_a_new_model_starts_afresh(records):
    random = np.random.default_rng(0)
    for score in random.normal(0.4, 0.05, 60):
        records.add("", score=score)
    assert told(records) == ""
    for score in random.normal(0.65, 0.05, 20):
        records.add("", score=score)
    assert "drifting toward the limit" in told(records)
    records.add("", score=0.65, model="b" * 64)
    assert told(records) == ""


def test_good_units_that_were_always_near_the_limit_are_noticed():
    assert "close to the limit" in drifting([0.9, 0.8] * 100)


def test_a_drift_away_from_the_limit_is_not():
    assert drifting([0.6, 0.7] * 50 + [0.2] * 20) is None


def test_a_steady_process_is_left_alone():
    scores = np.random.default_rng(1).lognormal(np.log(0.45), 0.34, 5000)  # 1 % beyond the limit
    good = scores[scores <= 1].tolist()
    alarms = sum(bool(drifting(good[max(0, n - REMEMBERED) : n])) for n in range(len(good)))
    assert alarms <= 5
