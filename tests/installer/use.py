"""What every installation must be able to do. Each part loads code that no other does."""

import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager

import soundfile
from PySide6.QtWidgets import QApplication

from amr_desktop import __version__
from amr_desktop.cli import COMMANDS
from amr_desktop.gui.places import Place
from tests.installer.installed import PATIENCE_S, ROOT, alive
from tests.line.peers import Mbpoll, Mosquitto, Subscriber, free_port, listening
from tests.waiting import wait_until

_OVERLOAD_RETRIES = 5


def contents(program):
    """A frozen program's folder holds the licences, and nothing under the GPL."""
    index = (program / "licences" / "README.txt").read_text(encoding="utf-8")
    assert all(f"\n{name} " in index for name in ("python", "numpy", "pyside6_essentials", "soxr"))
    for pattern in ("av", "*avcodec*", "*readline*", "*-asio.dll"):
        assert not list(program.rglob(pattern))


def commands(amr):
    """Train, inspect, and run every other command but those of the station's record."""
    assert __version__ in amr("--version")
    listed = amr("--help")
    assert all(name in listed for name in COMMANDS)
    amr("devices")

    amr("demo", "pumps", "--faults", "--units", 20, "--seconds", 2)
    amr("train", "pumps", "-o", "pump.json", "--good", "good")
    amr("demo", "new pümps", "--faults", "--units", 3, "--seconds", 2, "--seed", 1)
    shutil.rmtree(amr.folder / "new pümps" / "background")
    verdicts = {True: [], False: []}
    for unit in amr.json("inspect", "pump.json", "new pümps", status=(1,)):
        verdicts["good" in unit["file"]].append(unit["verdict"])
    assert verdicts[True].count("PASS") >= 2 and set(verdicts[False]) == {"FAIL"}, verdicts

    amr("demo", "machines", "--units", 4, "--seconds", 2)
    amr("demo", "others", "--units", 1, "--seconds", 2, "--seed", 1)
    take = next(amr.folder.glob("others/*/*001.flac"))
    soundfile.write(amr.folder / "take.flac", soundfile.read(take)[0], 48_000)
    soundfile.write(amr.folder / "slow.ogg", soundfile.read(take)[0], 44_100)  # for the resampler
    for classifier in ("mgd", "knn", "gmm"):
        amr("train", "machines", "-o", "machines.json", "--classifier", classifier)
        answer, _ = amr.json("classify", "machines.json", "take.flac", "slow.ogg")
        assert max(answer["probabilities"], key=answer["probabilities"].get) == take.parent.name
    amr("features", "take.flac", "-o", "features.csv")
    amr("timeline", "machines.json", "take.flac", "-o", "timeline.csv")
    assert take.parent.name in (amr.folder / "timeline.csv").read_text(encoding="utf-8")
    assert take.parent.name in amr("evaluate", "machines.json", "others")
    amr("evaluate", "pump.json", "new pümps")
    amr("add", "machines.json", "new pümps/good", "--label", "sixth", "-o", "six.json")
    amr("experiment", "machines", "others", "--noise", "slow.ogg", "-o", "experiment")
    assert any((amr.folder / "experiment").iterdir())


def station(amr, mic, serial):
    """A PLC has a unit tested at the microphone, and a broker gets the result over TLS."""
    amr("demo", serial, "--faults", "--units", 1, "--seconds", 30, "--seed", 2)
    sound = soundfile.read(next(amr.folder.glob(f"{serial}/good/*.flac")))
    broker, port = Mosquitto(amr.folder / f"broker-{serial}"), free_port()
    authority = broker.secure("amr", "secret").relative_to(amr.folder)
    line = ["--modbus", f"127.0.0.1:{port}", "--mqtt-ca", authority]
    line += ["--mqtt", f"mqtts://amr:secret@127.0.0.1:{broker.port}"]
    broker.start()
    try:
        with (
            closing(Subscriber(broker)) as plant,
            amr.started(*amr.command, "station", "pump.json", *line) as process,
        ):
            wait_until(lambda: alive(process) and listening(port), PATIENCE_S)
            for _ in range(_OVERLOAD_RETRIES):  # a busy computer drops sound, which is INVALID
                mic.silence()
                mic.play_and_wait_until_heard(*sound)
                result = Mbpoll(port).cycle(serial)
                if result.verdict != "invalid":
                    break
            assert result.verdict == "pass", amr("history")
            wait_until(lambda: serial in plant.serials())
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_S) == 0, process.stderr.read()
    finally:
        mic.silence()
        broker.stop()
    assert amr.json("history", "--serial", serial)[-1]["verdict"] == "PASS"
    assert "Traceback" not in amr.log(), amr.log()


def reports(amr, serial):
    amr("report", "-o", "results.csv")
    assert serial in (amr.folder / "results.csv").read_text(encoding="utf-8")
    for options, expected in (((), "yield"), (("--serial", serial), serial)):
        amr("report", "-o", "report.pdf", *options)
        text = subprocess.check_output(["pdftotext", amr.folder / "report.pdf", "-"], text=True)
        assert expected.lower() in text.lower(), text


def window(amr, serial):
    """Visit every page and the manual, and test a unit of the demo line. Screenshots are kept."""
    with open_window(amr) as handle:
        for number, place in reversed(list(enumerate(Place, 1))):
            _xdotool("windowfocus", handle, "key", f"ctrl+{number}")
            wait_until(lambda place=place: _shows(amr, place), PATIENCE_S)
            _photograph(f"{amr.name}-{place.name.lower()}")
        _xdotool("type", "--delay", 50, f"{serial}\n")
        _xdotool("sleep", 1, "key", "space")
        wait_until(lambda: serial in amr.log(), 60)
        _photograph(f"{amr.name}-verdict")
        _xdotool("key", "F1")
        manual = _xdotool("search", "--sync", "--onlyvisible", "--name", "^Help").split()[0]
        _photograph(f"{amr.name}-manual")
        _xdotool("windowfocus", "--sync", manual, "key", "Escape", "sleep", 1)
    assert amr.json("history", "--source", "demo", "--serial", serial)
    assert "Traceback" not in amr.log(), amr.log()


@contextmanager
def open_window(amr):
    with amr.started(*amr.window_command) as process:
        search = ("search", "--onlyvisible", "--name", "^AMR Desktop$")
        handle = wait_until(lambda: alive(process) and _xdotool(*search), PATIENCE_S).split()[0]
        try:
            yield handle
        finally:
            _photograph(f"{amr.name}-last")
        _xdotool("windowfocus", "--sync", handle, "sleep", 1, "key", "ctrl+q")
        assert process.wait(60) == 0, process.stderr.read()


def _shows(amr, place):
    """The window notes its page once that has been built."""
    assert "Traceback" not in amr.log(), amr.log()
    memory = amr.data / "window.ini"
    return memory.exists() and f"page={place.name}" in memory.read_text(encoding="utf-8").split()


def _xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S).stdout


def _photograph(name):
    time.sleep(1)  # only so that the picture is a finished one
    folder = ROOT / "build" / "screenshots"
    folder.mkdir(parents=True, exist_ok=True)
    QApplication.primaryScreen().grabWindow(0).save(str(folder / f"{name}.png"))
