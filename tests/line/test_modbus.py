"""The handshake, against a real Modbus client."""

import random
import socket
from collections import Counter
from dataclasses import replace

import pytest
from pymodbus.client import ModbusTcpClient

from amr_desktop.audio.source import Trouble, TroubleCode
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.line.settings import LineSettings
from amr_desktop.station.reasons import Refused
from amr_desktop.station.retests import overrule
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Product
from tests.line.live import running
from tests.line.peers import ABORT, ACKNOWLEDGE, START, Mbpoll, free_port, listening, words
from tests.rig import pump, pump_model
from tests.waiting import wait_until

_READ_BITS = bytes.fromhex("0001 0000 0006 01 02 0000 0007")


@pytest.fixture
def plc():
    return Mbpoll(free_port())


@pytest.fixture
def settings(plc):
    return LineSettings(modbus=True, listen=f"127.0.0.1:{plc.port}")


@pytest.fixture
def live(tmp_path, settings, plc):
    with running(tmp_path, settings) as live:
        plc.wait("ready")
        yield live


def test_a_result_holds_until_it_is_acknowledged(live, plc):
    plc.begin("SN-001")
    assert plc.wait("done") == {"done", "pass"}
    stored, read = live.history.get(1), plc.registers()
    assert (stored.serial, stored.inspection.verdict) == ("SN-001", Verdict.PASS)
    assert (read.cycle, read.reason, read.product, read.serial) == (1, 0, 1, "SN-001")
    assert read.score == round(stored.inspection.score * 100)
    assert plc.holding() == [0] * 26

    live.workstation.access.set_pin("1234")
    arguments = live.history, live.workstation.access, stored, Verdict.FAIL, "dented"
    overrule(*arguments, engineer="badge 1", pin="1234")
    plc.coil(START, 0)
    plc.coil(START, 1, 0, 1)
    assert plc.bits() == {"done", "pass"}

    plc.coil(ACKNOWLEDGE, 1, 0)
    assert plc.bits() == set()
    read = plc.registers()
    assert (read.cycle, read.score, read.serial) == (1, 65535, "")
    plc.coil(ACKNOWLEDGE, 0)
    assert plc.bits() == set()
    plc.coil(START, 0)
    assert plc.bits() == {"ready"}


def test_after_a_restart_start_must_be_written_low(live, plc):
    plc.coil(ACKNOWLEDGE, 0)
    plc.coil(START, 1)
    assert (plc.bits(), plc.registers().reason) == (set(), 306)
    assert plc.cycle("A").cycle == 1


def test_a_refused_start_is_a_stored_invalid(live, plc):
    plc.hold(0, 77)
    result = plc.cycle("A")
    assert (result.verdict, result.reason, result.score, result.product) == (
        ("invalid", 301, 65535, 1)
    )
    plc.hold(0, 0)
    for serial in (b"BA\0C", b"caf\xe9", b"A\x01B"):
        result = plc.cycle(serial)
        assert (result.verdict, result.reason) == ("invalid", 302)
        assert result.serial.encode("latin-1") == serial
    stored = [(each.serial, each.product) for each in live.history.each(Query())]
    assert stored == [("A", 77), (r"BA\x00C", 1), (r"caf\xe9", 1), (r"A\x01B", 1)]


def test_padding_is_echoed_and_not_stored(live, plc):
    assert plc.cycle("ODD".ljust(32)).serial == "ODD".ljust(32)
    assert plc.cycle("X" * 32).verdict == "pass"
    assert plc.cycle("SCANNED\r\n").verdict == "pass"
    assert [each.serial for each in live.history.each(Query())] == ["ODD", "X" * 32, "SCANNED"]


def test_only_the_plc_starts_a_test_while_it_is_served(live, plc):
    with pytest.raises(Refused, match="PLC"):
        live.test("by hand")
    live.line.run(LineSettings())
    assert not listening(plc.port)
    assert live.test("by hand").outcome == Verdict.PASS


def test_a_lost_microphone_ends_the_cycle_and_stops_the_heartbeat(live, plc):
    live.source.slow = True
    plc.begin("A")
    wait_until(lambda: live.station.status.phase == "listening")
    live.source.trouble = Trouble(TroubleCode.LOST, "Unplugged.")
    result = plc.finish()
    assert (result.verdict, result.reason) == ("invalid", 402)
    plc.coil(START, 0, 0)
    assert (plc.bits(), plc.registers().heartbeat) == ({"fault"}, result.heartbeat)
    live.source.trouble = None
    plc.wait("ready")
    assert plc.registers().heartbeat != result.heartbeat


def test_a_hung_station_is_not_ready_and_tests_no_late_unit(live, plc, patience):
    plc.coil(START, 0)
    live.source.moving.clear()
    plc.coil(START, 1)
    assert plc.bits() == {"busy"}
    patience(0.01)
    plc.wait("fault")
    live.source.moving.set()
    result = plc.finish()
    assert (result.verdict, result.reason) == ("invalid", 406)
    live.source.moving.clear()
    plc.coil(START, 0, 0)
    assert plc.wait("fault") == {"fault"}


def test_the_plc_can_leave_a_product_whose_reference_check_is_due(live, plc):
    live.workstation.products.create(Product(number=2, name="Other"), pump_model(), "test")
    live.workstation.checks.demand(1, "The microphone was knocked.")
    assert (plc.wait("fault"), plc.registers().reason) == ({"fault"}, 409)
    plc.hold(0, 2)
    result = plc.cycle("A")
    assert (result.verdict, result.product, live.workstation.settings.product) == ("pass", 2, 2)


def test_the_plc_can_choose_a_product_when_none_is_active(live, plc):
    products = live.workstation.products
    products.create(Product(number=2, name="Other"), pump_model(), "test")
    products.update(replace(products.get(1), retired=True))
    assert (plc.wait("fault"), plc.registers().reason) == ({"fault"}, 410)
    plc.hold(0, 2)
    assert plc.cycle("A").verdict == "pass"


def test_the_demo_line_passes_only_in_commissioning_mode(live, plc):
    live.become(Origin.DEMO)
    assert (plc.bits(), plc.registers().reason) == ({"fault"}, 407)
    live.line.commission(True)
    plc.begin("A")
    assert plc.wait("done") == {"done", "pass"}
    live.line.commission(False)
    assert plc.finish().verdict == "invalid"
    live.line.commission(True)
    live.become(Origin.FILE)
    assert plc.bits() == {"fault"}


def test_a_unit_that_is_set_aside_fails(live, plc):
    live.source.sound = 0 * pump()
    assert [plc.cycle("A").verdict for _ in range(3)] == ["invalid", "invalid", "fail"]
    assert plc.cycle("A").reason == 303


def test_only_listed_plcs_are_answered(live, plc, settings):
    def answered(source, host="127.0.0.1"):
        try:
            with socket.create_connection((host, plc.port), 20, (source, 0)) as peer:
                peer.sendall(_READ_BITS)
                return bool(peer.recv(100))
        except ConnectionError:
            return False

    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    plc.begin("A")
    plc.wait("done")
    assert answered("127.0.0.3")
    assert not answered("127.0.0.1", host="127.0.0.2")
    live.line.run(replace(settings, plcs=("127.0.0.2",)))
    assert [answered(f"127.0.0.{n}") for n in (1, 2, 3)] == [False, True, False]
    assert live.line.server.turned_away == "127.0.0.3"
    live.line.run(settings)
    assert plc.finish().serial == "A"


def test_a_busy_port_is_named(tmp_path, settings, plc):
    with socket.create_server(("127.0.0.1", plc.port)), running(tmp_path) as live:
        with pytest.raises(AmrError, match=f"127.0.0.1:{plc.port}.*port is free"):
            live.line.run(settings)
        assert live.line.link is None


def test_a_client_that_stays_connected_may_write_whole_blocks(live, plc):
    with ModbusTcpClient("127.0.0.1", port=plc.port, timeout=20) as client:
        assert client.read_input_registers(20, count=10).isError()
        assert client.write_register(26, 1).isError()
        assert client.write_coil(9, True).bits[0]
        for number, unit in enumerate((1, 255, 0), 1):
            client.write_coils(0, [False] * 16, device_id=unit)
            wait_until(lambda: client.read_discrete_inputs(0, count=16).bits[0])
            client.write_registers(0, [1] + [0] * 9 + words(f"S{number}"))
            live.source.slow = True
            assert client.write_coil(START, True).bits[0]
            client.write_coil(START, False)  # a short pulse
            client.write_registers(10, words("the next unit"))
            assert client.read_discrete_inputs(0, count=7).bits[:7] == [0, 1, 0, 0, 0, 0, 0]
            live.source.slow = False
            assert plc.finish().serial == live.history.get(number).serial == f"S{number}"


@pytest.mark.parametrize(
    "cycles", [14, pytest.param(1000, marks=[pytest.mark.trial, pytest.mark.timeout(3600)])]
)
def test_every_result_belongs_to_its_own_serial(live, plc, cycles):
    rng = random.Random(7)
    mishaps = ["none", "cut", "early start", "doubled start", "abort", "early ack", "no serial"]
    seen = Counter()
    for number in range(1, cycles + 1):
        mishap, good = mishaps[number % len(mishaps)], rng.random() < 0.6
        serial = "" if mishap == "no serial" else f"SN-{number}"
        live.source.sound, live.source.slow = pump(None if good else Defect.WHINE), True
        if serial:
            plc.hold(10, *words(serial))
        if mishap == "early start" and number > 1:  # acknowledge is still high
            plc.coil(START, 1)
            plc.coil(ACKNOWLEDGE, 0)
            assert plc.bits() == set()
        plc.coil(START, 0, 0, 0)
        plc.wait("ready")
        plc.coil(START, 1)
        assert plc.bits() == {"busy"}
        if mishap == "cut":
            with socket.create_connection(("127.0.0.1", plc.port)) as peer:
                peer.sendall(_READ_BITS[: rng.randrange(1, len(_READ_BITS))])
        elif mishap == "doubled start":
            plc.coil(START, 0)
            plc.coil(START, 1)
        elif mishap == "abort":
            plc.coil(ABORT, 1)
        elif mishap == "early ack":
            plc.coil(ACKNOWLEDGE, 1)
        live.source.slow = False
        if mishap == "early ack":
            plc.wait("done")
            plc.coil(ACKNOWLEDGE, 0)

        result, stored = plc.finish(), live.history.get(number)
        verdict = "invalid" if mishap == "abort" else "pass" if good else "fail"
        assert (result.cycle, result.serial, result.verdict) == (number, serial, verdict)
        assert (stored.serial, stored.inspection.verdict) == (serial, verdict.upper())
        assert result.reason // 100 == {"pass": 0, "fail": 1, "invalid": 2}[verdict]
        seen[verdict] += 1
    assert live.history.counts(Query()).total() == cycles
    assert len(seen) == 3
