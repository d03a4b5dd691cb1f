"""The Debian package. It carries Python and the wheels, and depends on the system's libraries."""

import os
import shutil
import subprocess
from pathlib import Path

from amr_desktop import __version__
from installer import licences
from installer.freeze import DIST, HERE, ROOT, freeze, fresh_folder, lay_out, run, uv


def _output(*command: object, cwd: Path = ROOT) -> str:
    return subprocess.check_output(list(map(str, command)), cwd=cwd, text=True).strip()


_ARCHITECTURE = _output("dpkg", "--print-architecture")
PACKAGE = DIST / f"amr-desktop_{__version__}_{_ARCHITECTURE}.deb"
_PYTHON = Path("/usr/bin/python3")  # the system's own, which fits the system's libraries


def build(*, quick: bool) -> Path:
    os.umask(0o022)
    work = fresh_folder("linux")
    uv("venv", "--python", _PYTHON, work / "python")
    python = work / "python" / "bin" / "python"
    (site,) = work.glob("python/lib/*/site-packages")
    lay_out(work, site, ("--python", python))

    tree = work / "debian" / "amr-desktop"
    program = tree / "opt" / "amr-desktop"
    program.parent.mkdir(parents=True)
    freeze(work, [python], dict(os.environ)).rename(program)
    licences.write(program / "licences", work, site, [_python_licence()])
    for name, source in {
        "usr/share/applications/amr-desktop.desktop": ROOT / "resources" / "amr-desktop.desktop",
        "usr/share/icons/hicolor/scalable/apps/amr-desktop.svg": ROOT / "resources" / "icon.svg",
        "DEBIAN/preinst": HERE / "debian" / "preinst",
        "DEBIAN/postinst": HERE / "debian" / "postinst",
    }.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, tree / name)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "amr").symlink_to("/opt/amr-desktop/amr")
    run("chmod", "-R", "u=rwX,go=rX", tree)

    control = (HERE / "debian" / "control").read_text(encoding="utf-8")
    control = control.format(
        version=__version__,
        architecture=_ARCHITECTURE,
        size_kb=_output("du", "-sk", tree).split()[0],
        libraries=_libraries(work, program),
    )
    (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    run(
        "dpkg-deb",
        "--root-owner-group",
        "-Zgzip" if quick else "-Zxz",
        *["-z1"] * quick,
        "--build",
        tree,
        PACKAGE,
    )
    return PACKAGE


def _libraries(work: Path, program: Path) -> str:
    """The packages that the binaries link to, each with the oldest version that will do."""
    binaries = [program / "amr", *(f for f in program.rglob("*.so*") if not f.is_symlink())]
    (work / "debian" / "control").touch()  # the tool expects a source package around it
    options = ("-O", "--warnings=0", f"-l{program / '_internal'}")
    return _output("dpkg-shlibdeps", *options, *binaries, cwd=work).partition("=")[2]


def _python_licence() -> licences.Part:
    name = _PYTHON.resolve().name
    version = _output("dpkg-query", "--show", "--showformat=${Version}", name)
    text = Path("/usr/share/doc", name, "copyright")
    return licences.Part("python", version, "Python-2.0", {"copyright": text})
