"""The register map: what the PLC writes, and what it reads. Addresses count from zero."""

import struct
from dataclasses import dataclass

from amr_desktop.core.inspection.verdict import Verdict

COILS = ("start", "acknowledge", "abort")
DISCRETE_INPUTS = ("ready", "busy", "done", "pass", "fail", "invalid", "fault")
PRODUCT = 0
SERIAL = slice(10, 26)
REGISTERS = 26  # of each kind
NO_SCORE = 65_535

Words = tuple[int, ...]
NO_SERIAL: Words = (0,) * 16


@dataclass(frozen=True, slots=True)
class Inputs:
    """All that the PLC reads, at one instant."""

    ready: bool
    busy: bool
    verdict: Verdict | None  # one value, so that done and exactly one verdict bit go together
    fault: bool
    heartbeat: int
    cycle: int
    reason: int
    score: float | None
    product: int
    serial: Words

    @property
    def bits(self) -> tuple[bool, ...]:
        verdicts = (self.verdict == each for each in (Verdict.PASS, Verdict.FAIL, Verdict.INVALID))
        return (self.ready, self.busy, self.verdict is not None, *verdicts, self.fault)

    @property
    def registers(self) -> Words:
        score = NO_SCORE if self.score is None else round(min(self.score * 100, NO_SCORE - 1))
        first = (self.heartbeat % 2**16, self.cycle % 2**16, self.reason, score, self.product)
        return first + (0,) * (SERIAL.start - len(first)) + self.serial


def serial_text(words: Words) -> str:
    """Without padding or a scanner's line end. Other bytes stay, so that they can be refused."""
    return struct.pack(f">{len(words)}H", *words).rstrip(b"\0 \r\n").lstrip(b" ").decode("latin-1")


def legible(serial: str) -> str:
    """The serial, with each byte that is not printable ASCII spelt out."""
    return "".join(c if " " <= c <= "~" else f"\\x{ord(c):02x}" for c in serial)
