"""The station's own reasons not to test, or not to trust a test."""

from enum import StrEnum

from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Inspection, Reason, Verdict


class StationCode(StrEnum):
    """Stable, like the engine's `Code` and a source's `TroubleCode`."""

    # A test was INVALID.
    OVERFLOW = "overflow"
    LOUD_HALL = "loud_hall"
    ABORTED = "aborted"
    NOT_STORED = "not_stored"

    # The station cannot test.
    NO_PRODUCT = "no_product"
    NO_LIMITS = "no_limits"
    WRONG_SOURCE = "wrong_source"
    DISK = "disk"
    REFERENCE_DUE = "reference_due"

    # One start was refused.
    BUSY = "busy"
    PLAYING = "playing"
    PLC_IN_CONTROL = "plc_in_control"
    NO_OPERATOR = "no_operator"
    UNKNOWN_PRODUCT = "unknown_product"
    BAD_SERIAL = "bad_serial"
    NEEDS_ENGINEER = "needs_engineer"


class Refused(AmrError):
    """The station will not do this now."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.reason = Reason(code, text)


def invalid(code: str, text: str) -> Inspection:
    return Inspection(Verdict.INVALID, reasons=(Reason(code, text),))
