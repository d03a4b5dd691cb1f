"""The live loop: one thread that takes blocks from the source and hands them to each ear."""

import logging
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from amr_desktop.audio.source import Block, Source, Trouble, TroubleCode
from amr_desktop.core.errors import AmrError

_WAIT_S = 0.05
_ERROR_SHOWN_S = 2.0
_NO_SOURCE = Trouble(TroubleCode.OPENING, "No source is chosen. Choose a microphone.")
_CHANGED = Trouble(TroubleCode.OPENING, "The source was changed.")
_CLOSED = Trouble(TroubleCode.OPENING, "The station was closed.")

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class Ear(Protocol):
    """Called on the listener's thread, and only there."""

    def hear(self, block: Block) -> None: ...

    def miss(self, trouble: Trouble) -> None:
        """The sound is interrupted. Called again and again for as long as that lasts."""


class Listener:
    """Other threads read `source` and `trouble`, and do all else through `submit`."""

    def __init__(self, source: Source | None = None, *ears: Ear) -> None:
        self.source = source
        self.ears = list(ears)
        self.trouble: Trouble | None = None
        self._orders: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._stopping = False
        self._error_until = 0.0

    def submit(self, order: Callable[[], Result]) -> Future[Result]:
        """Have the listener's thread do this, once it has heard all the sound up to now."""
        future: Future[Result] = Future()
        if self._stopping:
            future.set_exception(AmrError("The station is closing."))
        else:
            self._orders.put((order, future))
        return future

    def use(self, source: Source | None) -> Future[None]:
        """Change the source. Nothing else ever does."""
        return self.submit(lambda: self._change(source, _CHANGED))

    def stop(self) -> None:
        self._stopping = True

    def run(self) -> None:
        while not self._stopping:
            self.step()
        self.step(0)
        self._change(None, _CLOSED)

    def step(self, wait_s: float = _WAIT_S) -> None:
        # Orders are taken before the sound and obeyed after it. Otherwise a test could begin on
        # sound that was still in the queue, and judge the unit before.
        orders = [self._orders.get() for _ in range(self._orders.qsize())]
        try:
            self._listen(0 if orders else wait_s)
        except Exception as error:
            self._recover(error)
            time.sleep(wait_s)
        for order, future in orders:
            try:
                future.set_result(order())
            except Exception as error:
                if not isinstance(error, AmrError):
                    self._recover(error)
                future.set_exception(error)

    def _listen(self, wait_s: float) -> None:
        if self.source is None:
            time.sleep(wait_s)
        heard = self.source.read(wait_s) if self.source else _NO_SOURCE
        if isinstance(heard, Trouble):
            self._interrupt(heard)
        elif heard is not None:
            if time.monotonic() >= self._error_until:
                self.trouble = None
            for ear in tuple(self.ears):
                ear.hear(heard)

    def _change(self, source: Source | None, why: Trouble) -> None:
        old, self.source = self.source, source
        self._interrupt(why)
        if old is not None:
            old.close()

    def _recover(self, error: Exception) -> None:
        if time.monotonic() >= self._error_until:  # one that recurs must not flood the log
            log.error("The live loop failed", exc_info=error)
            self._error_until = time.monotonic() + _ERROR_SHOWN_S
        text = f"The program met an error ({error}). Test again. If it recurs, call the engineer."
        self._interrupt(Trouble(TroubleCode.ERROR, text))

    def _interrupt(self, trouble: Trouble) -> None:
        self.trouble = trouble
        for ear in tuple(self.ears):
            try:
                ear.miss(trouble)
            except Exception:  # the other ears must still be told
                log.exception("An ear failed while it was told of trouble")
