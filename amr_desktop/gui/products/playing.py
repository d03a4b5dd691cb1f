"""Playing a file, which is read off the window's thread."""

from pathlib import Path

from amr_desktop.gui.context import Context
from amr_desktop.storage.sound_file import read_sound


def play_file(context: Context, path: Path) -> None:
    context.tasks.run(
        lambda: read_sound(path),
        lambda sound: context.play(sound.samples, sound.rate),
        key=play_file,
    )
