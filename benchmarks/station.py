"""From a unit's last sample to its stored and painted verdict, in the real window.

The sound comes through the virtual microphone, which needs PulseAudio. Every third unit fails.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.training import train
from amr_desktop.station.status import Phase
from benchmarks.timing import HEADING, Row

CYCLES = 15  # five seconds each: `python -m benchmarks.station` runs 100
WINDOW_S = 3.0
SHARE = 0.05


class _TimedMicrophone(Microphone):
    def __init__(self):
        self.arrivals = []  # the position that each of the driver's blocks ends at, and when
        super().__init__()

    def _on_samples(self, frames, count, times, status):
        self.arrivals.append((self._position + count, time.perf_counter()))
        super()._on_samples(frames, count, times, status)


class _FirstSample:
    """An ear that goes before the station's, and notes where its test begins."""

    def __init__(self, station):
        self.station, self.position = station, None

    def hear(self, block):
        if self.position is None and self.station.status.phase == Phase.LISTENING:
            self.position = block.position

    def miss(self, trouble):
        pass


def delays_s(cycles: int) -> list[float]:
    """Each includes the time for which the driver held the last sample to fill its block."""
    from tests.shift import at_the_station, run_unit
    from tests.virtual_mic import VirtualMic

    rng = np.random.default_rng(1)
    model = train(list(synth.demo_takes(faults=True)), inspection=InspectionSettings(good="good"))
    delays, painted = [], []
    with ExitStack() as stack:
        mic = VirtualMic(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mic"))))
        os.environ.update(mic.environment)
        mic.plug_in()
        stack.callback(mic.unplug)
        # Not the system's temporary folder, which is often held in memory.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".benchmark", dir="."))
        source = _TimedMicrophone()
        operator = stack.enter_context(at_the_station(Path(folder).absolute(), source, model))
        panel, first = operator.page.panel, _FirstSample(operator.workstation.station)
        operator.workstation.listener.ears.insert(0, first)
        repaint = panel.repaint

        def timed_repaint():
            repaint()
            painted.append(time.perf_counter())

        panel.repaint = timed_repaint
        while len(delays) < cycles:
            defect = None if len(delays) % 3 else rng.choice(list(Defect))
            run_unit(operator, mic, synth.demo_unit(synth.PUMP, 2 * WINDOW_S, rng, defect))
            first.position = None
            if operator.test(f"SN {len(painted)}").outcome != Verdict.INVALID:
                last = first.position + round(WINDOW_S * synth.RATE)
                end, arrived = next(each for each in source.arrivals if each[0] >= last)
                delays.append(painted[-1] - arrived + (end - last) / synth.RATE)
    return delays


def rows(cycles: int = CYCLES) -> Iterator[Row]:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    delays = delays_s(cycles)
    for name, percent in (
        ("median", 50),
        ("99th percentile", 99) if cycles >= 100 else ("slowest", 100),
    ):
        work = f"Last sample to stored and painted verdict, {name} of {len(delays)}"
        delay_s = float(np.percentile(delays, percent))
        yield Row(work, "the listening window", delay_s, WINDOW_S, 1 / SHARE)


if __name__ == "__main__":
    print(HEADING, *rows(100), sep="\n")
