"""The station at a terminal: serials come from standard input, and results go to its output."""

import getpass
import os
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path

from amr_desktop.audio.demo_line import DemoLine, Scene
from amr_desktop.audio.microphone import Microphone
from amr_desktop.audio.portaudio import find_device
from amr_desktop.audio.source import Block, Source, Trouble, TroubleCode
from amr_desktop.audio.synth import PUMP
from amr_desktop.cli.history import show
from amr_desktop.cli.output import complain
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.station.cycle import Station
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.access import login_name
from amr_desktop.storage.files import text_of
from amr_desktop.storage.model_file import read_model
from amr_desktop.storage.product import DEMO_NUMBER, Product


def choose_product(
    workstation: Workstation, model: Path | None, number: int | None, demo: bool
) -> None:
    if model is not None:
        number = _release(workstation, model, number)
    elif number is None and demo:
        number = DEMO_NUMBER
    elif number is None:
        numbers = [product.number for product in workstation.products.all() if not product.retired]
        if not numbers:
            raise AmrError(
                "No product is released here. Give a MODEL, or release one in the window."
            )
        if workstation.settings.product not in numbers and len(numbers) > 1:
            return  # the PLC may choose one
        number = workstation.settings.product if len(numbers) > 1 else numbers[0]
    assert number is not None
    workstation.station.choose(number)
    if not demo:
        workstation.remember_product(number)


def _release(workstation: Workstation, path: Path, number: int | None) -> int:
    """Make the model a version of the product with this number, or with the file's name."""
    model, model_hash = read_model(path)
    model.require_inspector()
    products, name = workstation.products, text_of(path.stem)
    known = next(
        (p for p in products.all() if (p.name == name if number is None else p.number == number)),
        None,
    )
    if known and products.releases(known.number)[0].model == model_hash:
        return known.number
    unlock(workstation, "Releasing a model")
    reason = f'Released from "{text_of(path.name)}" on the command line'
    if known:
        products.release(known.number, model, reason)
    else:
        known = Product(number=products.next_number() if number is None else number, name=name)
        products.create(known, model, reason)
    workstation.access.lock()
    return known.number


def unlock(workstation: Workstation, what: str) -> None:
    """Get the engineer's PIN, if one is set."""
    if not workstation.access.locked:
        return
    pin = os.environ.get("AMR_PIN")
    if not pin and (sys.stdin is None or not sys.stdin.isatty()):
        raise AmrError(f"{what} needs the engineer's PIN. Put it in AMR_PIN.")
    workstation.access.unlock(pin or getpass.getpass("The engineer's PIN: "), login_name())


def open_source(
    workstation: Workstation, device: str | None, channel: int | None, demo: bool
) -> Source:
    if demo:
        return DemoLine(Scene(PUMP))
    if device is not None:
        found = find_device(device)
        if (channel or 1) > found.channels:
            raise AmrError(f'"{found.name}" has no channel {channel}.')
        return Microphone(found.name, found.host_api, channel or 1)
    if workstation.notices:
        raise AmrError(f"{workstation.notices[0]} Name the microphone with --device.")
    chosen = workstation.settings.source
    if chosen.origin == Origin.MICROPHONE:
        return Microphone(chosen.name, chosen.host_api, channel or chosen.channel or 1)
    return Microphone(channel=channel or 1)


def serve(workstation: Workstation, json: bool) -> None:
    listener, station = workstation.listener, workstation.station
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: listener.stop())
    station.on_result.append(partial(show, json=json))
    listener.ears.append(_Narrator(station))
    if sys.stdin is not None:
        threading.Thread(target=_read_serials, args=(workstation,), daemon=True).start()
    listener.run()


def _read_serials(workstation: Workstation) -> None:
    station = workstation.station
    # Unbuffered, since Python cannot exit while a thread waits inside a buffered reader.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            serial = line.decode("utf-8-sig", "replace").strip()
            while station.status.input is None and workstation.listener.source:
                time.sleep(0.01)  # the source is still opening
            try:
                workstation.listener.submit(partial(station.start, serial or None)).result()
            except AmrError as error:  # never queued: by then another unit may be on the bench
                complain(f'"{serial}" was not tested. {error}')


class _Narrator:
    """An ear that says on standard error when the station's state changes."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._said: set[str] = set()

    def hear(self, block: Block) -> None:
        self._narrate()

    def miss(self, trouble: Trouble) -> None:
        if trouble.code != TroubleCode.OPENING:
            self._narrate()

    def _narrate(self) -> None:
        status = self._station.status
        lines = [
            line for line in (status.stop.text if status.stop else None, status.warning) if line
        ]
        if status.stop is None and status.released and status.input:
            product, heard = status.released.product, status.input
            provisional = " (provisional)" if status.released.model.provisional else ""
            lines.append(
                f'Ready to test product {product.number}, "{product.name}"{provisional}, '
                f'on "{heard.name}", channel {heard.channel}.'
            )
        for line in lines:
            if line not in self._said:
                complain(line)
        self._said = set(lines)
