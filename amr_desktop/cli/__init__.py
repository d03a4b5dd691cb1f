"""The command line. Each command is the function `command` in the module of its name."""

import gc
import io
import sys
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from amr_desktop import __version__
from amr_desktop.cli.output import Exit, complain
from amr_desktop.cli.process import tune
from amr_desktop.core.errors import AmrError

if TYPE_CHECKING:
    from typer import Typer

COMMANDS = (
    *("demo", "devices", "features", "train", "add", "classify", "inspect", "timeline"),
    *("evaluate", "experiment", "station", "history", "report"),
)


def main() -> None:
    tune()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if not sys.argv[1:]:
            _open_window()  # with nothing to parse, it need not wait for the parser to load
        application(sys.argv[1:])(prog_name="amr")
    except (AmrError, OSError) as error:
        complain(error)
        sys.exit(Exit.COULD_NOT_RUN)
    except MemoryError:
        complain("There is not enough memory for this. Use fewer or shorter recordings.")
        sys.exit(Exit.COULD_NOT_RUN)


def application(arguments: list[str]) -> "Typer":
    import typer

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True)
    def window(
        context: typer.Context,
        data: str | None = typer.Option(None, metavar="FOLDER", help="The window's data folder."),
        version: bool = typer.Option(False, "--version", help="Show the version."),
    ) -> None:
        """AMR Desktop listens to a machine, names it, and passes or fails the unit on the bench.

        With no command, it opens the window.
        """
        if version:
            print(f"AMR Desktop {__version__}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            _open_window(data)

    wanted = [name for name in arguments[:1] if name in COMMANDS]
    for name in wanted or COMMANDS:  # loading only what runs starts faster
        app.command(name)(import_module(f"{__name__}.{name}").command)
    return app


def _open_window(data: str | None = None) -> NoReturn:
    gc.disable()  # the window collects garbage itself, once it is up
    from amr_desktop.gui.app import run

    sys.exit(run(data))
