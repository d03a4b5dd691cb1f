"""The line's settings, and apart from them the broker's password."""

import stat
from dataclasses import dataclass, field
from pathlib import Path

from amr_desktop.core.errors import AmrError
from amr_desktop.line.broker import Broker
from amr_desktop.line.endpoint import Endpoint
from amr_desktop.storage import document
from amr_desktop.storage.files import atomic
from amr_desktop.storage.folder import DataFolder

VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class LineSettings:
    """Commissioning mode is not among these, so that it cannot survive a restart."""

    modbus: bool = False
    listen: str = "127.0.0.1:5020"
    plcs: tuple[str, ...] = ()
    mqtt: bool = False
    url: str = ""
    ca_file: str = ""  # empty: the system's authorities

    def __post_init__(self) -> None:
        if self.modbus:
            Endpoint.parse(self.listen, self.plcs)
        if (self.mqtt or self.url) and Broker.parse(self.url).password:
            raise AmrError("The broker's password may not be kept in its address. Take it out.")
        if self.mqtt and self.ca_file and not Broker.parse(self.url).tls:
            raise AmrError("A certificate is only used with TLS. Begin the address with mqtts://.")

    def __str__(self) -> str:
        plcs = ", ".join(self.plcs) or "this computer"
        modbus = f"on {self.listen} for {plcs}" if self.modbus else "off"
        trusting = f", trusting {self.ca_file}" if self.ca_file else ""
        return f"Modbus {modbus}; MQTT {f'to {self.url}{trusting}' if self.mqtt else 'off'}"


@dataclass(frozen=True, slots=True)
class _Secrets:
    account: str = ""  # the password is never offered to any other broker or user
    password: str = field(default="", repr=False)


def load_line(folder: DataFolder) -> LineSettings:
    return document.load(_path(folder), "line", VERSION, LineSettings)


def save_line(folder: DataFolder, settings: LineSettings) -> None:
    document.save(_path(folder), "line", VERSION, settings)


def load_password(folder: DataFolder, broker: Broker) -> str:
    secrets = document.load(folder.secrets, "secrets", VERSION, _Secrets)
    return secrets.password if secrets.account == broker.account else ""


def save_password(folder: DataFolder, broker: Broker, password: str) -> None:
    with atomic(folder.secrets) as file:
        shared = folder.path.stat().st_mode & stat.S_IWGRP  # by the logins that run the station
        Path(file.name).chmod(0o660 if shared else 0o600)
        file.write(document.encode("secrets", VERSION, _Secrets(broker.account, password)))


def _path(folder: DataFolder) -> Path:
    return folder.path / "line.json"
