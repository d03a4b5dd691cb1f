from collections import Counter
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.core.errors import Cancelled
from amr_desktop.core.origin import Origin
from amr_desktop.reports import control, words
from amr_desktop.reports.period import days, reports
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.history import Query
from tests.reports.records import FAIL, INVALID, PASS, START, records_in


def report(records, **query):
    [found] = reports(records.history, Query(**query))
    return found


def test_a_unit_counts_once_by_its_first_verdict(records):
    records.add("good")
    records.add("unheard at first", INVALID)
    records.add("UNHEARD AT FIRST")
    records.add("reworked", FAIL, code="tick")
    records.add("reworked")
    records.add("still unheard", INVALID, code="silence")
    for last in (False, False, True):
        records.add("set aside", INVALID, set_aside=last)
    tally = report(records).tally
    assert (tally.units, tally.first_passes, tally.tests) == (4, 2, 9)
    assert tally.failures == {"tick": 1, "set_aside": 1}
    assert tally.retests == {"clipped": 4, "silence": 1}
    assert (tally.repeats, tally.repeats_passed) == (1, 1)


def test_without_a_serial_each_verdict_is_a_unit(records):
    for verdict in (PASS, FAIL, INVALID, PASS):
        records.add("", verdict)
    tally = report(records).tally
    assert (tally.units, tally.first_passes, tally.repeats) == (3, 2, 0)


def test_a_unit_belongs_to_the_period_of_its_first_verdict(records):
    records.add("failed before", FAIL)
    records.add("unheard before", INVALID)
    midnight = records.add("failed before").time
    records.add("unheard before")
    before, after = report(records, until=midnight).tally, report(records, since=midnight).tally
    assert (before.units, before.first_passes) == (1, 0)
    assert (after.units, after.first_passes, after.repeats) == (1, 1, 1)


def test_overrules_are_counted_beside_the_yield_and_never_raise_it(records):
    records.overrule(records.add("A", FAIL), PASS)
    twice = records.add("B", FAIL)
    records.overrule(twice, PASS)
    records.overrule(twice, FAIL)
    found = report(records)
    assert (found.overruled_to_pass, found.overruled_to_fail) == (1, 1)
    assert [test.serial for test in found.overruled] == ["A", "B"]
    assert found.figures[0].value == "0.0 %"


def test_simulations_checks_refusals_and_other_products_stay_out(records):
    records.add("A", FAIL, origin=Origin.DEMO)
    records.add("A", FAIL, origin=Origin.FILE)
    records.add("A", FAIL, product=2, product_name="Fan")
    records.add("A", INVALID, kind=Kind.REFUSED)
    records.add("", FAIL, kind=Kind.REFERENCE)
    records.add("A", INVALID)
    records.add("A", provisional=True)
    pump, fan = reports(records.history, Query())
    assert (pump.figures[0].value, fan.figures[0].value) == ("100.0 %", "0.0 %")
    assert (pump.tally.tests, pump.tally.refused, pump.tally.reference_checks) == (2, 1, 1)
    assert len(pump.score.points) == 1
    assert "PROVISIONAL MODEL in 1 of 2" in pump.warning
    assert not fan.warning


def test_a_clock_that_was_put_back_loses_no_result(records):
    records.add("A")
    records.time -= timedelta(days=3)
    records.add("B")
    records.time += timedelta(days=3)
    records.add("C")
    assert report(records, since=START).tally.units == 2
    assert [a.serial for a in records.history.each(Query(since=START))] == ["A", "C"]
    assert report(records, until=START).tally.units == 1


@given(
    st.lists(
        st.tuples(st.sampled_from(["", "A", "B", "C"]), st.sampled_from([PASS, FAIL, INVALID]))
    ),
    st.integers(0, 8),
)
def test_the_tally_equals_a_count_made_one_by_one(tmp_path_factory, tests, skipped):
    expected, judged = Counter(), set()
    with records_in(tmp_path_factory.mktemp("data")) as records:
        for place, (serial, verdict) in enumerate(tests):
            records.add(serial, verdict)
            if place >= skipped:
                expected["repeat" if serial in judged else verdict] += 1
            if serial and verdict != INVALID:
                judged.add(serial)
        found = reports(records.history, Query(since=START + timedelta(minutes=skipped + 1)))
    assert len(found) == (len(tests) > skipped)
    for tally in (each.tally for each in found):
        counted = tally.first_passes, tally.failures.total(), tally.repeats
        assert counted == (expected[PASS], expected[FAIL], expected["repeat"])


def test_control_limits_follow_the_formula_for_each_model(records):
    scores = np.random.default_rng(0).normal(0.4, 0.03, 40)
    scores[25] = 0.8
    for score in scores:
        records.add("", score=score)
    records.add("", FAIL, score=30.0)
    for _ in range(20):
        records.add("", score=0.2, model="b" * 64)
    chart = report(records).score
    old, new = chart.limits
    assert old.centre == pytest.approx(scores.mean())
    sigma = np.abs(np.diff(scores)).mean() / 1.128
    assert old.high - old.centre == pytest.approx(3 * sigma, rel=1e-3)
    assert (new.points, new.centre) == (range(41, 61), pytest.approx(0.2))
    assert chart.signals == {25}
    assert (chart.points[40].passed, chart.points[40].failed) == (None, 30)


def test_a_long_period_is_drawn_as_means_of_every_test(records, monkeypatch):
    monkeypatch.setattr(control, "MOST_POINTS", 3)
    for level_db in range(7):
        records.add("", level_db=level_db)
        records.add("", INVALID)
    chart = report(records).level
    assert (chart.tests_per_point, [point.passed for point in chart.points]) == (3, [1, 4, 6])


def test_a_report_can_be_cancelled(records):
    def cancel(fraction):
        raise Cancelled

    records.add("A")
    with pytest.raises(Cancelled):
        reports(records.history, Query(), cancel)


def test_rounding_never_hides_a_failure():
    shares = [words.percent(some, 100_000) for some in (0, 1, 99_999, 100_000)]
    assert shares == ["0.0 %", "0.1 %", "99.9 %", "100.0 %"]
    assert [words.score(each) for each in (0.4, 1.0, 1.0004, None)] == ["0.40", "1.00", "1.01", "–"]


def test_a_period_is_named_by_its_last_day():
    day = START.replace(hour=0)
    assert days(Query(since=day, until=day + timedelta(days=1))) == "2026-03-02"
    assert days(Query(since=day, until=day + timedelta(days=7))) == "2026-03-02 to 2026-03-08"
