from contextlib import closing

import pytest

from amr_desktop.line import condition, plc
from tests.line.peers import Mosquitto, Subscriber


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Sets how long the live loop may hang. By default so long that no loaded machine trips it."""

    def set_to(seconds):
        for module in (condition, plc):
            monkeypatch.setattr(module, "ANSWER_S", seconds)

    set_to(60)
    monkeypatch.delenv("AMR_MQTT_PASSWORD", raising=False)
    return set_to


@pytest.fixture
def stopped_broker(tmp_path):
    mosquitto = Mosquitto(tmp_path / "broker")
    yield mosquitto
    mosquitto.stop()


@pytest.fixture
def broker(stopped_broker):
    stopped_broker.start()
    return stopped_broker


@pytest.fixture
def plant(broker):
    with closing(Subscriber(broker)) as subscriber:
        yield subscriber
