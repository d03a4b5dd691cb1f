"""The line as the window and the command line see it: what runs, and how that is changed."""

import os
import threading
from dataclasses import replace
from typing import TYPE_CHECKING

from amr_desktop.core.errors import AmrError
from amr_desktop.line.broker import Broker
from amr_desktop.line.condition import NOT_MICROPHONE, Condition
from amr_desktop.line.endpoint import Endpoint
from amr_desktop.line.plc import PlcLink
from amr_desktop.line.settings import LineSettings, load_password, save_line, save_password
from amr_desktop.station.workstation import Workstation

if TYPE_CHECKING:  # pymodbus and paho are loaded only by a station that uses them
    from amr_desktop.line.modbus import ModbusServer
    from amr_desktop.line.publisher import Publisher

PASSWORD_VARIABLE = "AMR_MQTT_PASSWORD"
COMMISSIONING = "COMMISSIONING MODE: simulated results go to the PLC and the broker. Ship no unit."
_NO_USER = "A password needs a user. Write the broker's address as mqtts://USER@HOST."


class Line:
    """Its methods wait for the disk and for threads, so the window calls them from a task."""

    def __init__(self, workstation: Workstation) -> None:
        self._workstation = workstation
        self.settings = LineSettings()
        self.condition = Condition()
        self.link: PlcLink | None = None
        self.server: ModbusServer | None = None
        self.publisher: Publisher | None = None
        self._lock = threading.RLock()
        self._closed = False
        listener = workstation.listener
        listener.submit(lambda: listener.ears.append(self.condition))

    def warnings(self) -> list[str]:
        """What keeps results from the line. Quick enough to ask with every frame."""
        server, publisher = self.server, self.publisher
        heard = self._workstation.station.status.input
        found = []
        if (server or publisher) and heard and not self.condition.lets_through(heard.origin):
            found.append(NOT_MICROPHONE.text)
        if publisher and (problem := publisher.problem):
            found.append(problem)
        return found

    def run(self, settings: LineSettings, password: str = "") -> None:
        """Start and stop whatever differs. If one service cannot start, the other still does."""
        with self._lock:
            if self._closed:
                return
            self.settings = settings
            try:
                self._run_modbus(settings)
            finally:
                self._run_mqtt(settings, password)

    def retry(self) -> None:
        with self._lock:
            self.run(self.settings)

    def save(self, settings: LineSettings, password: str = "") -> None:
        """The engineer's change. With no password, the saved one stays."""
        folder = self._workstation.folder
        if password and not (settings.url and Broker.parse(settings.url).user):
            raise AmrError(_NO_USER)
        detail = f"{settings}; new password" if password else str(settings)
        with self._workstation.access.change("line settings changed", detail):
            if password:
                save_password(folder, Broker.parse(settings.url), password)
            save_line(folder, settings)

    def commission(self, on: bool) -> None:
        """Let the demo line through, until the station closes. Anyone may end that."""
        access = self._workstation.access
        if on == self.condition.commissioning:
            return
        if on:
            with access.change("commissioning mode on", "") as db:
                last = db.execute("SELECT max(cycle) FROM attempts").fetchone()[0]
            self.condition.commissioning_after = last or 0
        else:
            self.condition.commissioning_after = None
            access.audit("commissioning mode off", "")

    def choose_product(self, number: int) -> None:
        """The engineer chooses for a PLC that leaves its product register at 0."""
        workstation = self._workstation
        workstation.access.require()
        workstation.listener.submit(
            lambda: workstation.station.choose(number, remote=True)
        ).result()
        workstation.remember_product(number)
        workstation.access.audit("product chosen for the PLC", str(number))

    def close(self) -> None:
        with self._lock:
            self.run(LineSettings())
            self._closed = True

    def _run_modbus(self, settings: LineSettings) -> None:
        endpoint = Endpoint.parse(settings.listen, settings.plcs) if settings.modbus else None
        if self.server and self.server.endpoint != endpoint:
            self.server.close()
            self.server = None
        if endpoint is None:
            if self.link:
                self.link.detach()
            self.link = None
        elif self.server is None:
            from amr_desktop.line.modbus import ModbusServer

            # The link outlives a server, so that a new address loses no result that is held.
            link = self.link or PlcLink(self._workstation, self.condition)
            self.server = ModbusServer(endpoint, link)
            if self.link is None:
                link.attach()
            self.link = link

    def _run_mqtt(self, settings: LineSettings, password: str) -> None:
        broker = self._broker(settings, password) if settings.mqtt else None
        old = self.publisher
        if old and (old.broker, old.ca_file) != (broker, settings.ca_file):
            old.close()
            self.publisher = None
        if broker and self.publisher is None:
            from amr_desktop.line.publisher import Publisher

            self.publisher = Publisher(self._workstation, self.condition, broker, settings.ca_file)

    def _broker(self, settings: LineSettings, password: str) -> Broker:
        broker = Broker.parse(settings.url)
        if not broker.user:
            if password:
                raise AmrError(_NO_USER)
            return broker
        password = password or os.environ.get(PASSWORD_VARIABLE, "")
        return replace(broker, password=password or load_password(self._workstation.folder, broker))
