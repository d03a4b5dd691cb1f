"""Reading one channel of a sound file, and writing one without loss."""

import io
import math
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import SoundError
from amr_desktop.core.sound import DEAD_INPUT, require_first_channel, swing, whole_rate
from amr_desktop.storage.files import text_of, write_bytes
from amr_desktop.storage.unfinished_wav import OpenEnded, stale_length_at

_AAC_SUFFIXES = {".aac", ".m4a", ".mp4"}
SUFFIXES = _AAC_SUFFIXES | {
    *(".aif", ".aifc", ".aiff", ".au", ".bwf", ".caf", ".flac", ".mp3", ".oga", ".ogg", ".opus"),
    *(".rf64", ".w64", ".wav", ".wave"),
}
MAX_SAMPLES = 2**29  # held in memory at once: 2 GB, or three hours at 48 kHz
_BLOCK = 2**18  # samples of all channels together
_MAX_FLAC_RATE = 655_350


@dataclass(frozen=True, slots=True, eq=False)
class Sound:
    samples: Samples
    rate: int


@dataclass(frozen=True, slots=True, eq=False)
class SoundStream:
    blocks: Iterator[Samples]
    rate: int
    seconds: float  # as the header has it: good for a progress bar, and no more


@contextmanager
def open_sound(
    path: Path, channel: int | None = None, *, seconds: float = math.inf
) -> Iterator[SoundStream]:
    """Stream one channel, counted from 1. Any `SoundError` raised inside gets the file's name.

    With no channel given it is the first, unless the sound is plainly on another: that is an error.
    The stream ends with the block that reaches `seconds`.
    """
    try:
        with ExitStack() as stack:
            decode = _decode_aac if path.suffix.lower() in _AAC_SUFFIXES else _decode
            blocks, rate, channels, length_s = decode(path, stack)
            if channel is not None and not 1 <= channel <= channels:
                raise SoundError(f"has no channel {channel}. Choose from 1 to {channels}.")
            blocks = _up_to(seconds * rate, blocks)
            watched = _watch_channels(blocks) if channel is None and channels > 1 else blocks
            picked = (np.ascontiguousarray(block[:, (channel or 1) - 1]) for block in watched)
            yield SoundStream(picked, whole_rate(rate), length_s)
    except SoundError as error:
        raise error.named(text_of(path.name)) from error


def read_sound(path: Path, channel: int | None = None, *, seconds: float = math.inf) -> Sound:
    """A whole channel, or at least its first `seconds`."""
    with open_sound(path, channel, seconds=seconds) as stream:
        blocks: list[Samples] = [np.empty(0, np.float32)]
        count = 0
        for block in stream.blocks:
            blocks.append(block)
            count += len(block)
            if count > MAX_SAMPLES:
                limit_min = MAX_SAMPLES / stream.rate / 60
                raise SoundError(f"is longer than {limit_min:.0f} minutes. Cut it into takes.")
        return Sound(np.concatenate(blocks), stream.rate)


def write_sound(stem: Path, samples: Samples, rate: int) -> Path:
    """Write FLAC where 24 bits hold every sample exactly, and else float WAV. Returns the path."""
    with np.errstate(invalid="ignore", over="ignore"):
        steps = samples * 2.0**23
        exact = ((steps == np.rint(steps)) & (samples >= -1) & (samples < 1)).all()
    content = io.BytesIO()
    if exact and len(samples) and rate <= _MAX_FLAC_RATE:
        suffix = ".flac"
        soundfile.write(content, steps.astype(np.int32) << 8, rate, "PCM_24", format="FLAC")
    else:
        suffix = ".wav"
        soundfile.write(content, samples, rate, "FLOAT", format="WAV")
    path = stem.with_name(stem.name + suffix)
    write_bytes(path, content.getvalue())
    return path


_Decoded = tuple[
    Iterator[Floats], int, int, float
]  # blocks of frames x channels, rate, channels, s


@contextmanager
def _reading(*errors: type[Exception]) -> Iterator[None]:
    errors += (OSError,)
    try:
        yield
    except errors as error:
        cause = getattr(error, "error_string", None) or getattr(error, "strerror", None) or error
        raise SoundError(f"could not be read as sound: {str(cause).rstrip('.')}.") from error


def _decode(path: Path, stack: ExitStack) -> _Decoded:
    with _reading(soundfile.SoundFileError, TypeError):  # TypeError: a ".raw" file has no header
        length_at = stale_length_at(path)
        name = str(path) if sys.platform == "win32" else os.fsencode(path)
        source = name if length_at is None else stack.enter_context(OpenEnded(path, length_at))
        file = stack.enter_context(soundfile.SoundFile(source))

    def blocks() -> Iterator[Floats]:
        # NumPy makes the same floats of 16 bits as libsndfile does, four times as fast.
        kind = "int16" if file.subtype == "PCM_16" else "float32"
        with _reading(soundfile.SoundFileError):
            while len(block := file.read(_BLOCK // file.channels, kind, always_2d=True)):
                yield block * np.float32(2**-15) if kind == "int16" else block

    return blocks(), file.samplerate, file.channels, file.frames / file.samplerate


def _decode_aac(path: Path, stack: ExitStack) -> _Decoded:
    try:
        import av
    except ImportError:
        raise SoundError(
            'is M4A, which needs the "m4a" extra (the package "av"). '
            "Install that, or save the recording as WAV or FLAC."
        ) from None
    errors = (av.FFmpegError, IndexError, ValueError, AttributeError)
    with _reading(*errors):
        # The container is named, since FFmpeg would otherwise follow a playlist in disguise.
        kind = "aac" if path.suffix.lower() == ".aac" else "mp4"
        file = stack.enter_context(av.open(stack.enter_context(path.open("rb")), "r", kind))
        track = file.streams.audio[0]
        rate, layout = track.codec_context.rate, track.codec_context.layout

    def blocks() -> Iterator[Floats]:
        as_floats = av.AudioResampler("fltp", layout, rate)
        with _reading(*errors):
            for frame in file.decode(track):
                yield from (
                    floats.to_ndarray().T.astype(np.float32) for floats in as_floats.resample(frame)
                )

    return blocks(), rate, layout.nb_channels, (file.duration or 0) / av.time_base


def _up_to(count: float, blocks: Iterator[Floats]) -> Iterator[Floats]:
    for block in blocks:
        yield block
        if (count := count - len(block)) <= 0:
            return


def _watch_channels(blocks: Iterator[Floats]) -> Iterator[Floats]:
    """Pass the blocks on, and complain at the end if only other channels held any sound."""
    swings = np.zeros(1)
    for block in blocks:
        if swings[0] <= DEAD_INPUT:
            swings = np.maximum(swings, swing(block.T.copy()))
        yield block
    require_first_channel(swings)
