"""`./run verify pip`: the wheel, and the last commit by its git URL, each in a new environment."""

import os
import subprocess
import sys

import pytest

from tests.installer import use
from tests.installer.installed import ROOT, Installed


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_works_away_from_the_checkout(way, tmp_path, mic, qapp):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs, source = tmp_path / "venv" / "bin", f"git+{ROOT.as_uri()}"
    if way == "wheel":  # by way of the source archive, which is so tried too
        subprocess.run([os.environ["UV"], "build", "-q", "-o", tmp_path, ROOT], check=True)
        (source,) = tmp_path.glob("*.whl")
    subprocess.run([programs / "pip", "install", "-q", source], check=True)

    # The check never touches a data folder that an installer made on this computer.
    command = ["env", f"AMR_DATA={tmp_path / 'data'}", programs / "amr"]
    amr = Installed(way, command, command, os.environ, tmp_path, tmp_path / "data")
    use.commands(amr)
    use.window(amr, "DEMO-1")
    use.station(amr, mic, "SN-1")
    use.reports(amr, "SN-1")
