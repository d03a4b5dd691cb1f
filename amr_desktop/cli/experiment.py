from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from amr_desktop.cli import options
from amr_desktop.cli.evaluate import Snrs, load_noise
from amr_desktop.cli.output import Exit, complain, progress_bar
from amr_desktop.core.errors import AmrError


def command(
    train: Annotated[Path, Argument(help="A dataset recorded in quiet.")],
    test: Annotated[Path, Argument(help="Other recordings of the same classes.")],
    noise: Annotated[Path, Option(metavar="FILE", help="Noise to add to the test takes.")],
    output: options.Output,
    background: Annotated[
        Path | None, Option(metavar="FILE", help="Another stretch of the hall, for the default.")
    ] = None,
    snrs_db: Snrs = None,
    channel: options.Channel = None,
) -> None:
    """Run the paper's experiment, and write its tables and a report to a folder."""
    from amr_desktop.core.recognition.experiment import run_experiment
    from amr_desktop.core.recognition.noise import PAPER_SNRS_DB
    from amr_desktop.reports.experiment import write_report
    from amr_desktop.reports.experiment_tables import write_tables
    from amr_desktop.storage.dataset import load_background, load_dataset

    if output.exists() and not output.is_dir():
        raise AmrError(f'"{output}" is a file. Name a folder after -o.')
    hall = load_noise(noise, channel)
    fitted, tested = load_dataset(train, channel), load_dataset(test, channel)
    takes = fitted.takes + (load_background(background, channel) if background else [])
    with progress_bar("Experimenting") as progress:
        result = run_experiment(takes, tested.takes, hall, snrs_db or PAPER_SNRS_DB, progress)
    for sentence in (*fitted.unread, *tested.unread, *result.notes):
        complain(sentence)
    write_tables(result, output)
    write_report(result, output / "report.html")
    print(f'Wrote the tables and "{output / "report.html"}".')
    raise typer.Exit(Exit.INVALID if fitted.unread or tested.unread else Exit.DONE)
