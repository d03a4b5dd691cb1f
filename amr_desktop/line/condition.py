"""Whether the station is fit to serve the line, as the PLC and the broker are both told."""

import time

from amr_desktop.audio.source import Block, Trouble
from amr_desktop.core.inspection.verdict import Reason
from amr_desktop.core.origin import Origin
from amr_desktop.line.codes import LineCode
from amr_desktop.station.status import Status

ANSWER_S = 2.0  # a live loop that has not come round for this long is taken to hang

NOT_ANSWERING = Reason(
    LineCode.NOT_ANSWERING, "The station stopped listening. If this lasts, restart AMR Desktop."
)
NOT_MICROPHONE = Reason(
    LineCode.NOT_MICROPHONE,
    "Only a microphone's results go to the line. Choose a microphone, or use the demo line in "
    "commissioning mode.",
)


class Condition:
    """An ear of the listener. Any thread may read it."""

    def __init__(self) -> None:
        self.heartbeat = 0
        self.commissioning_after: int | None = None  # the last cycle before that mode began
        self._came_round = time.monotonic()

    @property
    def commissioning(self) -> bool:
        return self.commissioning_after is not None

    def hear(self, block: Block) -> None:
        self.heartbeat += 1
        self._came_round = time.monotonic()

    def miss(self, trouble: Trouble) -> None:
        self._came_round = time.monotonic()

    def lets_through(self, origin: Origin) -> bool:
        return origin == Origin.MICROPHONE or (origin == Origin.DEMO and self.commissioning)

    def fault(self, status: Status) -> Reason | None:
        if time.monotonic() - self._came_round > ANSWER_S:
            return NOT_ANSWERING
        if status.input and not self.lets_through(status.input.origin):
            return NOT_MICROPHONE
        return status.stop
