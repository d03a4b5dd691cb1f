"""The Windows installer. It is built under wine on Linux, or on Windows itself."""

import os
import struct
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader

from amr_desktop import __version__
from installer import licences
from installer.freeze import DIST, HERE, ROOT, freeze, fresh_folder, lay_out, run
from installer.wine import wine

INSTALLER = DIST / f"amr-desktop-{__version__}-setup.exe"
_PYTHON = "3.11"
# Later versions do not load under wine 8, and a version that nobody has launched is not shipped.
_QT = ("pyside6-essentials==6.9.3", "shiboken6==6.9.3")
_ICON_PIXELS = (16, 24, 32, 48, 64, 256)


def build(*, quick: bool) -> Path:
    work = fresh_folder("windows")
    python = windows_python(work / "python")
    site = python.parent / "Lib" / "site-packages"
    lay_out(work, site, ("--python-platform=windows", f"--python-version={_PYTHON}"), _QT)
    (work / "icon.ico").write_bytes(_icon())
    libraries = python.parent / "Library" / "bin"
    if sys.platform == "win32":
        path = f"{libraries};{os.environ['PATH']}"
        program = freeze(work, [python], os.environ | {"PATH": path})
    else:
        with wine(work / "wine") as environment:
            program = freeze(work, ["wine", python], environment | {"WINEPATH": f"Z:{libraries}"})
    licences.write(program / "licences", work, site, licences.of_conda(python.parent))
    defines = {
        "VERSION": __version__,
        "PROGRAM": program,
        "ICON": work / "icon.ico",
        "OUTPUT": INSTALLER,
        "COMPRESSOR": "zlib" if quick else "/SOLID lzma",
    }
    options = [f"-D{name}={value}" for name, value in defines.items()]
    run("makensis", "-V2", "-WX", *options, HERE / "windows.nsi")
    return INSTALLER


def windows_python(folder: Path) -> Path:
    channel = ("--override-channels", "--channel=conda-forge", "--platform=win-64")
    run("micromamba", "create", "--quiet", "--yes", "-p", folder, *channel, f"python={_PYTHON}")
    return folder / "python.exe"


def _icon() -> bytes:
    """An .ico file is a table of sizes, then a PNG for each. Qt writes only one size."""
    table, pictures = struct.pack("<3H", 0, 1, len(_ICON_PIXELS)), b""
    for pixels in _ICON_PIXELS:
        reader, buffer = QImageReader(str(ROOT / "resources" / "icon.svg")), QBuffer()
        reader.setScaledSize(QSize(pixels, pixels))
        reader.read().save(buffer, "PNG")
        png, offset = buffer.data().data(), 6 + 16 * len(_ICON_PIXELS) + len(pictures)
        table += struct.pack("<4B2H2I", pixels % 256, pixels % 256, 0, 0, 1, 32, len(png), offset)
        pictures += png
    return table + pictures
