"""The test cycle, which the window, the command line and the PLC all drive."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.audio.speaker import Speaker
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Reason, Verdict
from amr_desktop.core.origin import Input, Origin
from amr_desktop.station.bench import Bench
from amr_desktop.station.chosen import ChosenProduct
from amr_desktop.station.disk import DiskWatch
from amr_desktop.station.reasons import Refused, StationCode, invalid
from amr_desktop.station.reference_checks import NOT_PASSED, ReferenceChecks
from amr_desktop.station.retests import Standing, admit
from amr_desktop.station.status import Phase, Status
from amr_desktop.station.trial import Trial
from amr_desktop.storage.attempt import Attempt, Kind
from amr_desktop.storage.history import History
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.products import Products, Released
from amr_desktop.storage.settings import Settings

_MAX_NAME = 100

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
        self._chosen = ChosenProduct(products, settings().product)
        self._trouble: Trouble | None = Trouble(TroubleCode.OPENING, "Waiting for sound…")
        self._bench: Bench | None = None
        self._trial: Trial | None = None
        self._not_stored: str | None = None
        self._scan_needed = False
        self.held = False  # while takes are being recorded, the sound trigger starts nothing
        self.status = Status(stop=self._why_stopped(None))
        self.on_result: list[Callable[[Attempt], None]] = []  # told once a result is stored

    def sign_in(self, operator: str) -> None:
        self._show(operator=operator.strip()[:_MAX_NAME])

    def give_control(self, remote: bool) -> None:
        """While the PLC is in control, nothing else starts a unit's test."""
        self._show(remote=remote)

    def choose(self, number: int, *, remote: bool = False) -> None:
        with self._request(remote):
            if self._chosen.released is None or self._chosen.released.product.number != number:
                self._chosen.choose(number)
                self._scan_needed = False
                self._show(serial="", result=None)

    def scan(self, serial: str) -> None:
        """A new unit is on the bench."""
        # If the scan is turned down, that unit must not be tested without its serial.
        self._scan_needed = True
        with self._request(remote=False):
            self._show(serial="", result=None)
            released = self._chosen.require()
            self._admit(serial.strip(), released)
            self._scan_needed = not serial.strip()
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
                raise Refused(StationCode.BAD_SERIAL, "Scan the next unit's serial first.")
            earlier = self._admit(serial, bench.released)
            attempt = replace(self._attempt(Kind.UNIT, serial), number=earlier.attempts + 1)
            self._begin(Trial(attempt, bench.inspector, retests=earlier.retests))
            self._scan_needed = False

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
        self._show(input=block.input)
        if self._trial is None:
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
        if self._speaker.audible or self.held:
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
            self._chosen.follow_releases()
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
        again = (
            result.kind == Kind.UNIT and result.outcome == Verdict.INVALID and not self._scan_needed
        )
        self._scan_needed |= bool(result.serial) and result.outcome == Verdict.FAIL
        if result.kind == Kind.REFERENCE and result.outcome == Verdict.PASS:
            self._checks.passed(self._chosen.require().product, result.input)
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
            self._chosen.follow_releases()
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

    def _current_bench(self) -> Bench | None:
        released, heard, bench = self._chosen.released, self.status.input, self._bench
        if released is None or heard is None or self._chosen.why_not(heard):
            self._bench = None
        elif bench is None or (bench.released, bench.input) != (released, heard):
            self._bench = Bench(released, heard)
        return self._bench

    def _require_bench(self, despite: str | None = None) -> Bench:
        self._disk.look(now=True)
        stop = self._why_stopped(self.status.input)
        if stop and stop.code != despite:
            raise Refused(stop.code, stop.text)
        bench = self._current_bench()
        assert bench is not None
        return bench

    def _why_stopped(self, heard: Input | None) -> Reason | None:
        if problem := self._not_stored or self._disk.problem:
            return Reason(StationCode.DISK, problem)
        if self._trouble:
            return Reason(self._trouble.code, self._trouble.text)
        assert heard is not None, "there is trouble until the first block"
        if reason := self._chosen.why_not(heard):
            return reason
        if due := self._checks.why_due(self._chosen.require().product, heard):
            return Reason(StationCode.REFERENCE_DUE, f"{due} Test the reference unit.")
        return None

    def _show(self, **changes: Any) -> None:
        trial = self._trial
        status = replace(self.status, **changes)
        self.status = replace(
            status,
            phase=Phase.IDLE if not trial else Phase.STORING if trial.over else Phase.LISTENING,
            kind=trial.attempt.kind if trial else Kind.UNIT,
            progress=trial.progress if trial else 0.0,
            released=self._chosen.released,
            stop=self._why_stopped(status.input),
            warning=self._disk.warning,
        )
