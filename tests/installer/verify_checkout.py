"""`sudo ./run verify checkout`: the README's two commands, as a new login on a new Debian."""

import os
import shutil
import subprocess

import pytest

from tests.installer import use
from tests.installer.debian_root import DebianRoot
from tests.installer.installed import ROOT, Installed


@pytest.fixture(scope="module")
def debian(tmp_path_factory, _sound_card):
    root = DebianRoot(tmp_path_factory.mktemp("checkout"), _sound_card)
    root.add_login("new")
    root.run("root", "apt-get update -qq; apt-get install -qq --no-install-recommends sudo")
    root.run("root", "echo 'new ALL=NOPASSWD: ALL' >/etc/sudoers.d/new")
    clone = root.inside("/home/new/amr desktop")
    subprocess.run(["git", "clone", "-q", "--no-hardlinks", ROOT, clone], check=True)
    root.run("root", "chown -R new: /home/new")
    yield root
    shutil.rmtree(root.path)


def test_run_opens_the_window(debian, qapp):
    debian.run("new", "cd ~/'amr desktop'; ./run --version")  # the set-up, with no time limit
    command = debian.command("new", "/home/new/amr desktop/run")
    data = debian.inside("/home/new/.local/share/amr-desktop")
    use.window(Installed("checkout", command, command, os.environ, debian.shared, data), "DEMO-1")


def test_run_test_passes(debian):
    debian.run("new", "cd ~/'amr desktop'; ./run test")
