"""A microphone that says when it is lost or stalled, and comes back by itself."""

import logging
import queue
import threading
import time
from typing import Any

import numpy as np

from amr_desktop.audio import portaudio
from amr_desktop.audio.source import Block, Trouble, TroubleCode
from amr_desktop.core.arrays import Floats
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Input, Origin

RATE = 48_000
_STALL_S = 0.5  # blocks normally come at most 50 ms apart
_REOPEN_AFTER_S = 3.0  # on some systems an unplugged device only ever stalls
_RETRY_S = 0.5
_DRIVER_BUFFER_S = 0.125  # how long another thread may hold up the callback without loss
_QUEUE_BLOCKS = 2000  # at least 20 s

log = logging.getLogger(__name__)


class Microphone:
    """One channel of one device. It opens on a thread of its own, since drivers can block.

    With no name it takes the system's default, and from then on keeps to that device.
    """

    def __init__(
        self, name: str | None = None, host_api: str | None = None, channel: int = 1
    ) -> None:
        self.name, self.host_api = name, host_api
        self.input = Input(Origin.MICROPHONE, name or "default", channel, RATE)
        self._blocks: queue.Queue[Block] = queue.Queue(_QUEUE_BLOCKS)
        self._position = 0
        self._gap = False
        self._heard_at = time.monotonic()
        self._trouble: Trouble | None = Trouble(TroubleCode.OPENING, "Opening the microphone…")
        self._closed = threading.Event()
        self._finished = threading.Event()
        self._keeper = threading.Thread(target=self._keep_open, name="microphone", daemon=True)
        self._keeper.start()

    def read(self, timeout_s: float) -> Block | Trouble | None:
        try:
            blocks = [self._blocks.get(timeout=timeout_s)]
        except queue.Empty:
            return self._why_silent()
        blocks += [self._blocks.get_nowait() for _ in range(self._blocks.qsize())]
        blocks = [block for block in blocks if block.input == blocks[-1].input]
        samples = np.concatenate([block.samples for block in blocks])
        return Block(samples, blocks[0].input, blocks[0].position, any(b.gap for b in blocks))

    def close(self) -> None:
        self._closed.set()
        self._finished.set()
        self._keeper.join(_STALL_S)

    def _why_silent(self) -> Trouble | None:
        silent_s = time.monotonic() - self._heard_at
        opening = self._trouble is not None and self._trouble.code == TroubleCode.OPENING
        if silent_s > _REOPEN_AFTER_S if opening else silent_s > _STALL_S and not self._trouble:
            return Trouble(
                TroubleCode.STALLED,
                f'The microphone "{self.input.name}" has stopped sending sound. '
                "Check its cable. Listening resumes when it returns.",
            )
        return self._trouble

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except AmrError as error:
                self._lose(str(error))
            self._closed.wait(_RETRY_S)

    def _listen(self) -> None:
        self._finished.clear()
        stream, device = portaudio.open_input(
            self.name,
            self.host_api,
            self.input.channel,
            RATE,
            latency=_DRIVER_BUFFER_S,
            callback=self._on_samples,
            finished_callback=self._finished.set,  # the only sign of being unplugged
        )
        self.name, self.host_api = device.name, device.host_api
        rate = round(stream.samplerate)
        self.input = Input(Origin.MICROPHONE, device.name, self.input.channel, rate)
        opened_at = time.monotonic()
        with portaudio.running(stream):
            while not self._finished.wait(_RETRY_S) and not self._closed.is_set():
                if time.monotonic() - max(opened_at, self._heard_at) > _REOPEN_AFTER_S:
                    break
            self._gap = True
            if self._finished.is_set() and not self._closed.is_set():
                self._lose("It was unplugged. Plug it in, or choose another.")

    def _lose(self, cause: str) -> None:
        text = (
            f'The microphone "{self.input.name}" cannot be heard. {cause} '
            "Listening resumes when it returns."
        )
        if self._trouble is None or self._trouble.text != text:
            log.warning(text)
        self._trouble = Trouble(TroubleCode.LOST, text)

    def _on_samples(self, frames: Floats, count: int, times: Any, status: Any) -> None:
        now = time.monotonic()
        late = self._position > 0 and now - self._heard_at > _STALL_S
        gap = self._gap or late or status.input_overflow or status.input_underflow
        block = Block(frames[:, self.input.channel - 1].copy(), self.input, self._position, gap)
        self._position += count
        self._heard_at, self._trouble = now, None
        self._gap = self._blocks.full()  # only this thread puts, so the answer holds
        if not self._gap:
            self._blocks.put_nowait(block)
