"""The system's audio devices. Any call here can block while a driver stalls."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from amr_desktop.core.errors import AmrError
from amr_desktop.core.take import folded

_lock = threading.RLock()
_streams: set[Any] = set()


@dataclass(frozen=True, slots=True)
class Device:
    """An input. Its name and host API identify it: its index lasts only until the next look."""

    name: str
    host_api: str
    channels: int
    rate: int
    default: bool
    index: int


@cache
def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise AmrError(
            f"Sound devices cannot be used: {error}. On Debian or Ubuntu, install libportaudio2."
        ) from error
    # Its handler closes every stream, so a stalled one would keep the program from ending.
    atexit.unregister(sounddevice._exit_handler)
    return sounddevice


@contextmanager
def _portaudio() -> Iterator[Any]:
    with _lock:
        started_before = _library.cache_info().currsize
        library = _library()
        try:
            # PortAudio lists devices only as it starts, and restarting it closes every stream.
            if started_before and not _streams:
                if library._initialized:
                    library._terminate()
                library._initialize()
            yield library
        except library.PortAudioError as error:
            raise AmrError(f"{error.args[0]}.") from error


def devices() -> list[Device]:
    """The inputs. While a stream is open, those plugged in since it opened are not seen."""
    with _portaudio() as library:
        return _inputs(library)


def _inputs(library: Any) -> list[Device]:
    return [
        Device(
            name=device["name"],
            host_api=library.query_hostapis(device["hostapi"])["name"],
            channels=device["max_input_channels"],
            rate=round(device["default_samplerate"]),
            default=device["index"] == library.default.device[0],
            index=device["index"],
        )
        for device in library.query_devices()
        if device["max_input_channels"]
    ]


def find_device(name: str) -> Device:
    """The input that a person means by a name, or by a part of one."""
    listed = devices()
    found = [
        device
        for device in listed
        if folded(name) in (folded(device.name), folded(f"{device.name}, {device.host_api}"))
    ]
    found = found or [device for device in listed if folded(name) in folded(device.name)]
    if len({device.name for device in found}) != 1:
        problem = "Several microphones match" if found else "No microphone matches"
        raise AmrError(f'{problem} "{name}". `amr devices` lists their names.')
    return found[0]


def open_input(
    name: str | None, host_api: str | None, channel: int, rate: int, **options: object
) -> tuple[Any, Device]:
    """A stream of the named input, or of the default one. It is not yet started."""
    with _portaudio() as library:
        found = [
            device
            for device in _inputs(library)
            if (device.name == name if name else device.default)
            and host_api in (None, device.host_api)
        ]
        if not found:
            raise AmrError("It is not connected. Plug it in, or choose another.")
        device = found[0]
        if channel > device.channels:
            raise AmrError(f"It has no channel {channel}. Choose from 1 to {device.channels}.")
        # Asked for one channel of a stereo input, some systems give the sum of both.
        channels = max(channel, min(2, device.channels))
        shape = {"device": device.index, "channels": channels, "dtype": "float32"}
        try:
            library.check_input_settings(samplerate=rate, **shape)
        except library.PortAudioError:
            rate = device.rate  # WASAPI runs at the system's rate and no other
        stream = library.InputStream(samplerate=rate, **shape, **options)
        _streams.add(stream)
        return stream, device


def open_output() -> Any:
    """A stream to the default loudspeaker, at its own rate. It is not yet started."""
    with _portaudio() as library:
        stream = library.OutputStream(channels=1, dtype="float32")
        _streams.add(stream)
        return stream


@contextmanager
def running(stream: Any) -> Iterator[None]:
    """Start a stream, and close it afterwards."""
    try:
        stream.start()
        yield
    except _library().PortAudioError as error:
        raise AmrError(f"{error.args[0]}.") from error
    finally:
        stream.close()
        _streams.discard(stream)
