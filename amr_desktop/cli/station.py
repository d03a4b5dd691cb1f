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
    modbus: Annotated[
        str | None,
        Option(metavar="HOST:PORT", help='Serve a PLC here, or "off". Default: the window\'s.'),
    ] = None,
    plc: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="Answer only this PLC. Needed beyond loopback; repeatable."),
    ] = None,
    mqtt: Annotated[
        str | None,
        Option(
            metavar="URL",
            help='Send results to mqtt[s]://[USER@]HOST[:PORT][/TOPIC], or "off". Default: the '
            "window's. Put the password in AMR_MQTT_PASSWORD.",
        ),
    ] = None,
    mqtt_ca: Annotated[
        Path | None, Option(metavar="FILE", help="The authority that signed the broker's key.")
    ] = None,
    commissioning: Annotated[
        bool, Option("--commissioning", help="Let --demo's results reach the PLC and the broker.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Run the station without a window, until Ctrl+C.

    Each line of standard input is a serial number, and starts that unit's test, unless a PLC is in
    control.
    """
    from amr_desktop.cli import console, line
    from amr_desktop.station.workstation import Workstation
    from amr_desktop.storage.access import login_name
    from amr_desktop.storage.folder import DataFolder

    with Workstation.open(DataFolder.find(data), listen=False) as workstation:
        settings, password = line.settings_for(workstation, modbus, plc, mqtt, mqtt_ca)
        console.choose_product(workstation, model, product, demo)
        workstation.listener.source = console.open_source(workstation, device, channel, demo)
        workstation.station.sign_in(operator or login_name())
        with line.joined(workstation, settings, password, commissioning):
            console.serve(workstation, json)
