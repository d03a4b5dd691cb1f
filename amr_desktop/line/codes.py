"""The number that the PLC reads for each reason. PLC programs hold these, so they never change."""

from enum import StrEnum

from amr_desktop.audio.source import TroubleCode
from amr_desktop.core.inspection.verdict import Code, Reason
from amr_desktop.station.reasons import StationCode


class LineCode(StrEnum):
    NOT_MICROPHONE = "not_microphone"
    NOT_ANSWERING = "not_answering"
    START_IGNORED = "start_ignored"


OTHER = 999
NUMBERS: dict[str, int] = {
    # The unit failed.
    Code.TOO_LOUD: 101,
    Code.TOO_QUIET: 102,
    Code.WHINE: 103,
    Code.HISS: 104,
    Code.TICK: 105,
    Code.WOBBLE: 106,
    Code.UNSTEADY: 107,
    Code.SPECTRUM: 108,
    Code.BURST: 109,
    # The unit was not properly heard.
    Code.UNREADABLE: 201,
    Code.NOT_A_NUMBER: 202,
    Code.TOO_SHORT: 203,
    Code.SILENCE: 204,
    Code.NOT_RUNNING: 205,
    Code.STOPPED: 206,
    Code.CLIPPED: 207,
    Code.DROPOUT: 208,
    StationCode.OVERFLOW: 209,
    StationCode.LOUD_HALL: 210,
    StationCode.ABORTED: 211,
    StationCode.NOT_STORED: 212,
    # The start was refused.
    StationCode.UNKNOWN_PRODUCT: 301,
    StationCode.BAD_SERIAL: 302,
    StationCode.NEEDS_ENGINEER: 303,
    StationCode.BUSY: 304,
    StationCode.PLAYING: 305,
    LineCode.START_IGNORED: 306,
    # The station cannot test.
    TroubleCode.OPENING: 401,
    TroubleCode.LOST: 402,
    TroubleCode.STALLED: 403,
    TroubleCode.ENDED: 404,
    TroubleCode.ERROR: 405,
    LineCode.NOT_ANSWERING: 406,
    LineCode.NOT_MICROPHONE: 407,
    StationCode.DISK: 408,
    StationCode.REFERENCE_DUE: 409,
    StationCode.NO_PRODUCT: 410,
    StationCode.NO_LIMITS: 411,
    StationCode.WRONG_SOURCE: 412,
    Code.LOW_RATE: 413,
}


def number_of(reason: Reason | None) -> int:
    return 0 if reason is None else NUMBERS.get(reason.code, OTHER)
