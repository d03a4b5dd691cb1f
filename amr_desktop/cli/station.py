from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from amr_desktop.cli import options
from amr_desktop.cli.history import ProductNumber


def command(
    model: Annotated[
        Path | None, Argument(help="Release this model as a product first, and choose it.")
    ] = None,
    data: options.Data = None,
    product: ProductNumber = None,
    device: Annotated[
        str | None, Option(metavar="NAME", help="Default: the window's, or else the system's.")
    ] = None,
    channel: options.Channel = None,
    demo: Annotated[bool, Option("--demo", help="Listen to the simulated demo line.")] = False,
    operator: Annotated[str | None, Option(help="A name or badge. Default: the login.")] = None,
    json: options.Json = False,
) -> None:
    """Run the station without a window, until Ctrl+C.

    Each line of standard input is a serial number, and starts that unit's test.
    """
    from amr_desktop.cli import console
    from amr_desktop.station.workstation import Workstation
    from amr_desktop.storage.access import login_name
    from amr_desktop.storage.folder import DataFolder

    with Workstation.open(DataFolder.find(data), listen=False) as workstation:
        console.choose_product(workstation, model, product, demo)
        workstation.listener.source = console.open_source(workstation, device, channel, demo)
        workstation.station.sign_in(operator or login_name())
        console.serve(workstation, json)
