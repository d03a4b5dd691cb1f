"""`sudo ./run verify linux`: the built package, on a Debian that has no Python. Run in order."""

import os
import shutil

import pytest

from installer.linux import PACKAGE
from tests.installer import use
from tests.installer.debian_root import DebianRoot
from tests.installer.installed import Installed, hashes

INSTALL = f"apt-get install -qq --reinstall --no-install-recommends ./{PACKAGE.name}"
DATA = "/var/lib/amr-desktop"


@pytest.fixture(scope="module")
def debian(tmp_path_factory, _sound_card):
    root = DebianRoot(tmp_path_factory.mktemp("linux"), _sound_card)
    shutil.copy(PACKAGE, root.shared)
    root.add_login("early")
    root.run("root", f"apt-get update -qq; {INSTALL}")
    root.add_login("late")
    yield root
    shutil.rmtree(root.path)


def amr_of(debian, login):
    command = debian.command(login, "amr")
    return Installed("linux", command, command, os.environ, debian.shared, debian.inside(DATA))


def test_it_brings_all_that_it_needs_and_no_more(debian):
    assert not debian.inside("/usr/bin/python3").exists()
    assert debian.inside("/usr/share/applications/amr-desktop.desktop").is_file()
    use.contents(debian.inside("/opt/amr-desktop"))


def test_commands(debian):
    use.commands(amr_of(debian, "early"))


@pytest.mark.parametrize("login", ["early", "late"])
def test_window(debian, qapp, login):
    use.window(amr_of(debian, login), f"DEMO-{login.upper()}")


def test_station_and_reports(debian, mic):
    debian.run("root", "apt-get install -qq --no-install-recommends libasound2-plugins")
    use.station(amr_of(debian, "early"), mic, "SN-1")
    use.reports(amr_of(debian, "early"), "SN-1")


def test_a_second_login_carries_on_with_the_same_data(debian, mic):
    amr = amr_of(debian, "late")
    use.station(amr, mic, "SN-2")
    assert {result["serial"] for result in amr.json("history")} == {"SN-1", "SN-2"}
    debian.run("late", f'test -z "$(find {DATA} ! -writable)"')
    debian.run("daemon", f"test ! -r {DATA}")


def test_a_running_station_is_not_upgraded(debian, qapp):
    with use.open_window(amr_of(debian, "late")):
        assert debian.run("root", INSTALL, check=False) != 0


def test_an_upgrade_and_a_purge_leave_the_data(debian):
    before = hashes(debian.inside(DATA))
    debian.run("root", INSTALL)
    assert hashes(debian.inside(DATA)) == before
    assert amr_of(debian, "late").json("history", "--serial", "SN-1")
    before = hashes(debian.inside(DATA))
    debian.run("root", "apt-get purge -qq amr-desktop")
    assert hashes(debian.inside(DATA)) == before
    assert not debian.inside("/opt/amr-desktop").exists()
