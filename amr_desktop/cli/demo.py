from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from amr_desktop.core.errors import AmrError


def command(
    folder: Annotated[Path, Argument(help="A folder with no real recordings in it.")],
    faults: Annotated[
        bool, Option("--faults", help="Good and faulty pumps, in place of five machines.")
    ] = False,
    units: Annotated[int, Option(min=1, max=10_000, help="Units in a class.")] = 20,
    seconds: Annotated[float, Option(min=0.5, max=600, help="The length of a take.")] = 3.0,
    seed: Annotated[int, Option(min=0, help="Another seed gives other units.")] = 0,
) -> None:
    """Write the demo line's synthetic recordings as a dataset."""
    from amr_desktop.audio.synth import demo_takes
    from amr_desktop.storage.dataset import sound_files
    from amr_desktop.storage.sound_file import write_sound

    if folder.is_dir() and any(not f.name.startswith("synthetic-") for f in sound_files([folder])):
        raise AmrError(f'"{folder}" holds recordings, which must not mix with synthetic ones.')
    labels = []
    for take in demo_takes(faults=faults, units=units, seconds=seconds, seed=seed):
        write_sound(folder / take.name, (take.samples * 2**23).round() / 2**23, take.rate)
        labels.append(take.label)
    print(f'Wrote {len(labels)} synthetic takes to "{folder}": {", ".join(dict.fromkeys(labels))}.')
