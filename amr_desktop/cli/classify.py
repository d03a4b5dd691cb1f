from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from amr_desktop.cli import options
from amr_desktop.cli.output import Exit, complain, print_json
from amr_desktop.core.errors import AmrError

if TYPE_CHECKING:
    from amr_desktop.core.recognition.recogniser import Classification, Recogniser


def command(
    model: options.ModelPath,
    paths: options.Paths,
    as_json: options.Json = False,
    channel: options.Channel = None,
) -> None:
    """Name the machine in each recording."""
    from amr_desktop.cli.batch import each_file
    from amr_desktop.storage.files import text_of
    from amr_desktop.storage.model_file import load_model

    recogniser = load_model(model).recogniser

    status = Exit.DONE
    for path, result in each_file(paths, partial(_classify, recogniser, channel)):
        file = text_of(str(path))
        if isinstance(result, AmrError):
            complain(result)
            status = Exit.INVALID
        elif as_json:
            print_json(
                file=file,
                label=result.label,
                probabilities=result.probabilities,
                familiarity=round(result.familiarity, 3),
            )
        elif result.label is None:
            print(f"{file}: unknown", flush=True)
        else:
            print(f"{file}: {result.label} ({result.confidence:.0%})", flush=True)
    raise typer.Exit(status)


def _classify(recogniser: "Recogniser", channel: int | None, path: Path) -> "Classification":
    from amr_desktop.storage.sound_file import open_sound

    with open_sound(path, channel) as stream:
        return recogniser.classify_stream(stream.blocks, stream.rate)
