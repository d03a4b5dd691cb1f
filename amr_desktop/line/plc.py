"""Joins the handshake to the station.

The PLC's reads and writes act on the handshake at once, on the server's thread, so no edge is
missed and none waits for a verdict. Whatever touches the station runs on the listener's thread.
"""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Reason, Verdict
from amr_desktop.line.codes import LineCode, number_of
from amr_desktop.line.condition import ANSWER_S, NOT_ANSWERING, NOT_MICROPHONE, Condition
from amr_desktop.line.handshake import Handshake, Request, Step
from amr_desktop.line.signals import NO_SERIAL, PRODUCT, Inputs, Words, legible, serial_text
from amr_desktop.station.reasons import Refused, StationCode
from amr_desktop.station.status import Phase
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.attempt import Attempt, Kind

_START_IGNORED = Reason(
    LineCode.START_IGNORED, "This start began nothing. Write start low, and wait for ready."
)

log = logging.getLogger(__name__)


class PlcLink:
    def __init__(self, workstation: Workstation, condition: Condition) -> None:
        self._workstation, self._condition = workstation, condition
        self._station, self._listener = workstation.station, workstation.listener
        self._lock = threading.Lock()  # over the handshake, and never held while anything waits
        self._handshake = Handshake()
        self._attached = False
        # The listener's thread alone uses these.
        self._testing: Request | None = None  # the station's next result is this one's
        self._refused: tuple[Request, Reason] | None = None  # its INVALID is yet to be stored
        self._tried = (0, 0)  # a product number that could not be chosen, and at which revision

    def attach(self) -> None:
        """Put the PLC in control."""
        self._listener.submit(partial(self._attach, True))

    def detach(self) -> None:
        self._listener.submit(partial(self._attach, False))

    def outputs(self) -> tuple[tuple[bool, ...], Words]:
        """The coils and the holding registers."""
        with self._lock:
            return tuple(self._handshake.coils), tuple(self._handshake.registers)

    def inputs(self) -> Inputs:
        return self.explained()[0]

    def explained(self) -> tuple[Inputs, Reason | None]:
        """What the PLC reads, and the reason whose number is in that."""
        with self._lock:
            handshake, status = self._handshake, self._station.status
            fault = self._condition.fault(status)
            reason = fault or (_START_IGNORED if handshake.start_ignored else None)
            verdict, score, serial = None, None, NO_SERIAL
            if (request := handshake.request) and request.result:
                verdict, score, reason = self._answer(request.result)
                serial = request.serial
            inputs = Inputs(
                ready=handshake.ready(fault is None and self._free),
                busy=handshake.step == Step.BUSY,
                verdict=verdict,
                fault=fault is not None,
                heartbeat=self._condition.heartbeat,
                cycle=handshake.last_cycle,
                reason=number_of(reason),
                score=score,
                product=status.released.product.number if status.released else 0,
                serial=serial,
            )
            return inputs, reason

    def write_registers(self, address: int, values: Sequence[int]) -> None:
        with self._lock:
            self._handshake.write_registers(address, values)

    def write_coils(self, address: int, values: Sequence[bool]) -> Future[None] | None:
        """If this aborts a cycle: a future that ends once the station has obeyed."""
        with self._lock:
            request = self._handshake.request
            was_aborted = request is not None and request.aborted
            can_test = self._free and self._condition.fault(self._station.status) is None
            if begun := self._handshake.write_coils(address, values, can_test):
                # As an order, so that the test hears no sound from before the edge.
                self._listener.submit(partial(self._begin, begun, time.monotonic()))
            elif request and request.aborted and not was_aborted:
                return self._listener.submit(self._serve)
        return None

    def hear(self, block: Block) -> None:
        self._serve()

    def miss(self, trouble: Trouble) -> None:
        self._serve()

    @property
    def _free(self) -> bool:
        return self._attached and self._station.status.phase == Phase.IDLE

    def _answer(self, result: Attempt) -> tuple[Verdict, float | None, Reason | None]:
        if not self._condition.lets_through(result.input.origin):
            return Verdict.INVALID, None, NOT_MICROPHONE
        found = result.inspection
        reason = found.reasons[0] if found.reasons else None
        aborted = reason is not None and reason.code == StationCode.ABORTED
        return Verdict.INVALID if aborted else result.outcome, found.score, reason

    def _attach(self, attached: bool) -> None:
        self._station.give_control(attached)
        if attached:
            self._listener.ears.insert(0, self)  # so that an abort comes before the next sound
            self._station.on_result.append(self._stored)
        else:
            self._listener.ears.remove(self)
            self._station.on_result.remove(self._stored)
        self._attached = attached

    def _begin(self, request: Request, asked_at: float) -> None:
        try:
            if time.monotonic() - asked_at > ANSWER_S:  # by now the unit may be another
                raise Refused(NOT_ANSWERING.code, NOT_ANSWERING.text)
            self._start(request)
        except Refused as refused:
            self._refused = request, refused.reason
        except Exception as error:  # whatever went wrong, the PLC is owed an answer
            log.exception("The PLC's start failed")
            text = f"The test could not start ({error}). Test again."
            self._refused = request, Reason(TroubleCode.ERROR, text)
        self._serve()

    def _start(self, request: Request) -> None:
        if request.product:
            self._choose(request.product)
        heard = self._station.status.input
        if heard and not self._condition.lets_through(heard.origin):
            raise Refused(NOT_MICROPHONE.code, NOT_MICROPHONE.text)
        serial = serial_text(request.serial)
        if not serial.isascii() or "\0" in serial:
            text = "The serial is not ASCII text. Check the PLC's byte order and padding."
            raise Refused(StationCode.BAD_SERIAL, text)
        self._station.start(serial, remote=True)
        self._testing = request

    def _serve(self) -> None:
        if self._testing:
            if self._testing.aborted:
                self._station.abort()
        elif not self._free:
            return  # a reference check is running, and its result is not the PLC's
        elif self._refused:
            (request, reason), self._refused = self._refused, None
            self._testing = request
            serial = legible(serial_text(request.serial))
            self._station.turn_away(serial, reason, request.product or None)
        else:
            self._follow_product()

    def _follow_product(self) -> None:
        """Between cycles, and even in a fault, which another product may well cure."""
        with self._lock:
            idle, number = self._handshake.step == Step.IDLE, self._handshake.registers[PRODUCT]
        released = self._station.status.released
        wish = number, self._workstation.products.revision
        if not idle or not number or wish == self._tried:
            return
        if released is None or released.product.number != number:
            try:
                self._choose(number)
            except Refused:
                self._tried = wish

    def _choose(self, number: int) -> None:
        self._station.choose(number, remote=True)
        try:
            self._workstation.remember_product(number)
        except AmrError as error:
            log.warning("The PLC's product could not be remembered: %s", error)

    def _stored(self, result: Attempt) -> None:
        if self._testing and result.kind != Kind.REFERENCE:
            self._testing = None
            with self._lock:
                self._handshake.finish(result)
