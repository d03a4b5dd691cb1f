"""The line's part of `amr station`. Its options hold for one run, and are never saved."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from amr_desktop.audio.source import Block, Trouble
from amr_desktop.cli.console import unlock
from amr_desktop.cli.output import complain
from amr_desktop.core.errors import AmrError
from amr_desktop.line.broker import Broker
from amr_desktop.line.endpoint import listed
from amr_desktop.line.services import COMMISSIONING, Line
from amr_desktop.line.settings import LineSettings, load_line
from amr_desktop.station.workstation import Workstation


def settings_for(
    workstation: Workstation,
    modbus: str | None,
    plcs: list[str] | None,
    mqtt: str | None,
    ca_file: Path | None,
) -> tuple[LineSettings, str]:
    """The saved settings with the options in their place, and the password if the URL has one."""
    changes: dict[str, Any] = {}
    password = ""
    if modbus is not None:
        changes |= {"modbus": modbus.lower() != "off", "listen": modbus}
    if plcs:
        changes["plcs"] = listed(" ".join(plcs))
    if mqtt is not None and mqtt.lower() == "off":
        changes["mqtt"] = False
    elif mqtt is not None:
        broker = Broker.parse(mqtt)
        changes |= {"mqtt": True, "url": broker.url} | ({} if broker.tls else {"ca_file": ""})
        password = broker.password
    if ca_file is not None:
        changes["ca_file"] = str(ca_file)
    settings = replace(load_line(workstation.folder), **changes)
    if (plcs and not settings.modbus) or (ca_file and not settings.mqtt):
        raise AmrError("--plc needs --modbus, and --mqtt-ca needs --mqtt.")
    return settings, password


@contextmanager
def joined(
    workstation: Workstation, settings: LineSettings, password: str, commissioning: bool
) -> Iterator[None]:
    access = workstation.access
    with closing(Line(workstation)) as line:
        if commissioning:
            unlock(workstation, "Commissioning mode")
            line.commission(True)
            access.lock()
            complain(COMMISSIONING)
        line.run(settings, password)
        if settings != load_line(workstation.folder):
            access.audit("line set for one run", str(settings))
        if settings.modbus or settings.mqtt:
            complain(f"{settings}.")
            workstation.listener.ears.append(_Warner(line))
        yield


class _Warner:
    """An ear that says each of the line's warnings once, as it arises."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._said: list[str] = []

    def hear(self, block: Block) -> None:
        self._warn()

    def miss(self, trouble: Trouble) -> None:
        self._warn()

    def _warn(self) -> None:
        warnings, server = self._line.warnings(), self._line.server
        if server and server.turned_away:
            warnings.append(f"{server.turned_away} was turned away. If it is the PLC, use --plc.")
        for warning in warnings:
            if warning not in self._said:
                complain(warning)
        self._said = warnings
