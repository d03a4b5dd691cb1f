# PyInstaller's recipe for every system. It runs in the folder that freeze.py lays out.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

import amr_desktop

WINDOWS = sys.platform == "win32"
site = Path(amr_desktop.__file__).parents[1]

# Commands and pages are imported by name, which PyInstaller cannot follow.
own_modules = [
    ".".join(path.relative_to(site).with_suffix("").parts)
    for path in site.glob("amr_desktop/**/*.py")
    if "bundled" not in path.parts and not path.stem.startswith("__")
]
UNUSED_MODULES = [
    *("av", "readline"),  # these two would also bring GPL code
    *("_distutils_hack", "packaging", "pkg_resources", "setuptools", "tkinter", "curses"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl"),
]
UNUSED_FILES = re.compile(
    r"""
    Qt6(Network|Qml|Quick|Pdf|Test|VirtualKeyboard|EglF|WlShell) | opengl32sw | /translations/
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls)/ | libqgtk3
    | /plugins/imageformats/(?!(lib)?qsvg)
    | /plugins/platforms/(?!(lib)?q(windows|xcb|wayland|offscreen))
    | /wayland-graphics-integration | /wayland-shell-integration/(?!libxdg-shell)
    | portaudio-binaries/(?!libportaudio64bit\.dll)
    | ^pyqtgraph/examples/ | \.(pyi|pyx|pxd|pxi|tp|lib|h|cpp)$
    | ^api-ms-win- | ^ucrtbase  # part of Windows since 10
    """,
    re.VERBOSE,
)


def used(files):
    return [file for file in files if not UNUSED_FILES.search(Path(file[0]).as_posix())]


found = Analysis(
    ["amr.py"],
    hiddenimports=own_modules,
    datas=collect_data_files("amr_desktop"),
    excludes=UNUSED_MODULES,
    # The LGPL asks that a user can replace these, so they stay plain files.
    module_collection_mode=dict.fromkeys(("PySide6", "shiboken6", "soxr"), "py"),
)
if not WINDOWS:
    # The package depends on the system's libraries, which then get the system's security fixes.
    def carried(name, source, kind):
        if kind == "SYMLINK":
            return bool(used([(source,)]))
        return kind == "EXTENSION" or site in Path(source).parents or "libpython" in name

    found.binaries = [file for file in found.binaries if carried(*file)]
    found.datas = [file for file in found.datas if file[2] != "SYMLINK" or carried(*file)]

modules, files = PYZ(found.pure), used(found.binaries + found.datas)

# licences.py looks up whose these are.
sources = [Path(source) for _, source, _ in found.pure + files if source]
inside = [source.relative_to(site).as_posix() for source in sources if site in source.parents]
Path(SPECPATH, "bundled.txt").write_text("\n".join(inside), encoding="utf-8")


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if WINDOWS:
    from PyInstaller.utils.win32 import versioninfo as v

    # Task Manager, the firewall and the microphone's privacy page show this name.
    numbers = (*map(int, amr_desktop.__version__.split(".")[:3]), 0)
    texts = {"FileDescription": "AMR Desktop", "ProductVersion": amr_desktop.__version__}
    table = v.StringTable("040904B0", [v.StringStruct(*text) for text in texts.items()])
    version = v.VSVersionInfo(
        v.FixedFileInfo(numbers, numbers),
        [v.StringFileInfo([table]), v.VarFileInfo([v.VarStruct("Translation", [0x409, 1200])])],
    )
    looks = {"icon": "icon.ico", "version": version}
    programs = [program("amr", **looks), program("AMR Desktop", console=False, **looks)]
else:
    programs = [program("amr")]

COLLECT(*programs, files, name="amr-desktop", upx=False)
