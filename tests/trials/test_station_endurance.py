"""A whole shift through the real window: nothing leaks, and no sample is lost unreported."""

import gc
import itertools
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QObject

from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.storage.history import Query
from amr_desktop.storage.sound_file import read_sound
from tests.rig import WINDOW_S, pump
from tests.shift import FastBench, at_the_station, keep_playing
from tests.virtual_mic import RATE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@dataclass(frozen=True)
class Usage:
    megabytes: float
    threads: int
    files: int
    qt_objects: int


def usage(operator):
    """The least of a few looks, since the station opens a file for a moment now and then."""
    own, looks = Path("/proc/self"), []
    for _ in range(5):
        operator.user.settle()
        gc.collect(1)
        pages = int((own / "statm").read_text().split()[1])
        threads, files = (list((own / name).iterdir()) for name in ("task", "fd"))
        # SQLite keeps descriptors for reuse: one for each reader that ever overlapped another.
        spares = sum(os.path.realpath(file).endswith(".sqlite") for file in files)
        assert spares <= 6
        looks.append((pages * os.sysconf("SC_PAGE_SIZE") / 1e6, len(threads), len(files) - spares))
    return Usage(
        *map(min, zip(*looks, strict=True)), len(operator.user.window.findChildren(QObject))
    )


def assert_steady(warm, end):
    print(f"after warm-up: {warm}\nat the end: {end}")
    assert end.megabytes < 1.05 * warm.megabytes
    assert end.threads <= warm.threads and end.files <= warm.files
    assert end.qt_objects <= warm.qt_objects + 20  # a banner may have come


@pytest.mark.parametrize(
    ("cycles", "warm_up"), [(40, 20), pytest.param(10_000, 500, marks=pytest.mark.trial)]
)
def test_a_shift_faster_than_real_time(tmp_path, cycles, warm_up):
    sounds = [pump(), *map(pump, Defect), pump(), np.zeros(RATE, np.float32), *[pump()] * 3]
    verdicts = [
        Verdict.PASS,
        *[Verdict.FAIL] * 4,
        Verdict.PASS,
        Verdict.INVALID,
        *[Verdict.PASS] * 3,
    ]
    bench, expected, began = FastBench(block_s=WINDOW_S / 2), Counter(), time.monotonic()
    with at_the_station(tmp_path / "data", bench) as operator:
        operator.workstation.change_settings(keep_audio_gb=0.2)
        for cycle in range(cycles):
            if cycle == warm_up:
                warm = usage(operator)
            bench.sound, verdict = sounds[cycle % len(sounds)], verdicts[cycle % len(sounds)]
            result = operator.test(f"SN {cycle}")
            assert (result.cycle, result.outcome) == (cycle + 1, verdict)
            assert np.array_equal(
                read_sound(result.audio).samples, bench.sound[: round(WINDOW_S * RATE)]
            )
            expected[verdict] += 1
        print(f"\n{cycles} cycles in {time.monotonic() - began:.0f} s")
        assert operator.workstation.history.counts(Query()) == expected
        assert_steady(warm, usage(operator))


class Follower:
    """An ear that knows the loop which is being played, and so notices any lost sample."""

    def __init__(self, loop):
        self.loop, self.place = loop, None
        self.heard = self.reported = self.unreported = 0

    def hear(self, block):
        samples = block.samples[block.samples != 0]  # a player that is late adds silence
        self.heard += len(samples)
        self.reported += block.gap
        if len(samples) < 8:
            self.place = None if self.place is None else self.place + len(samples)
            return
        if self.place is not None and not block.gap:
            self.unreported += not np.array_equal(samples, self._from(self.place, len(samples)))
        starts = np.flatnonzero(self.loop == samples[-8])
        ends = [each + 8 for each in starts if np.array_equal(self._from(each, 8), samples[-8:])]
        self.place = ends[0] if ends else None
        self.unreported += not ends and not block.gap

    def miss(self, trouble):
        self.reported += self.place is not None
        self.place = None

    def _from(self, place, count):
        return self.loop.take(np.arange(place, place + count), mode="wrap")


def test_the_follower_notices_one_lost_sample():
    follower, bench = Follower(pump()), FastBench()
    for start, unreported in ((0, 0), (12_000, 0), (24_001, 1)):
        bench.sound = pump()[start:]
        follower.hear(bench.read(0))
        assert follower.unreported == unreported


def warm_up_the_plot(operator):
    """It is made at the first FAIL, which may come at any time."""
    found = operator.status.released.model.inspect(pump(Defect.WHINE), RATE)
    operator.page.panel.details.show_attempt(replace(operator.test("first"), inspection=found))


@pytest.mark.trial
@pytest.mark.parametrize("minutes", [1, 30])
def test_real_time_with_the_other_core_loaded(mic, tmp_path, minutes):
    loop = np.where(pump() == 0, np.float32(1e-6), pump())
    follower, verdicts, warm = Follower(loop), Counter(), None
    with ExitStack() as stack:
        load = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
        stack.callback(load.kill)
        keep_playing(mic, loop)
        operator = stack.enter_context(at_the_station(tmp_path / "data", Microphone()))
        listener = operator.workstation.listener
        operator.user.wait(lambda: operator.status.ready)
        listener.submit(lambda: listener.ears.append(follower))
        warm_up_the_plot(operator)
        began = time.monotonic()
        for cycle in itertools.takewhile(
            lambda _: time.monotonic() < began + 60 * minutes, itertools.count()
        ):
            if warm is None and time.monotonic() > began + max(30, 6 * minutes):
                warm = usage(operator)
            operator.user.wait(lambda: operator.status.ready)
            verdicts[operator.test(f"SN {cycle}").outcome.value] += 1
        print(
            f"\n{follower.heard / RATE:.1f} s heard in {time.monotonic() - began:.1f} s, "
            f"{follower.reported} reported and {follower.unreported} unreported losses, "
            f"{dict(verdicts)}"
        )
        assert follower.unreported == 0 and follower.heard > 0.9 * 60 * minutes * RATE
        assert len(operator.stored) == verdicts.total() + 1
        assert_steady(warm, usage(operator))
