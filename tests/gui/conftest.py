"""The real window on a real data folder. A test that leaks a widget or a thread fails."""

import gc
import threading
from contextlib import ExitStack

import pytest
from PySide6.QtCore import QEvent

from amr_desktop.gui import app
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.folder import DataFolder
from tests.gui.user import User
from tests.waiting import wait_until


@pytest.fixture(scope="session")
def themed(qapp):
    return app.application()


@pytest.fixture(autouse=True)
def _no_leaks(themed):
    widgets, threads = set(themed.topLevelWidgets()), set(threading.enumerate())
    yield
    themed.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if set(themed.topLevelWidgets()) - widgets:
        gc.collect()
    leaked = [repr(widget) for widget in set(themed.topLevelWidgets()) - widgets]
    assert not leaked

    def left():
        new = set(threading.enumerate()) - threads
        return [each for each in new if not isinstance(each, threading._DummyThread)]

    wait_until(lambda: not left(), 10)


@pytest.fixture
def data(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def start(data, _no_leaks):
    """Starts the application, on a source or the remembered one. Called again, it restarts it."""
    with ExitStack() as running:

        def start(source=None):
            running.close()
            workstation = running.enter_context(Workstation.open(data, listen=source is None))
            workstation.listener.source = source or workstation.listener.source
            return User(running.enter_context(app.opened(workstation)))

        yield start


@pytest.fixture
def user(start):
    """A first start: the demo line, and the Listen page."""
    return start()
