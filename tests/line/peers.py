"""The line's real peers, on loopback: mbpoll as the PLC, and mosquitto as the broker."""

import json
import os
import re
import shutil
import socket
import struct
import subprocess
import threading
from types import SimpleNamespace

import paho.mqtt.client as mqtt
import pytest

from tests.waiting import wait_until

START, ACKNOWLEDGE, ABORT = range(3)
BITS = ("ready", "busy", "done", "pass", "fail", "invalid", "fault")
_COILS, _DISCRETE, _INPUT, _HOLDING = 0, 1, 3, 4  # mbpoll's names for the tables


def program(name):
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return found or pytest.skip(f"this needs {name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def words(serial):
    raw = serial if isinstance(serial, bytes) else serial.encode()
    return list(struct.unpack(">16H", raw.ljust(32, b"\0")))


class Mbpoll:
    """Each read and write is a process, and so a connection, of its own."""

    def __init__(self, port):
        self.port = port
        self._command = [program("mbpoll"), *f"-m tcp -p {port} -0 -1 -o 10".split()]

    def _run(self, table, address, *rest):
        command = [*self._command, *map(str, ("-t", table, "-r", address, *rest))]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return [int(value) for value in re.findall(r"^\[\d+\]:\s+(\d+)", done.stdout, re.M)]

    def coil(self, address, *values):
        self._run(_COILS, address, "127.0.0.1", *values)

    def hold(self, address, *values):
        self._run(_HOLDING, address, "127.0.0.1", *values)

    def holding(self):
        return self._run(_HOLDING, 0, "-c", 26, "127.0.0.1")

    def bits(self):
        """The names of the discrete inputs that are high."""
        values = self._run(_DISCRETE, 0, "-c", 7, "127.0.0.1")
        high = {name for name, value in zip(BITS, values, strict=True) if value}
        assert len(high & {"pass", "fail", "invalid"}) == ("done" in high), high
        assert len(high & {"ready", "busy", "done"}) <= 1, high
        return high

    def registers(self):
        values = self._run(_INPUT, 0, "-c", 26, "127.0.0.1")
        names = ("heartbeat", "cycle", "reason", "score", "product")
        serial = struct.pack(">16H", *values[10:]).rstrip(b"\0").decode("latin-1")
        return SimpleNamespace(**dict(zip(names, values, strict=False)), serial=serial)

    def wait(self, bit):
        return wait_until(lambda: bit in (high := self.bits()) and high, 60)

    def begin(self, serial):
        self.hold(10, *words(serial))
        self.coil(START, 0, 0, 0)
        self.wait("ready")
        self.coil(START, 1)

    def finish(self):
        """Acknowledges the result, and returns its registers and verdict."""
        (verdict,) = self.wait("done") - {"done", "fault"}
        result = self.registers()
        result.verdict = verdict
        self.coil(START, 0, 1, 0)
        return result

    def cycle(self, serial):
        self.begin(serial)
        return self.finish()


class Mosquitto:
    """Its port `private` is always open and plain, for the plant's subscriber."""

    def __init__(self, folder):
        self.folder, self._program = folder, program("mosquitto")
        self.port, self.private = free_port(), free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.process, self.options = None, "allow_anonymous true"
        folder.mkdir()

    def secure(self, user, password):
        """Demand TLS and this password. Returns the certificate to trust."""
        key, certificate, users = (self.folder / name for name in ("key", "ca.pem", "users"))
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        names = ["-subj", "/CN=broker", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", key, "-out", certificate]
        for command in (
            [program("openssl"), *request.split(), *names, *files],
            [program("mosquitto_passwd"), "-c", "-b", users, user, password],
        ):
            subprocess.run(command, check=True, capture_output=True)
        self.options = f"certfile {certificate}\nkeyfile {key}\npassword_file {users}"
        return certificate

    def start(self):
        config = self.folder / "mosquitto.conf"
        config.write_text(
            "per_listener_settings true\nuser root\nmax_queued_messages 0\n"
            f"persistence true\npersistence_location {self.folder}/\n"
            f"listener {self.private} 127.0.0.1\nallow_anonymous true\n"
            f"listener {self.port} 127.0.0.1\n{self.options}\n"
        )
        self.process = subprocess.Popen([self._program, "-c", config], stderr=subprocess.DEVNULL)
        wait_until(lambda: listening(self.port))

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()
            self.process = None


class Subscriber:
    """The plant's system. The broker keeps its session, so it misses nothing."""

    def __init__(self, broker, name="plant"):
        self.messages = []
        subscribed = threading.Event()
        self._client = client = mqtt.Client(
            mqtt.CallbackAPIVersion.VERSION2, name, clean_session=False
        )
        client.on_connect = lambda *_: client.subscribe("#", qos=1)
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _c, _u, message: self.messages.append(message)
        client.reconnect_delay_set(0.1, 0.2)
        client.connect("127.0.0.1", broker.private)
        client.loop_start()
        assert subscribed.wait(20)

    def on(self, subject):
        return [json.loads(m.payload) for m in self.messages if m.topic.endswith(f"/{subject}")]

    def serials(self):
        return [result["serial"] for result in self.on("result")]

    def status(self):
        return ([{}, *self.on("status")])[-1]

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
