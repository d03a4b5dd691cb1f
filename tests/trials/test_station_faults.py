"""The microphone and the disk fail in each phase of the cycle, under the real window."""

import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise

import pytest

from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.gui.places import Place
from amr_desktop.station.status import Phase
from amr_desktop.storage.sound_file import read_sound
from tests.rig import WINDOW_S, pump
from tests.shift import at_the_station, run_unit
from tests.virtual_mic import RATE

FAULTS = "unplug", "stall", "disk"
PHASES = "idle", "scanned", "starting", "listening", "ending", "storing", "shown"
SHORT = {("unplug", "listening"), ("stall", "shown"), ("disk", "listening")}


class Disk:
    """A small file system or, where none may be mounted, a limit on the size of every file."""

    def __init__(self, folder, stack):
        self.folder = folder
        folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
        self.mounted = subprocess.run(mount, capture_output=True).returncode == 0
        if self.mounted:
            stack.callback(subprocess.run, ["umount", "--lazy", folder], check=True)

    @contextmanager
    def full(self):
        with ExitStack() as stack:
            if self.mounted:
                stack.callback((self.folder / "filler").unlink)
                with suppress(OSError):
                    (self.folder / "filler").write_bytes(bytes(48 * 2**20))
            else:
                resource = pytest.importorskip("resource")
                limits = resource.getrlimit(resource.RLIMIT_FSIZE)
                stack.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
                resource.setrlimit(resource.RLIMIT_FSIZE, (2**15, limits[1]))
            yield


@pytest.fixture
def disk(tmp_path):
    with ExitStack() as stack:
        yield Disk(tmp_path / "disk", stack)


@contextmanager
def failing(fault, mic, disk):
    if fault == "disk":
        with disk.full():
            yield
        return
    mic.unplug() if fault == "unplug" else mic.stall()
    try:
        yield
    finally:
        mic.plug_in()


def reach(phase, operator, fail):
    """Take a good unit as far as this phase, and fail there."""
    wait, history = operator.user.wait, operator.workstation.history
    if phase != "idle":
        operator.scan("A1")
    if phase == "storing":
        add = history.add

        def fail_and_add(*arguments):
            del history.add
            fail()
            return add(*arguments)

        history.add = fail_and_add
        operator.start()
        wait(lambda: "add" not in vars(history) and operator.status.stop)
        return
    if phase == "starting":
        operator.type(" ")
    elif phase in ("listening", "ending"):
        operator.start()
        share = 0.2 if phase == "listening" else 0.9
        wait(lambda: operator.status.progress >= share or operator.status.result)
    elif phase == "shown":
        operator.test()
    fail()


@pytest.mark.parametrize(
    ("fault", "phase"),
    [
        pytest.param(fault, phase, marks=() if (fault, phase) in SHORT else pytest.mark.trial)
        for fault in FAULTS
        for phase in PHASES
    ],
)
def test_no_unearned_pass_and_no_frozen_window(mic, disk, fault, phase):
    with at_the_station(disk.folder / "data", Microphone()) as operator, ExitStack() as trouble:
        user, panel, shown, ticks = operator.user, operator.page.panel, [], []
        show_face = panel.show_face
        panel.show_face = lambda face: shown.append(face.result) or show_face(face)
        run_unit(operator, mic, pump())
        user.context.tick.connect(lambda: ticks.append(time.monotonic()))
        reach(phase, operator, lambda: trouble.enter_context(failing(fault, mic, disk)))
        if fault == "disk" and not disk.mounted and operator.status.phase == Phase.IDLE:
            operator.scan("A2")
            operator.start()  # such a limit shows only when something is written

        user.wait(
            lambda: operator.status.stop and operator.face.word in ("STOPPED", "RETEST", "FAIL")
        )
        assert operator.status.stop.text in operator.face.text + operator.face.note
        operator.type(" ")
        operator.pause()
        user.go(Place.LISTEN)
        user.go(Place.STATION)
        assert not operator.green and not operator.page.start.isEnabled()

        trouble.close()
        user.wait(lambda: operator.status.ready and operator.page.start.isEnabled())
        assert not operator.green
        if not mic.players:
            run_unit(operator, mic, pump())
        assert operator.test("B1").outcome != Verdict.INVALID, operator.face.text

        stored, inspect = operator.stored, operator.status.released.model.inspect
        assert all(result in stored for result in filter(None, shown))
        for result in stored:
            if result.outcome != Verdict.INVALID:
                sound = read_sound(result.audio)
                assert len(sound.samples) == WINDOW_S * RATE
                assert inspect(sound.samples, sound.rate).verdict == result.outcome
        longest_s = max(after - before for before, after in pairwise(ticks))
        outcomes = [each.inspection.verdict.value for each in stored]
        print(f"\n{fault}, {phase}: {outcomes}; the longest frame took {longest_s:.2f} s")
