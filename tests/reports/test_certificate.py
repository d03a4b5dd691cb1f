import pytest

from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.reports.certificate import certificate
from amr_desktop.storage.attempt import Kind
from tests.reports.records import FAIL, INVALID, PASS

NO_VERDICT = "NOT PASSED: NO VERDICT"


@pytest.mark.parametrize(
    ("verdicts", "overruled", "headline"),
    [
        ([PASS], {}, "PASSED"),
        ([INVALID, PASS], {}, "PASSED"),
        ([FAIL, PASS], {}, "PASSED"),
        ([FAIL], {}, "FAILED"),
        ([PASS, FAIL], {}, "FAILED"),
        ([FAIL, INVALID], {}, "FAILED"),
        ([INVALID], {}, NO_VERDICT),
        ([PASS, INVALID], {}, NO_VERDICT),
        ([FAIL], {0: PASS}, "PASSED BY OVERRULE"),
        ([PASS], {0: FAIL}, "FAILED BY OVERRULE"),
        ([FAIL, FAIL], {0: PASS}, "FAILED"),
        ([FAIL, INVALID], {0: PASS}, NO_VERDICT),
        ([PASS, PASS], {0: FAIL}, "FAILED BY OVERRULE"),
        ([PASS, FAIL], {0: FAIL, 1: PASS}, "PASSED BY OVERRULE"),
        ([PASS, FAIL], {1: PASS, 0: FAIL}, "FAILED BY OVERRULE"),
    ],
)
def test_the_headline(records, verdicts, overruled, headline):
    tests = [records.add("A", verdict) for verdict in verdicts]
    for place, verdict in overruled.items():
        records.overrule(tests[place], verdict)
    assert certificate(records.history, "a").headline == headline


def test_a_unit_that_was_set_aside_has_failed(records):
    records.add("A")
    records.add("A", INVALID, set_aside=True)
    unit = certificate(records.history, "A")
    assert unit.headline == "FAILED"
    assert "set aside" in unit.statements[0]


def test_a_pass_tells_of_failures_and_of_a_provisional_model(records):
    records.add("A", FAIL, product=2)
    records.add("A", FAIL)
    records.add("A", provisional=True)
    said = " ".join(certificate(records.history, "A", 1).statements)
    assert "failed 1 of its other tests" in said
    assert "failed as another product" in said
    assert "PROVISIONAL" in said
    with pytest.raises(AmrError, match="products 1 and 2"):
        certificate(records.history, "A")


def test_only_a_microphone_s_tests_reach_it(records):
    records.add("A", origin=Origin.DEMO)
    records.add("A", origin=Origin.FILE)
    records.add("A", INVALID, kind=Kind.REFUSED)
    records.add("")
    with pytest.raises(AmrError, match="No microphone has tested"):
        certificate(records.history, "A")
    with pytest.raises(AmrError, match="needs a serial"):
        certificate(records.history, " ")
    records.add("A", FAIL)
    records.add("A", origin=Origin.DEMO)
    assert certificate(records.history, "A").headline == "FAILED"
