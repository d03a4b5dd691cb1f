"""Running Windows programs on Linux. Wine's workarounds live here, and none is in the product."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def wine(prefix: Path) -> Iterator[dict[str, str]]:
    """The environment of a running Windows 10, kept in this folder."""
    environment = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C runtime, beside the program. The rest would ask or litter.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    }

    def quietly(*command: str) -> None:
        # Wine's services inherit their starter's output, and would hold a pipe open for ever.
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=environment, check=True, **nowhere)

    prefix.mkdir(parents=True, exist_ok=True)
    quietly("wineserver", "--persistent")
    try:
        quietly("wine", "winecfg", "-v", "win10")
        _add_random_numbers(prefix / "drive_c" / "windows" / "system32")
        yield environment
    finally:
        quietly("wineserver", "--kill")  # only this folder's
        # This link to / would lead any tool that walks the checkout through the whole disk.
        (prefix / "dosdevices" / "z:").unlink(missing_ok=True)


def _add_random_numbers(system: Path) -> None:
    """Rust code, such as pydantic's, calls a function that wine 8 knows only by an older name."""
    library, exports = system / "bcryptprimitives.dll", system / "bcryptprimitives.def"
    if not library.exists():
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        link = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, exports]
        subprocess.run(link, check=True)
