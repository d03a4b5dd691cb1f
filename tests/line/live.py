"""A station that runs on its own thread, faster than real time, and is joined to the line."""

import threading
import time
from contextlib import closing, contextmanager
from functools import partial

import numpy as np

from amr_desktop.line.services import Line
from tests.rig import ScriptedSource, open_rig, pump
from tests.waiting import wait_until


class Conveyor(ScriptedSource):
    """Loops `sound`. While `slow`, a test lasts minutes."""

    def __init__(self, rig):
        super().__init__()
        self._rig, self.sound = rig, pump()
        self.slow, self.trouble = False, None
        self.moving = threading.Event()  # cleared, it hangs the live loop
        self.moving.set()

    def read(self, timeout_s):
        self.moving.wait()
        time.sleep(min(timeout_s, 0.005))
        if self.trouble:
            return self.trouble
        testing = self._rig.station.status.phase != "idle"
        if not testing:
            self.position = 0  # no test hears the seam of the loop
        count = 1 if self.slow else 24_000 if testing else 48
        places = np.arange(self.position, self.position + count)
        return self._rig.block(self.sound.take(places, mode="wrap"))


class Live:
    def __init__(self, rig, line):
        self.workstation, self.station, self.history = rig.workstation, rig.station, rig.history
        self.source, self.line = rig.source, line

    def do(self, order, *arguments):
        return self.workstation.listener.submit(partial(order, *arguments)).result(20)

    def test(self, serial):
        """An operator's test."""
        self.do(self.station.start, serial)
        return wait_until(lambda: self.station.status.result)

    def become(self, origin):
        self.source.input = type(self.source.input)(origin, "scripted", 1, self.source.input.rate)
        wait_until(lambda: self.station.status.input.origin == origin)


@contextmanager
def running(path, settings=None, password=""):
    with open_rig(path) as rig:
        listener = rig.workstation.listener
        rig.source = listener.source = Conveyor(rig)
        thread = threading.Thread(target=listener.run)
        thread.start()
        try:
            with closing(Line(rig.workstation)) as line:
                if settings:
                    line.run(settings, password)
                yield Live(rig, line)
        finally:
            rig.source.moving.set()
            listener.stop()
            thread.join()
