"""The test cycle, which the window, the command line and the PLC all drive."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.audio.speaker import Speaker
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Code, Reason, Verdict
from amr_desktop.core.origin import Input, Origin
from amr_desktop.station.bench import Bench
from amr_desktop.station.disk import DiskWatch
from amr_desktop.station.reasons import Refused, StationCode, invalid
from amr_desktop.station.reference_checks import NOT_PASSED, ReferenceChecks
from amr_desktop.station.retests import Standing, admit
from amr_desktop.station.status import Phase, Status
from amr_desktop.station.trial import Trial
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.history import History
from amr_desktop.storage.product import DEMO_NUMBER, Trigger
from amr_desktop.storage.products import Products, Released
from amr_desktop.storage.settings import Settings

log = logging.getLogger(__name__)


class Station:
    """An ear of the listener: call its methods through `Listener.submit`, and read `status`.

    A method that turns a request down raises `Refused`, and shows why in `status.refusal`.
    """

    def __init__(
        self,
        history: History,
        products: Products,
        checks: ReferenceChecks,
        speaker: Speaker,
        settings: Callable[[], Settings],
    ) -> None:
        self._history, self._products, self._checks = history, products, checks
        self._speaker, self._settings = speaker, settings
        self._disk = DiskWatch(history, settings)
        self._number: int | None = settings().product
        self._revision = -1  # of the products, when the chosen one was loaded
        self._no_product = "Choose a product."
        self._trouble: Trouble | None = Trouble(TroubleCode.OPENING, "Waiting for sound…")
        self._bench: Bench | None = None
        self._trial: Trial | None = None
        self._not_stored: str | None = None
        self._scan_needed = False
        self.status = Status(stop=self._why_stopped(Status()))
        self.on_result: list[Callable[[Attempt], None]] = []  # told once a result is stored

    def sign_in(self, operator: str) -> None:
        self._show(operator=operator.strip())

    def give_control(self, remote: bool) -> None:
        """While the PLC is in control, nothing else starts a unit's test."""
        self._show(remote=remote)

    def choose(self, number: int, *, remote: bool = False) -> None:
        with self._request(remote):
            if number == self._number and self.status.released:
                return
            try:
                self._load(number)
            except AmrError as error:
                raise Refused(StationCode.UNKNOWN_PRODUCT, str(error)) from error
            self._scan_needed = False
            self._show(serial="", result=None)

    def scan(self, serial: str) -> None:
        """A new unit is on the bench."""
        with self._request(remote=False):
            self._show(serial="", result=None)
            released = self._require_product()
            self._admit(serial.strip(), released)
            self._show(serial=serial.strip())
        if released.product.trigger == Trigger.SCAN:
            self.start()

    def start(self, serial: str | None = None, *, remote: bool = False) -> None:
        """Test the unit with this serial, or the one that was scanned."""
        with self._request(remote):
            bench = self._require_bench()
            serial = self.status.serial if serial is None else serial.strip()
            if not remote and not self.status.operator and bench.input.origin == Origin.MICROPHONE:
                raise Refused(StationCode.NO_OPERATOR, "Give your name or badge first.")
            if not remote and not serial and self._scan_needed:
                raise Refused(StationCode.BAD_SERIAL, "Put the failed unit aside. Scan the next.")
            earlier = self._admit(serial, bench.released)
            attempt = replace(self._attempt(Kind.UNIT, serial), number=earlier.attempts + 1)
            self._begin(Trial(attempt, bench.inspector, retests=earlier.retests))

    def check_reference(self) -> None:
        """Test the reference unit. A person does this, even while the PLC is in control."""
        with self._request(remote=self.status.remote):
            bench = self._require_bench(despite=StationCode.REFERENCE_DUE)
            takes = [self._products.sound(name) for name in bench.released.product.reference_takes]
            if not takes:
                raise AmrError("This product has no reference unit. Ask the engineer.")
            # Due from now on, so that no mishap on the way can hide a failed check.
            self._checks.demand(bench.released.product.number, NOT_PASSED, bench.input.origin)
            self._begin(Trial(self._attempt(Kind.REFERENCE, ""), bench.inspector, takes))

    def turn_away(self, serial: str, reason: Reason, product: int | None = None) -> None:
        """Store an INVALID result for a start that was refused. It is not one of the RETESTs."""
        with self._request(remote=self.status.remote):
            attempt = self._attempt(Kind.REFUSED, serial)
            if product not in (None, attempt.product):
                attempt = replace(attempt, product=product or 0, product_name="", model="")
            self._trial = Trial(attempt)
            self._show(result=None)
        self._interrupt(reason.code, reason.text)

    def abort(self) -> None:
        self._interrupt(StationCode.ABORTED, "The test was stopped before its end. Test again.")

    def hear(self, block: Block) -> None:
        self._trouble = None
        if self._trial is None:
            self._show(input=block.input)
            self._between_tests(block)
        elif not self._trial.over and self._bench:
            self._trial.hear(block, self._bench.hall)
        self._advance()

    def miss(self, trouble: Trouble) -> None:
        self._trouble = trouble
        if self._bench:
            self._bench.disarm()
        self._interrupt(trouble.code, trouble.text)

    def _between_tests(self, block: Block) -> None:
        bench = self._current_bench()
        if bench is None:
            return
        if self._speaker.audible:
            bench.disarm()
        elif (begun := bench.hear(block)) is not None and not self.status.remote:
            with suppress(Refused):
                self.start()
            if self._trial:
                self._trial.hear(replace(block, samples=begun), bench.hall)

    def _begin(self, trial: Trial) -> None:
        if not self._speaker.hush():
            self._speaker.stop()
            raise Refused(StationCode.PLAYING, "The loudspeaker was playing. Start again.")
        self._trial = trial
        self._show(result=None, serial=trial.attempt.serial)

    def _interrupt(self, code: str, text: str) -> None:
        if self._trial and not self._trial.over:
            self._trial.end(invalid(code, text))
        self._advance()

    def _advance(self) -> None:
        trial = self._trial
        if trial is None:
            self._disk.look()
            self._follow_releases()
        elif trial.over and (self._not_stored is None or self._disk.look()):
            self._store(trial)
        self._show()

    def _store(self, trial: Trial) -> None:
        try:
            result = self._history.add(trial.attempt, trial.samples)
        except AmrError as error:
            if self._not_stored is None:
                log.error("A result is waiting to be stored: %s", error)
            self._not_stored = f"The result cannot be stored. {error} Free some space on the disk."
            if trial.attempt.inspection.verdict == Verdict.PASS:
                # By the time the disk is back, another unit may be on the bench.
                text = "The result could not be stored in time. Test again."
                trial.end(invalid(StationCode.NOT_STORED, text))
            return
        self._trial = self._not_stored = None
        self._speaker.release()
        if self._bench:
            self._bench.disarm()
        again = result.kind == Kind.UNIT and result.outcome == Verdict.INVALID
        self._scan_needed = bool(result.serial) and result.outcome == Verdict.FAIL
        if result.kind == Kind.REFERENCE and result.outcome == Verdict.PASS:
            self._checks.passed(self._require_product().product, result.input)
        self._show(result=result, serial=result.serial if again else "")
        log.info("Cycle %d, %r: %s", result.cycle, result.serial, result.inspection.verdict)
        for tell in self.on_result:
            tell(result)

    @contextmanager
    def _request(self, remote: bool) -> Iterator[None]:
        try:
            if self._trial is not None:
                raise Refused(StationCode.BUSY, "A test is running. Wait for its verdict.")
            if self.status.remote and not remote:
                raise Refused(StationCode.PLC_IN_CONTROL, "The PLC is in control of this station.")
            self._follow_releases()
            self._show(refusal=None)
            yield
        except Refused as refused:
            self._show(refusal=refused.reason)
            raise

    def _admit(self, serial: str, released: Released) -> Standing:
        origin = self.status.input.origin if self.status.input else Origin.MICROPHONE
        return admit(self._history, serial, released.product, origin)

    def _attempt(self, kind: Kind, serial: str) -> Attempt:
        released = self.status.released
        return Attempt(
            kind=kind,
            input=self.status.input or Input(Origin.MICROPHONE, "", 1, 0),
            station=self._settings().station,
            operator=self.status.operator,
            serial=serial,
            product=released.product.number if released else 0,
            product_name=released.product.name if released else "",
            model=released.model_hash if released else "",
            provisional=released is not None and released.model.provisional,
            inspection=invalid(StationCode.ABORTED, "The test did not finish."),
        )

    def _follow_releases(self) -> None:
        """Between tests only, so that a test finishes on the model that it began with."""
        if self._number is not None and self._revision != self._products.revision:
            try:
                self._load(self._number)
            except AmrError as error:
                self._no_product, self._revision = str(error), self._products.revision
                self._show(released=None)

    def _load(self, number: int) -> None:
        revision = self._products.revision
        released = self._products.load(number)
        self._number, self._revision = number, revision
        self._show(released=released)

    def _current_bench(self) -> Bench | None:
        released, heard, bench = self.status.released, self.status.input, self._bench
        if released is None or heard is None or _mismatch(released, heard):
            self._bench = None
        elif bench is None or (bench.released, bench.input) != (released, heard):
            self._bench = Bench(released, heard)
        return self._bench

    def _require_product(self) -> Released:
        if self.status.released is None:
            raise Refused(StationCode.NO_PRODUCT, self._no_product)
        return self.status.released

    def _require_bench(self, despite: str | None = None) -> Bench:
        self._disk.look(now=True)
        stop = self._why_stopped(self.status)
        if stop and stop.code != despite:
            raise Refused(stop.code, stop.text)
        bench = self._current_bench()
        assert bench is not None
        return bench

    def _why_stopped(self, status: Status) -> Reason | None:
        if problem := self._not_stored or self._disk.problem:
            return Reason(StationCode.DISK, problem)
        if self._trouble:
            return Reason(self._trouble.code, self._trouble.text)
        if status.released is None or status.input is None:
            return Reason(StationCode.NO_PRODUCT, self._no_product)
        if mismatch := _mismatch(status.released, status.input):
            return mismatch
        if due := self._checks.why_due(status.released.product, status.input):
            return Reason(StationCode.REFERENCE_DUE, f"{due} Test the reference unit.")
        return None

    def _show(self, **changes: object) -> None:
        trial = self._trial
        status = replace(self.status, **changes)  # type: ignore[arg-type]
        self.status = replace(
            status,
            phase=Phase.IDLE if not trial else Phase.STORING if trial.over else Phase.LISTENING,
            kind=trial.attempt.kind if trial else Kind.UNIT,
            progress=trial.progress if trial else 0.0,
            stop=self._why_stopped(status),
            warning=self._disk.warning,
        )


def _mismatch(released: Released, heard: Input) -> Reason | None:
    """Why this product cannot be tested on this input, if it cannot."""
    inspector = released.model.inspector
    if inspector is None:
        return Reason(StationCode.NO_LIMITS, "This product names machines. It gives no verdict.")
    if released.product.number == DEMO_NUMBER and heard.origin == Origin.MICROPHONE:
        text = "The demo product is not for real units. Choose another product."
        return Reason(StationCode.WRONG_SOURCE, text)
    if heard.rate < inspector.min_rate:
        text = (
            f"The source runs at {heard.rate} Hz, but this product needs {inspector.min_rate} Hz. "
            "Raise the rate in the system's sound settings."
        )
        return Reason(Code.LOW_RATE, text)
    return None
