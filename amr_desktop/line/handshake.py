"""The handshake's state machine. It knows no protocol, no thread and no clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from amr_desktop.line.signals import COILS, NO_SERIAL, PRODUCT, REGISTERS, SERIAL, Words
from amr_desktop.storage.attempt import Attempt


class Step(Enum):
    IDLE = auto()
    BUSY = auto()
    DONE = auto()


@dataclass(slots=True, eq=False)
class Request:
    """One cycle, with the product and the serial as they were at the edge of start."""

    product: int
    serial: Words
    aborted: bool = False
    result: Attempt | None = None


class Handshake:
    def __init__(self) -> None:
        self.coils = [False] * len(COILS)
        self.registers = [0] * REGISTERS
        self.request: Request | None = None
        self.last_cycle = 0
        self.start_ignored = False  # start is high, and began nothing
        self._start_was_low = False  # not known until the PLC has written it

    @property
    def step(self) -> Step:
        if self.request is None:
            return Step.IDLE
        return Step.DONE if self.request.result else Step.BUSY

    def ready(self, can_test: bool) -> bool:
        start, acknowledge, _ = self.coils
        return can_test and self.step == Step.IDLE and not start and not acknowledge

    def write_registers(self, address: int, values: Sequence[int]) -> None:
        self.registers[address : address + len(values)] = values

    def write_coils(self, address: int, values: Sequence[bool], can_test: bool) -> Request | None:
        """The cycle that this write begins, if it begins one."""
        was_ready, (had_start, had_acknowledge, _) = self.ready(can_test), self.coils
        written = dict(enumerate(values, address))
        self.coils = [bool(written.get(place, old)) for place, old in enumerate(self.coils)]
        start, acknowledge, abort = self.coils

        begun = None
        if acknowledge and not had_acknowledge and self.step == Step.DONE:
            self.request = None
        if start and not had_start:
            if was_ready and self._start_was_low:
                begun = Request(self.registers[PRODUCT], tuple(self.registers[SERIAL]))
                self.request, self.registers[SERIAL] = begun, NO_SERIAL
            self.start_ignored = begun is None
        elif not start and COILS.index("start") in written:
            self._start_was_low, self.start_ignored = True, False
        if abort and self.request and self.step == Step.BUSY:
            self.request.aborted = True
        return begun

    def finish(self, result: Attempt) -> None:
        """The cycle's result is stored."""
        assert self.request is not None
        self.request.result, self.last_cycle = result, result.cycle
