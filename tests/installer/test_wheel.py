"""The wheel holds all that the program reads. `./run verify pip` is the long form of this."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.installer.installed import ROOT

VISIT_EVERY_PAGE = """
from amr_desktop.gui import app
from amr_desktop.gui.places import Place
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.files import bundled
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.product import DEMO_NUMBER

assert not app.application().windowIcon().pixmap(32).isNull()
with Workstation.open(DataFolder.find()) as workstation, app.opened(workstation) as window:
    assert workstation.products.load(DEMO_NUMBER).model.inspector
    for place in Place:
        window.context.go(place)
        assert bundled("docs", place.doc).is_file(), place
print(bundled())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    uv = os.environ.get("UV") or shutil.which("uv", path=ROOT / ".tools" / "bin")
    if not uv:
        pytest.skip("this needs uv, which ./run installs")
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_no_file_of_the_package_is_left_out(site):
    def files(root):
        found = (path.relative_to(root) for path in root.glob("amr_desktop/**/*.*"))
        return {path for path in found if not {"__pycache__", "bundled"} & set(path.parts)}

    assert files(site) == files(ROOT)


def test_every_page_opens_away_from_the_checkout(site, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(site), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-X", "utf8", "-c", VISIT_EVERY_PAGE]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() == str(site / "amr_desktop" / "bundled")
