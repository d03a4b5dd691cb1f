"""`amr station` on the line, as a process, with the example script as its PLC."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from amr_desktop.line.settings import LineSettings, save_line
from amr_desktop.storage.folder import DataFolder
from tests.line.peers import START, Mbpoll, free_port, listening
from tests.rig import open_rig, pump
from tests.waiting import wait_until

EXAMPLE = Path(__file__).parents[2] / "examples" / "plc.py"


@pytest.fixture
def data(tmp_path):
    with open_rig(tmp_path / "data"):
        return tmp_path / "data"


@contextmanager
def station(data, port, *options):
    command = [sys.executable, "-m", "amr_desktop", "station", "--data", data, "--product", "1"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, *options], encoding="utf-8", **pipes) as process:
        try:
            wait_until(lambda: listening(port) or process.poll() is not None, 60)
            assert process.poll() is None, process.stderr.read()
            yield process
        finally:
            process.kill()


def play_plc(port, *serials):
    command = [sys.executable, EXAMPLE, f"127.0.0.1:{port}", *serials]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def test_commissioning_does_not_survive_a_restart(data, broker, plant):
    port = free_port()
    url = f"mqtt://me:s3cret@127.0.0.1:{broker.port}"
    options = "--demo", "--commissioning", "--modbus", f"127.0.0.1:{port}", "--mqtt", url
    with station(data, port, *options) as process:
        printed = play_plc(port, "SN-1")
        (result,) = wait_until(lambda: plant.on("result"))
        verdict, score = result["verdict"], round(result["score"] * 100) / 100
        assert printed.startswith(f"SN-1: {verdict}, cycle 1, score {score},")
        assert result["simulated"]
        process.kill()
        said = process.stderr.read()
    assert "COMMISSIONING" in said
    assert "s3cret" not in said + (data / "logs" / "amr.log").read_text(encoding="utf-8")
    wait_until(lambda: not plant.status()["online"])  # the last will

    saved = LineSettings(modbus=True, listen=f"127.0.0.1:{port}", mqtt=True, url=broker.url)
    save_line(DataFolder(data), saved)
    with station(data, port, "--demo") as process:
        plc = Mbpoll(port)
        wait_until(lambda: plc.registers().reason == 407)
        plc.coil(START, 0)
        plc.coil(START, 1)
        assert plc.bits() == {"fault"}
        wait_until(lambda: plant.status().get("code") == "not_microphone")
        process.terminate()
        assert "Only a microphone's results" in process.stderr.read()
        assert process.wait() == 0 or sys.platform == "win32"
    assert plant.serials() == ["SN-1"]


@pytest.mark.trial
def test_from_the_microphone_to_the_plc_and_the_broker(data, mic, broker, plant):
    port = free_port()
    with station(data, port, "--modbus", f"127.0.0.1:{port}", "--mqtt", broker.url):
        assert play_plc(port, "nothing").startswith("nothing: INVALID")
        plc = Mbpoll(port)
        mic.play(np.tile(pump(), 30))
        beat = plc.registers().heartbeat
        wait_until(lambda: plc.registers().heartbeat > beat + 30)
        assert re.match(r"SN-1: PASS, cycle 2", play_plc(port, "SN-1"))
        mic.unplug()
        assert plc.wait("fault") == {"fault"}
        wait_until(lambda: plant.serials() == ["nothing", "SN-1"])
    assert not any(result["simulated"] for result in plant.on("result"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--mqtt", "http://me:s3cret@127.0.0.1"], "not understood"),
        (["--commissioning"], "PIN"),
    ],
)
def test_a_wrong_option_is_refused(amr, tmp_path, options, cause):
    with open_rig(tmp_path) as rig:
        rig.workstation.access.set_pin("1234")
    environment = {name: value for name, value in os.environ.items() if name != "AMR_PIN"}
    arguments = "station", "--data", tmp_path, "--demo", "--product", 1, *options
    done = amr(*arguments, stdin=subprocess.DEVNULL, env=environment, timeout=60)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "s3cret" not in done.stderr
