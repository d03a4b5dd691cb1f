"""The station's settings."""

import platform
from dataclasses import dataclass, field
from pathlib import Path

from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.core.settings import require_range
from amr_desktop.core.sound import MAX_CHANNELS
from amr_desktop.storage import document

VERSION = 1


@dataclass(frozen=True, slots=True)
class SourceChoice:
    origin: Origin = Origin.DEMO
    name: str | None = None  # of a microphone (None: the system's default), or a file's path
    host_api: str | None = None
    channel: int | None = None  # from 1; None is the first

    def __post_init__(self) -> None:
        if self.channel is not None:
            require_range("The channel", self.channel, 1, MAX_CHANNELS)
        if self.origin == Origin.FILE and not self.name:
            raise AmrError("A file source needs the file's path.")


@dataclass(frozen=True, slots=True)
class Settings:
    station: str = field(default_factory=lambda: platform.node() or "station")
    source: SourceChoice = SourceChoice()
    product: int | None = None  # the number of the one that was last chosen
    keep_audio_days: float | None = None  # None: for ever
    keep_audio_gb: float | None = None

    def __post_init__(self) -> None:
        require_range("The length of the station's name", len(self.station.strip()), 1, 255)
        if self.keep_audio_days is not None:
            require_range("The days to keep audio", self.keep_audio_days, 1, 36_500)
        if self.keep_audio_gb is not None:
            require_range("The gigabytes of audio to keep", self.keep_audio_gb, 0.001, 1e6)


def load_settings(path: Path) -> Settings:
    return document.load(path, "settings", VERSION, Settings)


def save_settings(settings: Settings, path: Path) -> None:
    document.save(path, "settings", VERSION, settings)
