"""`./run verify windows`: the built installer, under wine. Run in order."""

import shutil
import subprocess

import pytest

from amr_desktop import __version__
from installer.windows import INSTALLER
from installer.wine import wine
from tests.installer import use
from tests.installer.installed import ROOT, Installed, hashes
from tests.waiting import wait_until

KEY = r"HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall\AMR Desktop"
# Qt asks for the desktop's accent colour through an interface that wine 8 lacks.
IGNORE_THE_DESKTOP = """
from PySide6.QtGui import QGuiApplication as _application
_application.setDesktopSettingsAware(False)
"""


class Windows:
    def __init__(self, folder, environment):
        self.environment = environment
        self.drive = drive = folder / "wine" / "drive_c"
        self.program = drive / "Program Files" / "AMR Desktop"
        menu = drive / "ProgramData" / "Microsoft" / "Windows" / "Start Menu" / "Programs"
        self.shortcut = menu / "AMR Desktop.lnk"
        self.autostart = menu / "StartUp" / "AMR Desktop.lnk"
        self.amr = Installed(
            "windows",
            ["wine", self.program / "amr.exe"],
            ["wine", self.program / "AMR Desktop.exe"],
            environment,
            drive / "work",
            drive / "ProgramData" / "AMR Desktop",
        )
        self.amr.folder.mkdir()

    def run(self, *command):
        return subprocess.run(["wine", *command], env=self.environment, capture_output=True)

    def install(self, *options):
        assert self.run(INSTALLER, "/S", *options).returncode == 0

    def suit_wine(self):
        shutil.copy(ROOT / "build" / "windows" / "python" / "ucrtbase.dll", self.program)
        with (self.program / "_internal" / "PySide6" / "__init__.py").open("ab") as qt:
            qt.write(IGNORE_THE_DESKTOP.encode())


@pytest.fixture(scope="module")
def windows(tmp_path_factory, _sound_card):
    _sound_card.plug_in()
    folder = tmp_path_factory.mktemp("windows")
    with wine(folder / "wine") as environment:
        del environment["QT_QPA_PLATFORM"]
        yield Windows(folder, environment)


def test_silent_install(windows):
    windows.install()
    assert windows.shortcut.exists() and not windows.autostart.exists()
    assert __version__.encode() in windows.run("reg", "query", KEY).stdout
    use.contents(windows.program)
    windows.suit_wine()


def test_commands(windows):
    use.commands(windows.amr)


def test_window(windows, qapp):
    use.window(windows.amr, "DEMO-1")


def test_station_and_reports(windows, mic):
    use.station(windows.amr, mic, "SN-1")
    use.reports(windows.amr, "SN-1")


def test_a_running_station_is_not_upgraded(windows, qapp):
    before = hashes(windows.program)
    with use.open_window(windows.amr):
        assert windows.run(INSTALLER, "/S").returncode == 2
    assert hashes(windows.program) == before


def test_an_upgrade_replaces_the_program_and_keeps_the_data_and_choices(windows):
    before, obsolete = hashes(windows.amr.data), windows.program / "_internal" / "obsolete.dll"
    obsolete.touch()
    windows.install("/AUTOSTART=yes")
    windows.install()
    assert windows.autostart.exists() and not obsolete.exists()
    assert hashes(windows.amr.data) == before
    windows.suit_wine()
    assert windows.amr.json("history", "--serial", "SN-1")


def test_an_uninstall_removes_only_the_program(windows):
    before = hashes(windows.amr.data)
    windows.run(windows.program / "uninstall.exe", "/S")  # it hands over to a copy of itself
    wait_until(lambda: windows.run("reg", "query", KEY).returncode, 120)
    assert [path.name for path in windows.program.iterdir()] == ["ucrtbase.dll"]
    assert not windows.shortcut.exists() and not windows.autostart.exists()
    assert hashes(windows.amr.data) == before


def test_another_folder_is_remembered(windows):
    windows.install("/AUTOSTART=yes", r"/D=C:\Tools\AMR")
    windows.install("/AUTOSTART=no")
    assert (windows.drive / "Tools" / "AMR" / "amr.exe").exists()
    assert not (windows.program / "amr.exe").exists() and not windows.autostart.exists()
