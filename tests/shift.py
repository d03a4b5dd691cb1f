"""An operator at the Station page, with a scanner and a foot switch, and benches to work at."""

import os
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amr_desktop.audio import synth
from amr_desktop.audio.source import Block
from amr_desktop.core.origin import Input, Origin
from amr_desktop.gui import app, theme
from amr_desktop.gui.places import Place
from amr_desktop.gui.station.keys import SCAN_GAP_MS
from amr_desktop.station.status import Phase
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Product
from tests.gui.user import User
from tests.rig import pump, pump_model

_KEYS = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}
_NO_MODIFIER = Qt.KeyboardModifier.NoModifier


class FastBench:
    """Calls itself a microphone, and is much faster than real time. Each test hears `sound`."""

    def __init__(self, block_s=0.25, pause_s=0.01):
        self.input = Input(Origin.MICROPHONE, "fast bench", 1, synth.RATE)
        self.sound, self.trouble, self.paused = pump(), None, False
        self.position, self._size, self._pause_s = 0, round(block_s * synth.RATE), pause_s
        self.station, self._played = None, 0

    def read(self, timeout_s):
        time.sleep(min(timeout_s, self._pause_s))
        if self.trouble or self.paused:
            return self.trouble
        places = np.arange(self._played, self._played + self._size)
        testing = self.station and self.station.status.phase == Phase.LISTENING
        self._played = self._played + self._size if testing else 0
        self.position += self._size
        return Block(self.sound.take(places, mode="wrap"), self.input, self.position - self._size)

    def close(self):
        pass


class Operator:
    """Keys arrive as the system delivers them: at the window, whichever widget has the focus."""

    def __init__(self, user, model=None, **product):
        self.user, self.workstation = user, user.workstation
        self.clock_ms = 1000
        products, source = self.workstation.products, self.workstation.listener.source
        if isinstance(source, FastBench):
            source.station = self.workstation.station
        if not products.all():
            pumps = Product(number=1, name="Pump", **product)
            products.create(pumps, model or pump_model(), "for a test")
        self.page = user.go(Place.STATION, 1)
        user.wait(self.page.operator.hasFocus)
        self.type("badge 7\n")
        user.wait(lambda: self.status.operator == "badge 7")

    @property
    def status(self):
        return self.workstation.station.status

    @property
    def face(self):
        return self.page.panel.face

    @property
    def green(self):
        """Whether the pixels of the panel are those of a PASS."""
        return self.page.panel.grab().toImage().pixelColor(8, 100).name() == theme.PASS

    @property
    def stored(self):
        return list(self.workstation.history.each(Query()))

    def type(self, text):
        """As fast as a scanner, by a clock that no load on the machine can hold up."""
        window = QApplication.activeWindow().windowHandle()
        for each in text:
            plain = ord(each.upper()) if " " <= each <= "~" else Qt.Key.Key_unknown
            self.clock_ms += 10
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, _KEYS.get(each, plain), _NO_MODIFIER, each)
                event.setTimestamp(self.clock_ms)
                QApplication.sendEvent(window, event)

    def press(self, key):
        QTest.keyClick(QApplication.focusWindow(), key)

    def pause(self, seconds=3 * SCAN_GAP_MS / 1000):
        """Until no key is held back any more, and the station has done what it was asked."""
        until = time.monotonic() + seconds
        self.clock_ms += round(1000 * seconds)
        self.user.wait(lambda: time.monotonic() > until)
        self.user.wait(self.workstation.listener.submit(lambda: None).done)

    def sees(self, word):
        self.user.wait(lambda: self.face.word == word)
        return self.face

    def scan(self, serial):
        self.type(f"{serial}\n")
        self.user.wait(lambda: self.status.serial == serial and self.status.result is None)

    def start(self):
        """Press the foot switch, and return once the test has begun, or is already over."""
        before = self.status.result
        self.type(" ")
        self.user.wait(
            lambda: self.status.phase != Phase.IDLE or self.status.result not in (None, before)
        )

    def verdict(self):
        """The result of the test that has begun, once the panel shows it."""
        return self.user.wait(lambda: self.face.result is self.status.result and self.face.result)

    def test(self, serial=None):
        if serial:
            self.scan(serial)
        self.start()
        return self.verdict()


@contextmanager
def at_the_station(path, source, model=None, **product):
    """The real window on this data folder, with an operator signed in and a product chosen."""
    app.application()
    with Workstation.open(DataFolder(path), listen=False) as workstation:
        workstation.listener.source = source
        with app.opened(workstation) as window:
            yield Operator(User(window), model, **product)


def keep_playing(mic, samples):
    """Go round this sound without a break, until the virtual microphone is silenced."""
    shape = ["--raw", "--format=float32le", "--channels=2", f"--rate={synth.RATE}"]
    player = subprocess.Popen(
        ["paplay", *shape, "--latency-msec=500"],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | mic.environment,
    )
    mic.players.append(player)
    frames = np.repeat(np.asarray(samples, "<f4"), 2).tobytes()

    def feed():
        with suppress(BrokenPipeError), player.stdin:
            while True:
                player.stdin.write(frames)

    threading.Thread(target=feed, name="player", daemon=True).start()


def run_unit(operator, mic, samples):
    """Put this unit on the virtual microphone's bench, and wait until only it is being heard."""
    monitor, wait = operator.user.context.monitor, operator.user.wait
    swapping = bool(mic.players)
    mic.silence()
    wait(lambda: monitor.snapshot.hearing and monitor.snapshot.level_db < -120)
    if swapping:
        operator.pause(1.0)  # long enough to count as an idle bench
    keep_playing(mic, samples)
    wait(lambda: monitor.snapshot.level_db > -100 and operator.status.ready)
