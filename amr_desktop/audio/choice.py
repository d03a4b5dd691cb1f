"""Opening the source that the settings name."""

from pathlib import Path

from amr_desktop.audio.demo_line import DemoLine
from amr_desktop.audio.file_source import FileSource
from amr_desktop.audio.microphone import Microphone
from amr_desktop.audio.source import Source
from amr_desktop.core.origin import Origin
from amr_desktop.storage.settings import SourceChoice


def open_source(choice: SourceChoice) -> Source:
    match choice.origin:
        case Origin.MICROPHONE:
            return Microphone(choice.name, choice.host_api, choice.channel or 1)
        case Origin.FILE:
            return FileSource(Path(choice.name or ""), choice.channel)
        case Origin.DEMO:
            return DemoLine()
