"""Addresses, settings and numbers, with no network."""

import re
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop.audio.source import TroubleCode
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Code, Verdict
from amr_desktop.line.broker import Broker
from amr_desktop.line.codes import NUMBERS, LineCode
from amr_desktop.line.endpoint import Endpoint, listed
from amr_desktop.line.settings import LineSettings, load_line, save_line
from amr_desktop.line.signals import NO_SERIAL, Inputs
from amr_desktop.station.reasons import StationCode
from amr_desktop.storage.files import bundled
from amr_desktop.storage.folder import DataFolder


def test_beyond_loopback_the_plcs_must_be_listed():
    for host in ("192.0.2.1", "0.0.0.0", "[::]"):
        with pytest.raises(AmrError, match="only listed PLCs"):
            Endpoint.parse(f"{host}:502")
    endpoint = Endpoint.parse(" 192.0.2.1 ", listed("192.0.2.20; 192.0.2.21,\n2001:DB8::1"))
    assert (endpoint.host, endpoint.port) == (ip_address("192.0.2.1"), 502)
    assert all(map(endpoint.admits, ("192.0.2.20", "::ffff:192.0.2.21", "2001:db8::1")))
    assert not any(map(endpoint.admits, ("192.0.2.2", "192.0.2.200", "127.0.0.1")))
    local = Endpoint.parse("LocalHost:5020")
    assert (str(local), local.admits("::1"), local.admits("192.0.2.20")) == (
        ("127.0.0.1:5020", True, False)
    )


@pytest.mark.parametrize(
    "text", ["", ":502", "502", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:x", "plc.example:502"]
)
def test_a_wrong_address_is_refused(text):
    with pytest.raises(AmrError):
        Endpoint.parse(text, ["192.0.2.20"])


@pytest.mark.parametrize(
    ("typed", "url", "password"),
    [
        (" Broker.example ", "mqtt://broker.example:1883/amr", ""),
        ("MQTTS://broker/", "mqtts://broker:8883/amr", ""),
        ("tcp://[::1]:1884/a/b c/", "mqtt://[::1]:1884/a/b c", ""),
        ("mqtt://me:12/3@#?4@broker", "mqtt://me@broker:1883/amr", "12/3@#?4"),
        ("ssl://me@works:a%20b@broker:1", "mqtts://me%40works@broker:1/amr", "a b"),
    ],
)
def test_a_brokers_address(typed, url, password):
    broker = Broker.parse(typed)
    assert (broker.url, broker.password) == (url, password)
    assert Broker.parse(url) == replace(broker, password="")


@pytest.mark.parametrize("url", ["", "mqtt+ssl://me:word@b", "mqtt://b:0", "mqtt://b/#", "b/$SYS"])
def test_a_wrong_url_is_refused(url):
    with pytest.raises(AmrError, match="not understood"):
        Broker.parse(url)


@given(st.sampled_from(["mqtt://", "http://", "mqtt:/", "mqtt//", ""]), st.text(), st.text())
def test_no_address_shows_its_password(scheme, password, rest):
    for tail in (f"@broker{rest}", "@broker", "@broker/+", ""):
        try:
            shown = Broker.parse(f"{scheme}me:s3cr{password}{tail}").url
        except AmrError as error:
            shown = str(error)
        assert "s3cr" not in shown


@given(st.data())
def test_damaged_settings_load_or_are_refused(tmp_path_factory, data):
    folder = DataFolder(tmp_path_factory.mktemp("line"))
    assert load_line(folder) == LineSettings(modbus=False, mqtt=False)
    good = LineSettings(modbus=True, listen="192.0.2.1", plcs=("192.0.2.2",), mqtt=True, url="b")
    save_line(folder, good)
    assert load_line(folder) == good
    path = folder.path / "line.json"
    content = path.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.integers(0, 20))
    path.write_bytes(content[:start] + data.draw(st.binary(max_size=3)) + content[end:])
    with suppress(AmrError):
        found = load_line(folder)
        assert not found.modbus or not Endpoint.parse(found.listen, found.plcs).admits("192.0.2.99")


def test_a_password_is_never_a_setting():
    with pytest.raises(AmrError, match="password"):
        LineSettings(url="mqtt://me:secret@broker")


def test_counters_wrap_and_a_score_never_reads_as_none():
    inputs = Inputs(False, False, Verdict.FAIL, False, 2**16 + 3, 2**16, 103, 1e9, 7, NO_SERIAL)
    assert inputs.registers == (3, 0, 103, 65534, 7, *[0] * 21)
    assert replace(inputs, score=None).registers[3] == 65535


def test_every_reason_has_one_documented_number():
    operators_only = {StationCode.PLC_IN_CONTROL, StationCode.NO_OPERATOR}
    assert set(NUMBERS) == {*Code, *StationCode, *TroubleCode, *LineCode} - operators_only
    assert len(set(NUMBERS.values())) == len(NUMBERS)
    manual = bundled("docs", "line.md").read_text(encoding="utf-8")
    documented = re.findall(r"^\| (\d{3}) \| `(\w+)`", manual, re.M)
    assert {code: int(number) for number, code in documented} == NUMBERS
