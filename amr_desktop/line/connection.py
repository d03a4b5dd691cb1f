"""One connection to the broker, driven by the caller's thread. Any failure is an `AmrError`."""

import ssl
import time
from collections.abc import Callable, Sequence

from paho.mqtt.client import Client, MQTTv5, MQTTv311
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from amr_desktop.core.errors import AmrError
from amr_desktop.line.broker import Broker
from amr_desktop.line.messages import Message

_KEEPALIVE_S = 15
_ANSWER_S = 20.0
_TURN_S = 0.1


def tls_context(ca_file: str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file or None)
    except (OSError, ValueError) as error:
        raise AmrError(
            f'"{ca_file}" could not be read as a certificate in PEM form. Choose the certificate '
            "of the authority that signed the broker's."
        ) from error


class Connection:
    def __init__(
        self, broker: Broker, tls: ssl.SSLContext | None, client_id: str, will: Message
    ) -> None:
        self._broker = broker
        self._welcome: ReasonCode | None = None
        self._answers: dict[int, ReasonCode] = {}
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            client_id,
            protocol=MQTTv311 if broker.old_protocol else MQTTv5,
            reconnect_on_failure=False,
        )
        client.on_connect = lambda _c, _u, _f, reason, _p: setattr(self, "_welcome", reason)
        client.on_publish = lambda _c, _u, mid, reason, _p: self._answers.update({mid: reason})
        client.will_set(will.topic, will.payload, qos=1, retain=True)
        if broker.user:
            client.username_pw_set(broker.user, broker.password or None)
        if tls:
            client.tls_set_context(tls)

    def open(self) -> None:
        try:
            self._client.connect(self._broker.host, self._broker.port, _KEEPALIVE_S)
        except ssl.SSLCertVerificationError as error:
            why = error.verify_message.rstrip(".")
            raise self._error(f"is not trusted ({why}). Check its certificate.") from error
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or str(error)
            raise self._error(f"cannot be reached ({why}).") from error
        self._until(self._client.is_connected)

    def send(self, messages: Sequence[Message], *, retain: bool = False) -> None:
        """Returns once the broker has accepted them all."""
        self._answers.clear()
        ids = [self._client.publish(m.topic, m.payload, 1, retain).mid for m in messages]
        self._until(lambda: all(each in self._answers for each in ids))
        for each, message in zip(ids, messages, strict=True):
            if (answer := self._answers[each]).is_failure:
                raise self._error(
                    f'refused a message ({answer}). Let this user publish to "{message.topic}".'
                )

    def turn(self) -> None:
        """Attend to the network for a moment."""
        if self._client.loop(_TURN_S):
            if self._welcome is not None and self._welcome.is_failure:
                raise self._error(
                    f"refused the station ({self._welcome}). Check the user and the password."
                )
            if self._welcome is None:
                raise self._error("hung up. Check the port, TLS, and the MQTT version.")
            raise self._error("was lost.")

    def part(self) -> None:
        """Say goodbye, so that the broker does not publish the will."""
        self._client.disconnect()

    def close(self) -> None:
        if socket := self._client.socket():
            socket.close()

    def _until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _ANSWER_S
        while not condition():
            if time.monotonic() > deadline:
                raise self._error("does not answer.")
            self.turn()

    def _error(self, predicate: str) -> AmrError:
        return AmrError(f"The broker {self._broker.place} {predicate}")
