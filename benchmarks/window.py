"""The real window, at 1366 x 700. Live sound comes through the virtual microphone."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from amr_desktop.audio import synth
from amr_desktop.audio.file_source import FileSource
from amr_desktop.audio.microphone import Microphone
from amr_desktop.audio.source import BLOCK_S
from amr_desktop.core.origin import Origin
from amr_desktop.core.recognition.follower import Follower
from amr_desktop.core.training import train
from amr_desktop.gui.places import Place
from amr_desktop.reports.period import reports
from amr_desktop.storage.dataset import load_dataset
from amr_desktop.storage.files import bundled
from amr_desktop.storage.model_file import load_model, save_model
from amr_desktop.storage.sound_file import read_sound
from benchmarks import history
from benchmarks.processes import run, scratch, write_dataset, write_unit
from benchmarks.timing import Row, race
from tests.shift import at_the_station, keep_playing
from tests.virtual_mic import VirtualMic

WATCHED_S = 5
_NEARLY = 0.8  # the window goes on listening and drawing meanwhile


def rows() -> Iterator[Row]:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with scratch() as folder:
        mic = VirtualMic(folder)
        os.environ.update(mic.environment, AMR_DATA=str(folder / "start"))
        empty, ours = (
            partial(run, "-m", "benchmarks.window_start", name) for name in ("empty", "ours")
        )
        peers = {"an empty PySide6 and pyqtgraph window": empty}
        yield race("Up and listening", ours, peers, 1 / 1.5, 7, time.perf_counter)

        data = folder / "data"
        history.filled(data, 50_000)
        mic.plug_in()
        try:
            keep_playing(mic, synth.demo_unit(synth.PUMP, 6, np.random.default_rng(0)))
            model = load_model(bundled("models", "demo-pump.json"))
            with at_the_station(data, Microphone(), model) as operator:
                yield from _live(operator)
                yield from _work(operator.user, folder)
        finally:
            mic.unplug()


def _until(condition: Callable[[], object], every_ms: int = 2) -> None:
    """Run Qt's own loop, as the application does."""
    loop = QEventLoop()
    timer = QTimer(interval=every_ms, timeout=lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def _share_of_a_core(work: Callable[[], object]) -> float:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return (time.process_time() - cpu) / (time.perf_counter() - wall)


def _live(operator) -> Iterator[Row]:
    user = operator.user

    def watch() -> None:
        _until(lambda: True, 1000 * WATCHED_S)

    def test() -> None:
        operator.start()
        _until(lambda: operator.status.result, 50)

    def row(work: str, run: Callable[[], object], allowed: float = 0.15) -> Row:
        _until(lambda: True, 1000)
        share = _share_of_a_core(run)
        return Row(f"CPU, {work}", "the allowance", share, allowed, 1, "{:.1%} of a core".format)

    yield row("Station page, idle", watch)
    operator.scan("SN 1")
    yield row("Station page, testing a unit", test)
    user.go(Place.LISTEN)
    yield row("Listen page, all panes", watch)
    user.window.showMinimized()
    yield row("minimised", watch, 0.05)
    user.window.showNormal()


def _work(user, folder: Path) -> Iterator[Row]:
    context, recordings = user.context, user.workstation.folder.recordings
    versus = partial(race, target=_NEARLY, repeats=3, clock=time.perf_counter)

    page = user.go(Place.REPORTS)
    page.scope.widen(Origin.MICROPHONE)
    page.enter(None)
    user.wait(lambda: page.report)
    in_python = partial(reports, user.workstation.history, page.scope.query())

    def report() -> None:
        page.enter(None)
        _until(lambda: page.report)

    yield versus("A report on 50 000 results", report, {"the same from Python": in_python})

    write_dataset(recordings, 2, 50, 48_000)
    user.go(Place.RECORD)

    pauses_s = []

    def train_in_window() -> None:
        before, turns = context.model.current, []
        user.click("Train")
        _until(lambda: turns.append(time.perf_counter()) or context.model.current is not before)
        pauses_s.extend(np.diff(turns))

    def train_in_python() -> None:
        save_model(train(load_dataset(recordings).takes), folder / "model.json")

    yield versus("Train on 100 takes", train_in_window, {"the same from Python": train_in_python})
    yield Row("The window's longest pause meanwhile", "the allowance", max(pauses_s), 0.1, 1)

    page, path = user.go(Place.LISTEN), write_unit(folder / "pump.wav", 10, 48_000)
    sound, follower = read_sound(path), Follower(context.model.current.model.recogniser, 48_000)
    for block in np.split(sound.samples, round(10 / BLOCK_S)):
        if follower.answer is None:
            follower.push(block)
    user.workstation.listener.use(None)
    _until(lambda: page.answer.text == "No sound")
    source = FileSource(path)
    user.workstation.listener.use(source)
    _until(lambda: page.answer.text == "pump")
    heard_s = (count / sound.rate for count in (source._position, follower.ear.samples))
    yield Row("Sound heard before its name is shown", "the same from Python", *heard_s, _NEARLY)
