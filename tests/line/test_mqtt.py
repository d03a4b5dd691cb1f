"""Results to a real broker."""

import json
import stat
import sys
import zipfile
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.line.settings import LineSettings
from amr_desktop.station.retests import overrule
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.backup import back_up, stage_restore
from amr_desktop.storage.history import Query
from tests.line.live import running
from tests.line.peers import Subscriber
from tests.waiting import wait_until

PASSWORD = "s3cr/t@#? word"
trial = [pytest.mark.trial, pytest.mark.timeout(1800)]


def to(url, **more):
    return LineSettings(mqtt=True, url=url, **more)


def drained(live):
    wait_until(lambda: live.line.publisher.outbox.waiting() == 0, 60)


@pytest.mark.parametrize("option", ["", "?version=3.1.1"])
def test_a_result_arrives_as_documented(tmp_path, broker, plant, option):
    with running(tmp_path / "data", to(f"{broker.url}/works/hall 2{option}")) as live:
        live.workstation.change_settings(station="Prüf/+#$1%")
        wait_until(lambda: plant.status().get("station") == "Prüf/+#$1%")
        stored = live.test('<b>"1"')
        (result,) = wait_until(lambda: plant.on("result"))
        live.history.add(replace(stored, kind=Kind.REFERENCE, id="check"))
        wait_until(lambda: plant.on("reference"))
    (message,) = (each for each in plant.messages if each.topic.endswith("result"))
    assert message.topic == f"works/hall 2/Prüf%2F%2B%23%241%25/{result['station_id']}/result"
    assert message.qos == 1
    expected = json.loads(json.dumps(stored.summary()))
    del expected["audio"]
    extra = {"version": 1, "station_id": result["station_id"], "outcome": "PASS"}
    assert result == expected | extra | {"simulated": False}


def test_the_status_is_retained(tmp_path, broker, plant):
    def retained(name):
        with closing(Subscriber(broker, name)) as late:
            return wait_until(late.status)

    with running(tmp_path / "data", to(broker.url)) as live:
        wait_until(lambda: plant.status().get("state") == "ready")
        assert retained("a")["product_name"] == "Pump"
        live.workstation.checks.demand(1, "Knocked.")
        wait_until(lambda: plant.status()["code"] == "reference_due")
    wait_until(lambda: not plant.status()["online"])
    assert retained("b")["state"] == "offline"


@pytest.mark.parametrize("count", [24, pytest.param(500, marks=trial)])
def test_an_outage_and_a_restart_lose_nothing(tmp_path, broker, plant, count):
    with running(tmp_path / "data", to(broker.url)) as live:
        live.test("before")
        drained(live)
        broker.stop()
        for number in range(count // 2):
            live.test(f"A{number}")
        assert "Results are kept" in wait_until(live.line.warnings)[0]
    with running(tmp_path / "data", to(broker.url)) as live:
        for number in range(count // 2):
            live.test(f"B{number}")
        assert live.line.publisher.outbox.waiting() == count
        broker.start()
        ids = [each.id for each in live.history.each(Query())]
        assert len(ids) == count + 1
        wait_until(lambda: list(dict.fromkeys(r["id"] for r in plant.on("result"))) == ids, 60)
        wait_until(lambda: not live.line.warnings())


@pytest.mark.parametrize(("stations", "count"), [(3, 4), pytest.param(8, 125, marks=trial)])
def test_stations_of_one_name_share_a_broker(tmp_path, broker, plant, stations, count):
    with ExitStack() as stack:
        lives = [
            stack.enter_context(running(tmp_path / str(n), to(broker.url))) for n in range(stations)
        ]
        for number in range(count):
            for live in lives:
                live.do(live.station.start, f"S{number}")
            wait_until(lambda: all(live.station.status.result for live in lives))
        ids = sorted(each.id for live in lives for each in live.history.each(Query()))
        assert len(set(ids)) == stations * count
        wait_until(lambda: sorted(result["id"] for result in plant.on("result")) == ids, 60)
        statuses = plant.on("status")
        assert len({status["station_id"] for status in statuses}) == stations
        assert all(status["online"] for status in statuses), "one threw another off the broker"


def test_each_overrule_follows_its_result(tmp_path, broker, plant):
    with running(tmp_path / "data") as live:
        stored, access = live.test("A"), live.workstation.access
        access.set_pin("1234")
        overrule(live.history, access, stored, Verdict.FAIL, "dent", engineer="E", pin="1234")
        live.line.run(to(broker.url))
        wait_until(lambda: plant.on("overrule"))
        overrule(live.history, access, stored, Verdict.PASS, "no dent", engineer="E", pin="1234")
        wait_until(lambda: len(plant.on("overrule")) == 2)
    first, second = plant.on("overrule")
    assert [each["outcome"] for each in (first, second)] == ["FAIL", "PASS"]
    assert first["result_id"] == second["result_id"] == stored.id
    assert len({first["id"], second["id"], stored.id}) == 3
    subjects = [m.topic.rpartition("/")[2] for m in plant.messages]
    assert [each for each in subjects if each != "status"] == ["result", "overrule", "overrule"]


def test_simulations_are_sent_only_while_commissioning(tmp_path, broker, plant):
    with running(tmp_path / "data", to(broker.url)) as live:
        live.become(Origin.DEMO)
        live.test("before")
        live.line.commission(True)
        live.test("during")
        live.become(Origin.FILE)
        live.test("a file")
        wait_until(lambda: plant.serials() and plant.status()["commissioning"])
        live.line.run(LineSettings())
        live.become(Origin.DEMO)
        live.test("unsent")
    with running(tmp_path / "data", to(broker.url)) as live:
        assert not live.line.condition.commissioning
        live.line.commission(True)
        live.test("real")
        wait_until(lambda: "real" in plant.serials())
    sent = [(each["serial"], each["simulated"]) for each in plant.on("result")]
    assert sent == [("during", True), ("real", False)]


def test_a_new_destination_gets_everything_and_an_old_one_the_rest(tmp_path, broker, plant):
    with running(tmp_path / "data") as live:
        for serial, prefix in (("A", "old"), ("B", "new"), ("C", "old")):
            live.line.run(to(f"{broker.url}/{prefix}"))
            live.test(serial)
            drained(live)
            live.line.run(LineSettings())
    wait_until(lambda: plant.serials() == ["A", "A", "B", "B", "C"])


def test_results_after_a_restored_backup_are_sent(tmp_path, broker, plant):
    with running(tmp_path / "data", to(broker.url)) as live:
        back_up(live.workstation.folder, tmp_path / "backup.zip")
        live.test("A")
        drained(live)
        stage_restore(live.workstation.folder, tmp_path / "backup.zip")
    with running(tmp_path / "data", to(broker.url)) as live:
        assert live.test("B").cycle == 1
        wait_until(lambda: plant.serials() == ["A", "B"])


def test_a_message_that_the_broker_refuses_is_still_owed(tmp_path, stopped_broker):
    broker, rules = stopped_broker, tmp_path / "rules"
    rules.write_text("topic write amr/+/+/status\n")
    broker.options += f"\nacl_file {rules}"
    broker.start()
    with running(tmp_path / "data", to(broker.url)) as live:
        live.test("A")
        assert "Not authorized" in wait_until(live.line.warnings)[0]
        assert live.line.publisher.outbox.waiting() == 1
        broker.stop()
        rules.write_text("topic write amr/#\n")
        broker.start()
        drained(live)


def test_tls_and_a_password_that_is_never_shown(tmp_path, stopped_broker):
    broker = stopped_broker
    certificate = broker.secure("bench", PASSWORD)
    broker.start()
    settings = to(f"mqtts://bench@127.0.0.1:{broker.port}", ca_file=str(certificate))
    with closing(Subscriber(broker)) as plant, running(tmp_path / "data") as live:
        line, folder = live.line, live.workstation.folder
        live.test("A")
        for wrong, password, cause in (
            (replace(settings, ca_file=""), PASSWORD, "is not trusted"),
            (replace(settings, url=f"mqtts://bench@localhost:{broker.port}"), "", "is not trusted"),
            (to(f"mqtt://bench@127.0.0.1:{broker.port}"), PASSWORD, "The broker"),
            (settings, f"{PASSWORD}!", "Check the user and the password"),
        ):
            line.run(wrong, password)
            (warning,) = wait_until(line.warnings)
            assert cause in warning
            assert "s3cr" not in warning + repr(line.publisher.broker)
        assert not plant.messages

        line.save(settings, PASSWORD)
        line.run(settings)
        wait_until(lambda: plant.serials() == ["A"])
        line.run(replace(settings, url=f"mqtts://other@127.0.0.1:{broker.port}"))
        assert line.publisher.broker.password == ""
        assert "new password" in live.workstation.access.trail()[0].detail
        back_up(folder, tmp_path / "backup.zip")

    files = [path for path in folder.path.rglob("*") if path.is_file()]
    assert [path for path in files if b"s3cr" in path.read_bytes()] == [folder.secrets]
    assert sys.platform == "win32" or not folder.secrets.stat().st_mode & stat.S_IROTH
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert "line.json" in backup.namelist()
        assert not any(b"s3cr" in backup.read(name) for name in backup.namelist())
