"""Playback, which excludes testing: the station must never judge its own loudspeaker."""

import threading
import time

import numpy as np

from amr_desktop.audio import portaudio
from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import AmrError
from amr_desktop.core.sound import resample

_ECHO_S = 0.7  # what was played takes this long to leave the buffers and the room
_LOUDEST = 0.5
_WRITE_S = 0.05


class Speaker:
    """Any thread may call it, and none is kept waiting."""

    def __init__(self) -> None:
        self.problem: str | None = None  # why the last sound could not be played
        self._lock = threading.Lock()
        self._hushed = False
        self._players: set[threading.Event] = set()
        self._quiet_at = 0.0

    @property
    def playing(self) -> bool:
        return bool(self._players)

    @property
    def audible(self) -> bool:
        """Whether a microphone may still be hearing it."""
        return self.playing or time.monotonic() < self._quiet_at

    def play(self, samples: Samples, rate: int, *, peak: float | None = None) -> None:
        """Play in place of whatever is playing, amplified: benches record very quietly.

        Give two sounds the same `peak` to keep the difference in their loudness.
        """
        samples = np.nan_to_num(samples.astype(np.float32), posinf=0, neginf=0)
        gain = _LOUDEST / max(peak or float(np.abs(samples).max(initial=0)), 1e-6)
        self.stop()
        with self._lock:
            if self._hushed:
                raise AmrError("A test is running. Listen when it has finished.")
            stop = threading.Event()
            self._players.add(stop)
        self.problem = None
        arguments = ((samples * gain).clip(-1, 1), rate, stop)
        threading.Thread(target=self._play, args=arguments, name="speaker", daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            for stop in self._players:
                stop.set()

    def hush(self) -> bool:
        """Forbid playback until `release`. False, with nothing changed, if it is still audible."""
        with self._lock:
            if self.audible:
                return False
            self._hushed = True
            return True

    def release(self) -> None:
        self._hushed = False

    def _play(self, samples: Samples, rate: int, stop: threading.Event) -> None:
        try:
            stream = portaudio.open_output()
            with portaudio.running(stream):
                samples = resample(samples, rate, round(stream.samplerate))
                step = round(stream.samplerate * _WRITE_S)
                for start in range(0, len(samples), step):
                    if stop.is_set():
                        return
                    stream.write(samples[start : start + step])
                stream.stop()
        except AmrError as error:
            self.problem = f"The sound could not be played. {error} Check the loudspeaker."
        finally:
            with self._lock:
                self._quiet_at = time.monotonic() + _ECHO_S
                self._players.discard(stop)
