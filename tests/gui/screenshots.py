"""Makes the manual's pictures from the demo line: `python -m tests.gui.screenshots`."""

import tempfile
from pathlib import Path

from amr_desktop.audio.demo_line import DemoLine
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.gui import app
from amr_desktop.gui.places import Place
from amr_desktop.station import disk
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.files import bundled
from amr_desktop.storage.folder import DataFolder
from tests.gui.user import User


def photograph(user, folder):
    user.screenshot(folder / "listen.png", 14.5)
    user.go(Place.STATION)
    user.sees("Press Start")
    station = user.workstation.station
    for number, defect in enumerate((None, None, None, Defect.WHINE), 1):
        user.window.top_bar.demo.defect.choose(defect)
        user.workstation.listener.submit(lambda n=number: station.scan(f"P-{n:04}"))
        user.sees(f"P-{number:04}")
        user.click("Start")
        user.wait(lambda: station.status.result)
    user.screenshot(folder / "station.png", 1)


if __name__ == "__main__":
    disk.WARN_BYTES = 0  # the pictures are not about this computer's disk
    application = app.application()
    pictures = bundled("resources", "screenshots")
    pictures.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Workstation.open(DataFolder(Path(data)), listen=False) as workstation,
    ):
        workstation.listener.source = DemoLine(seed=1)
        with app.opened(workstation) as window:
            photograph(User(window), pictures)
