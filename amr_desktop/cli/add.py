from typing import Annotated

import typer

from amr_desktop.cli import options
from amr_desktop.cli.output import Exit, complain
from amr_desktop.core.errors import AmrError, SoundError


def command(
    model: options.ModelPath,
    paths: options.Paths,
    label: Annotated[
        str, typer.Option(metavar="CLASS", help="A new class, or one of the model's.")
    ],
    output: options.Output,
    channel: options.Channel = None,
) -> None:
    """Add a class, or takes of one, to a model. The other classes' recordings are not needed."""
    from amr_desktop.core.recognition.addition import add_takes
    from amr_desktop.storage.dataset import Entry, sound_files
    from amr_desktop.storage.files import text_of
    from amr_desktop.storage.model_file import load_model, save_model

    options.keep_inputs(output, model, *paths, model=True)
    label = label.strip()
    if not (label and label.isprintable()):
        raise AmrError("The class needs a name of printable characters after --label.")
    old, takes, status = load_model(model), [], Exit.DONE
    for file in sound_files(paths):
        name = text_of(file.name)
        try:
            takes.append(Entry(file, f"{label}/{name}", label, name).load(channel))
        except SoundError as error:
            complain(f"{error} It was left out.")
            status = Exit.INVALID
    if not takes:
        raise AmrError("There is no recording to add.")
    new, notes = add_takes(old, takes)
    save_model(new, output)
    print(f'Wrote "{output}", with the classes: {", ".join(new.recogniser.labels)}.')
    print(*notes, sep="\n")
    raise typer.Exit(status)
