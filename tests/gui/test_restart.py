import subprocess
import sys

from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.backup import back_up

# In a process of its own, since it runs Qt's loop and sets the handlers of signals.
RESTORE_AND_RESTART = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from amr_desktop.gui import app
from amr_desktop.gui.window import MainWindow
from amr_desktop.storage.backup import stage_restore

names = []

def look():
    for window in QApplication.topLevelWidgets():
        if isinstance(window, MainWindow) and window.isVisible() and window.thread().loopLevel():
            names.append(window.context.workstation.settings.station)
            if len(names) > 1:
                window.close()
            else:
                stage_restore(window.context.workstation.folder, Path(sys.argv[2]))
                window.context.restart()

timer = QTimer(app.application(), interval=50)
timer.timeout.connect(look)
timer.start()
print(app.run(sys.argv[1]), *names)
"""


def test_restarting_opens_the_window_on_the_restored_data(data, tmp_path):
    with Workstation.open(data, listen=False) as workstation:
        workstation.change_settings(station="old")
        back_up(data, tmp_path / "backup.zip")
        workstation.change_settings(station="new")
    command = [sys.executable, "-c", RESTORE_AND_RESTART, data.path, tmp_path / "backup.zip"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100, check=True)
    assert done.stdout.split() == ["0", "new", "old"], done.stderr
