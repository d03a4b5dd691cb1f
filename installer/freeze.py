"""What both systems share: the locked libraries and the project's wheel, frozen into a folder."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
DIST = ROOT / "dist"
_PYINSTALLER = "pyinstaller==6.22.3"


def run(*command: object, cwd: Path = ROOT) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def uv(*arguments: object) -> None:
    run(os.environ.get("UV", "uv"), "--quiet", *arguments)


def fresh_folder(system: str) -> Path:
    work = ROOT / "build" / system
    if work.exists():
        shutil.rmtree(work)
    work.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    return work


def lay_out(work: Path, site: Path, target: Sequence[object], unlocked: Sequence[str] = ()) -> None:
    """Fill a Python's `site` folder with all that may be bundled. PyInstaller stays apart.

    `target` is uv's options for the Python to build for. `unlocked` pins overrule uv.lock.
    """
    locked = work / "requirements.txt"
    left_out = [f"--no-emit-package={pin.partition('==')[0]}" for pin in unlocked]
    uv("export", "--frozen", "--no-default-groups", "--no-emit-project", *left_out, "-o", locked)
    uv("build", "--wheel", "--out-dir", work)
    install = ("pip", "install", *target, "--only-binary=:all:", "--target")
    uv(*install, site, "--no-deps", "--require-hashes", "-r", locked)
    uv(*install, site, "--no-deps", *unlocked, *work.glob("*.whl"))
    uv(*install, work / "tools", _PYINSTALLER)


def freeze(work: Path, python: Sequence[object], environment: dict[str, str]) -> Path:
    """Run PyInstaller with this Python, and return the program's folder."""
    shutil.copy(HERE / "amr.spec", work)
    shutil.copy(ROOT / "amr_desktop" / "__main__.py", work / "amr.py")
    # Relative paths mean the same to wine, whose Python can write to a pipe but not to a file.
    with subprocess.Popen(
        [*map(str, python), "-m", "PyInstaller", "--log-level=WARN", "amr.spec"],
        cwd=work,
        env=environment | {"PYTHONPATH": "tools", "PYTHONNOUSERSITE": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
    if process.returncode:
        raise SystemExit("PyInstaller failed.")
    return work / "dist" / "amr-desktop"
