"""Fixtures that every test may use."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

from tests.virtual_mic import VirtualMic

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test touches the data folder of whoever runs it."""
    monkeypatch.setenv("AMR_DATA", str(tmp_path / "default-data"))


@pytest.fixture(scope="session")
def recordings():
    """The folder of real recordings."""
    if not os.environ.get("AMR_TEST_DATA"):
        pytest.skip("set AMR_TEST_DATA to the folder of real recordings")
    return Path(os.environ["AMR_TEST_DATA"]).resolve()


@pytest.fixture(scope="session")
def amr():
    """Runs the real command line. A traceback fails the test."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "amr_desktop", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session", autouse=True)
def _sound_card():
    """Set before PortAudio first loads, so that no test ever opens a real sound card."""
    with tempfile.TemporaryDirectory(prefix="mic") as folder:  # short: it holds a socket
        card = VirtualMic(Path(folder))
        os.environ.update(card.environment)
        yield card
        card.unplug()


@pytest.fixture
def mic(_sound_card):
    """The virtual microphone, plugged in. It is the default input here and in child processes."""
    if not shutil.which("pulseaudio"):
        pytest.skip("the virtual microphone needs PulseAudio")
    _sound_card.plug_in()
    yield _sound_card
    _sound_card.plug_in()
    _sound_card.silence()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("AMR_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, though nothing may be: {report.longrepr}"
    return report
