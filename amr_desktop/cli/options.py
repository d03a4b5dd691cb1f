"""Arguments and options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from amr_desktop.core.errors import AmrError
from amr_desktop.core.settings import Scale

ModelPath = Annotated[Path, Argument(metavar="MODEL", help="A model file.")]
DatasetPath = Annotated[Path, Argument(metavar="DATASET", help="A folder of class folders.")]
Paths = Annotated[list[Path], Argument(metavar="PATH...", help="Sound files, or folders of them.")]
Output = Annotated[Path, Option("-o", "--output", help="Where to write the result.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Channel = Annotated[
    int | None, Option(min=1, help="The channel to use, from 1. Default: the first.")
]
Data = Annotated[Path | None, Option(metavar="FOLDER", help="The station's data folder.")]

ScaleOption = Annotated[Scale | None, Option(case_sensitive=False, help="The filters' spacing.")]
Filters = Annotated[int | None, Option(help="The number of filters, M.")]
Coefficients = Annotated[int | None, Option(help="Coefficients to keep; at most M - 1 are.")]
FrameMs = Annotated[float | None, Option(help="The length of a frame, in ms.")]
Overlap = Annotated[float | None, Option(help="The overlap of frames, in percent.")]
LowHz = Annotated[float | None, Option(help="The bottom of the band.")]
HighHz = Annotated[float | None, Option(help="The top of the band.")]

Settings = TypeVar("Settings", bound=Any)


def override(settings: Settings, **given: object) -> Settings:
    """The settings, with the options that the user gave in place of their defaults."""
    changed: Settings = replace(settings, **{k: v for k, v in given.items() if v is not None})
    return changed


def keep_inputs(output: Path, *inputs: Path, model: bool = False) -> None:
    """Refuse an output that would overwrite an input, a recording, or what a station keeps.

    Only a `model` may take the place of a model.
    """
    from amr_desktop.storage.sound_file import SUFFIXES

    if not output.is_file():
        return
    with output.open("rb") as file:
        start = file.read(200)
    if (
        output.suffix.lower() in SUFFIXES
        or any(path.exists() and output.samefile(path) for path in inputs)
        or start.startswith((b"SQLite format", b"PK\3\4"))
        or (b'"amr-' in start and not (model and b'"amr-model"' in start))
    ):
        raise AmrError(f'Writing "{output}" would destroy it. Choose another name after -o.')
