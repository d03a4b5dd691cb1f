"""Sends the history to the broker, on a thread that no test ever waits for."""

import logging
import secrets
import threading
import time
from contextlib import closing, suppress
from itertools import islice

from amr_desktop.core.errors import AmrError
from amr_desktop.line.broker import Broker
from amr_desktop.line.condition import Condition
from amr_desktop.line.connection import Connection, tls_context
from amr_desktop.line.messages import Message, Sender, station_id
from amr_desktop.line.outbox import Outbox
from amr_desktop.station.workstation import Workstation

_BATCH = 10  # no more than any common broker takes unacknowledged
_BREATH_S = 0.01  # between batches, so that a long backlog leaves the interpreter to the audio
_LOOK_S = 1.0
_STATUS_S = 10.0  # repeated, since the will of a run that lost power may arrive after this one's
_RETRY_S, _LONGEST_RETRY_S = 0.25, 5.0
_CLOSING_S = 3.0

log = logging.getLogger(__name__)


class Publisher:
    """It sends from when it is made until it is closed. Any thread may read its attributes."""

    def __init__(
        self, workstation: Workstation, condition: Condition, broker: Broker, ca_file: str = ""
    ) -> None:
        self._workstation, self._condition = workstation, condition
        self.broker, self.ca_file = broker, ca_file
        self._tls = tls_context(ca_file) if broker.tls else None
        self.outbox = Outbox(workstation.history, broker, condition)
        self.connected = False
        self.problem: str | None = None
        self._station_id = station_id(workstation.folder)
        # Random, since two clients of one id would throw each other off the broker.
        self._client_id = f"amr{self._station_id}{secrets.token_hex(6)}"
        self._told: Message | None = None
        self._tell_at = self._save_at = 0.0
        self._retry_s = _RETRY_S
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)
        self._thread.start()

    @property
    def sender(self) -> Sender:
        return Sender(self.broker.prefix, self._workstation.settings.station, self._station_id)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(
            _CLOSING_S
        )  # what a slow broker has not taken by then, the next run sends

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._serve(self.sender)
            except Exception as error:  # whatever it was, the results are still owed
                problem = f"{error} Results are kept, and sent when that is cured."
                if problem != self.problem:
                    log.warning("%s", problem, exc_info=not isinstance(error, AmrError))
                self.connected, self.problem = False, problem
                self._closing.wait(self._retry_s)
                self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S)
            self.connected = False
            self.outbox.save()

    def _serve(self, sender: Sender) -> None:
        """Until the connection fails, the station is renamed, or it closes."""
        will = sender.offline()
        with closing(Connection(self.broker, self._tls, self._client_id, will)) as connection:
            connection.open()
            self._told, seen, look_at = None, None, 0.0
            while sender == self.sender:
                last = self._closing.is_set()
                self._tell_status(connection, sender)
                result = self._workstation.station.status.result
                if last or result is not seen or time.monotonic() >= look_at:
                    seen, look_at = result, time.monotonic() + _LOOK_S
                    self._send_unsent(connection, sender)
                if last:
                    break
                connection.turn()
            with suppress(AmrError):  # then the will says the same
                connection.send([will], retain=True)
                connection.part()

    def _send_unsent(self, connection: Connection, sender: Sender) -> None:
        unsent = self.outbox.unsent(sender)
        while batch := list(islice(unsent, _BATCH)):
            connection.send([message for message, _ in batch])
            self.outbox.sent = batch[-1][1]
            self._note_progress()
            if self._closing.wait(_BREATH_S):
                return
            self._tell_status(connection, sender)
        self._note_progress()

    def _note_progress(self) -> None:
        if self.problem:
            log.info("The broker %s takes results again", self.broker.place)
        self.connected, self.problem, self._retry_s = True, None, _RETRY_S
        if time.monotonic() >= self._save_at:  # seldom, as it shares the disk with the tests
            self.outbox.save()
            self._save_at = time.monotonic() + _LOOK_S

    def _tell_status(self, connection: Connection, sender: Sender) -> None:
        status = sender.online(self._workstation.station.status, self._condition)
        if status != self._told or time.monotonic() >= self._tell_at:
            connection.send([status], retain=True)
            self._told, self._tell_at = status, time.monotonic() + _STATUS_S
