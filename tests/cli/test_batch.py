"""A batch long enough to be spread over processes."""

import shutil
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest
import soundfile

from amr_desktop.audio import synth
from amr_desktop.cli.batch import START_METHOD, cores
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.storage.files import bundled
from tests.waiting import wait_until

MODEL = bundled("models", "demo-pump.json")
KINDS = 3  # a good unit, a faulty one, and no sound at all
FILES = 500  # enough for processes on any system


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    if cores() < 2:
        pytest.skip("one core gets no processes")
    folder, rng = tmp_path_factory.mktemp("batch"), np.random.default_rng(5)
    paths = [folder / f"{number:04}.wav" for number in range(FILES)]
    for path, defect in zip(paths, (None, Defect.WHINE), strict=False):
        soundfile.write(path, synth.demo_unit(synth.PUMP, 3, rng, defect), synth.RATE)
    paths[2].write_text("not sound")
    for number, path in enumerate(paths[KINDS:]):
        path.hardlink_to(paths[number % KINDS])
    yield paths
    shutil.rmtree(folder)


@pytest.mark.parametrize("command", ["classify", "inspect"])
def test_processes_give_the_results_of_threads_in_order(amr, files, command):
    few, all_ = (
        amr(command, MODEL, *files[:KINDS], "--json"),
        amr(command, MODEL, files[0].parent, "--json"),
    )
    for stream in ("stdout", "stderr"):
        lines = getattr(few, stream).splitlines()
        expected = [
            line.replace(files[number % KINDS].name, path.name)
            for number, path in enumerate(files)
            for line in lines
            if files[number % KINDS].name in line
        ]
        assert getattr(all_, stream).splitlines() == expected
    assert all_.stdout
    assert all_.returncode == few.returncode == 3


@pytest.fixture(params=sorted({START_METHOD, "spawn"}))
def running(request, files):
    """A batch that is under way, and its workers."""
    main = (
        "from amr_desktop.cli import batch, main;"
        f"batch.START_METHOD, batch.FILES_A_PROCESS = {request.param!r}, {FILES}; main()"
    )
    command = [sys.executable, "-c", main, "inspect", MODEL, *[files[0].parent] * 20]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as batch:
        assert "PASS" in batch.stdout.readline()
        children = psutil.Process(batch.pid).children(recursive=True)
        workers = [each for each in children if "resource_tracker" not in str(each.cmdline())]
        assert len(workers) >= 2
        yield batch, workers
        batch.kill()


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_no_worker_outlives_a_killed_batch(running):
    batch, workers = running
    batch.kill()
    wait_until(lambda: all(map(ended, workers)))


def test_a_killed_worker_is_reported(running):
    batch, workers = running
    workers[0].kill()
    _, complaint = batch.communicate()
    assert batch.returncode == 2
    assert "have no result" in complaint
    assert "Traceback" not in complaint


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_ends_the_batch_quietly(running):
    batch, workers = running
    for process in (*workers, batch):
        process.send_signal(signal.SIGINT)
    printed, complaint = batch.communicate()
    assert batch.returncode == 130
    assert printed.count("\n") < 10 * FILES
    assert "Traceback" not in complaint
