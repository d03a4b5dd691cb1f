from pathlib import Path
from typing import Annotated

from typer import Argument

from amr_desktop.cli import options
from amr_desktop.core.settings import FccSettings

_PAPER = FccSettings()


def command(
    file: Annotated[Path, Argument(help="A sound file.")],
    output: options.Output,
    scale: options.ScaleOption = _PAPER.scale,
    filters: options.Filters = _PAPER.filters,
    coefficients: options.Coefficients = _PAPER.coefficients,
    frame_ms: options.FrameMs = _PAPER.frame_ms,
    overlap: options.Overlap = _PAPER.overlap_percent,
    low_hz: options.LowHz = _PAPER.low_hz,
    high_hz: options.HighHz = _PAPER.high_hz,
    channel: options.Channel = None,
) -> None:
    """Write a file's frequency cepstral coefficients as CSV, a row for each frame."""
    import numpy as np

    from amr_desktop.core.errors import SoundError
    from amr_desktop.core.fcc import Extractor, too_short
    from amr_desktop.core.sound import not_finite
    from amr_desktop.storage.files import atomic
    from amr_desktop.storage.sound_file import open_sound

    settings = options.override(
        _PAPER,
        scale=scale,
        filters=filters,
        coefficients=coefficients,
        frame_ms=frame_ms,
        overlap_percent=overlap,
        low_hz=low_hz,
        high_hz=high_hz,
    )
    options.keep_inputs(output, file)
    row = ",".join(["%.6f"] * (1 + settings.width)) + "\n"
    with atomic(output) as csv, open_sound(file, channel) as stream:
        csv.write(
            ",".join(["time_s", *(f"c{n + 1}" for n in range(settings.width))]).encode() + b"\n"
        )
        extractor = Extractor(settings, stream.rate)
        samples = frames = 0
        silent = True
        for block in stream.blocks:
            if not np.isfinite(block).all():
                raise not_finite()
            values = extractor.push(block)
            starts_s = (frames + np.arange(len(values))) * extractor.framer.hop / stream.rate
            numbers = np.column_stack((starts_s, values)).ravel().tolist()
            csv.write((row * len(values) % tuple(numbers)).encode())
            samples, frames = samples + len(block), frames + len(values)
            silent = silent and not np.ptp(block)
        if not frames:
            raise too_short(samples / stream.rate, settings)
        if silent:
            raise SoundError(
                "is silent. Check the microphone and the channel, and record it again."
            )
