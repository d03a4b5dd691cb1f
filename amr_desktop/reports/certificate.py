"""One unit's whole record, and what it amounts to."""

from dataclasses import dataclass
from datetime import datetime

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.reports.words import visible
from amr_desktop.storage.attempt import Attempt, Kind, Overrule
from amr_desktop.storage.history import History, Query


@dataclass(frozen=True, slots=True)
class Certificate:
    product: int
    attempts: tuple[Attempt, ...]  # every one on this serial, even as another product
    overrules: dict[int, list[Overrule]]  # by cycle, the oldest first

    @property
    def tests(self) -> list[Attempt]:
        return [a for a in self.attempts if a.kind == Kind.UNIT and a.product == self.product]

    @property
    def deciding(self) -> Attempt:
        """The last test, unless it leaves an earlier failure standing.

        A RETEST clears no failure, and a PASS none that an engineer declared after it.
        """
        *earlier, last = self.tests
        if last.outcome == Verdict.INVALID:
            judged = [test for test in earlier if test.outcome != Verdict.INVALID]
            if judged and judged[-1].outcome == Verdict.FAIL:
                return judged[-1]
        failed_since = [
            test
            for test in earlier
            if test.overrule and test.outcome == Verdict.FAIL and _decided(test) >= _decided(last)
        ]
        return failed_since[-1] if failed_since else last

    @property
    def verdict(self) -> Verdict:
        return self.deciding.outcome

    @property
    def headline(self) -> str:
        if self.verdict == Verdict.INVALID:
            return "NOT PASSED: NO VERDICT"
        word = "PASSED" if self.verdict == Verdict.PASS else "FAILED"
        return f"{word} BY OVERRULE" if self.deciding.overrule else word

    @property
    def statements(self) -> list[str]:
        """What a reader must know beside the headline."""
        test, unheard = self.deciding, self.verdict == Verdict.INVALID
        failed = sum(_ever_failed(each) for each in self.tests if each != test)
        others = [a for a in self.attempts if a.kind == Kind.UNIT and a.product != self.product]
        there = "failed" if any(map(_ever_failed, others)) else "was tested"
        said = {
            "The last test did not hear the unit properly. Test it again.": unheard,
            "The unit was set aside, since it could not be heard properly.": test.set_aside,
            "An engineer overruled the station, for the reason given below.": test.overrule,
            "The score is close to the limit.": test.inspection.marginal,
            f"The unit failed {failed} of its other tests.": failed,
            f"This serial also {there} as another product: see below.": others,
            "PROVISIONAL MODEL: its limits rest on few good units.": test.provisional,
        }
        return [text for text, applies in said.items() if applies]


def _ever_failed(test: Attempt) -> bool:
    return Verdict.FAIL in (test.inspection.verdict, test.outcome)


def _decided(test: Attempt) -> datetime:
    return test.overrule.time if test.overrule else test.time


def certificate(history: History, serial: str, product: int | None = None) -> Certificate:
    """Of what a microphone heard. The product may be left out if the serial has only one."""
    if not serial.strip():
        raise AmrError("A certificate needs a serial number.")
    attempts = tuple(history.each(Query(origin=Origin.MICROPHONE, serial=serial)))
    tested = sorted({attempt.product for attempt in attempts if attempt.kind == Kind.UNIT})
    products = [number for number in tested if product in (None, number)]
    if not products:
        which = "" if product is None else f" as product {product}"
        raise AmrError(
            f'No microphone has tested "{visible(serial)}"{which}, so it has no certificate. '
            "Check the serial number."
        )
    if len(products) > 1:
        listed = " and ".join(map(str, products))
        raise AmrError(f'"{visible(serial)}" was tested as products {listed}. Name the product.')
    overrules = {a.cycle: history.overrules(a.cycle) for a in attempts if a.overrule}
    return Certificate(products[0], attempts, overrules)
