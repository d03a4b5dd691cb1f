"""First-pass yield, retests and their causes. docs/reports.md defines each figure."""

from collections import Counter
from dataclasses import dataclass, field

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.reports.span import Span
from amr_desktop.reports.words import SET_ASIDE
from amr_desktop.storage.attempt import Kind

# Whether the unit already had a verdict, in this period or before it.
_REPEATED = """number > 1 AND EXISTS (
    SELECT 1 FROM attempts AS this JOIN attempts AS earlier INDEXED BY attempts_by_serial
        USING (serial_key, origin, product, kind)
    WHERE this.cycle = attempts.cycle AND earlier.cycle < this.cycle
        AND (earlier.verdict != 'INVALID' OR earlier.set_aside))"""
_PLAIN_PASS = "verdict = 'PASS' AND kind = 'unit' AND number = 1"


@dataclass(slots=True)
class Tally:
    tests: int = 0  # of units, whatever came of them
    first_passes: int = 0
    failures: Counter[str] = field(default_factory=Counter)  # first verdicts, by strongest reason
    retests: Counter[str] = field(default_factory=Counter)  # INVALID tests, by reason
    repeats: int = 0  # tests of a unit that already had a verdict
    repeats_passed: int = 0
    refused: int = 0
    reference_checks: int = 0
    reference_passes: int = 0

    @property
    def units(self) -> int:
        """Those whose first verdict fell in the period."""
        return self.first_passes + self.failures.total()

    @property
    def judged(self) -> int:
        return self.tests - self.retests.total()

    def add(
        self, kind: str, verdict: str, code: str, set_aside: bool, repeated: bool, count: int
    ) -> None:
        passed = count if verdict == Verdict.PASS else 0
        if kind == Kind.REFUSED:
            self.refused += count
            return
        if kind == Kind.REFERENCE:
            self.reference_checks += count
            self.reference_passes += passed
            return
        self.tests += count
        if verdict == Verdict.INVALID:
            self.retests[code] += count
        if repeated:
            self.repeats += count
            self.repeats_passed += passed
        elif set_aside or verdict == Verdict.FAIL:
            self.failures[SET_ASIDE if set_aside else code] += count
        else:
            self.first_passes += passed


def tally(span: Span) -> Tally:
    # Grouping sorts, so the great majority, which passed at once, are only counted.
    [(plain,)] = span.select("count(*)", _PLAIN_PASS)
    counted = Tally(tests=plain, first_passes=plain)
    columns = f"kind, verdict, coalesce(code, 'unknown'), set_aside, {_REPEATED}, count(*)"
    for group in span.select(columns, f"NOT ({_PLAIN_PASS})", "GROUP BY 1, 2, 3, 4, 5"):
        counted.add(*group)
    return counted
