"""The licences of what is bundled: a folder for each part, and a list of them all."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from installer.freeze import HERE

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.I)
_NOT_TEXT = (".py", ".pyc", ".pyi")
_NEED_NO_TEXT = ("LGPL-3.0", "blessing")  # one is in licences/, and SQLite is in the public domain


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    version: str
    terms: str
    texts: dict[str, Path]  # by the name that each is shipped under


def write(folder: Path, work: Path, site: Path, runtime: Iterable[Part]) -> None:
    """`runtime` is Python and its libraries, which do not come as wheels."""
    bundled = set((work / "bundled.txt").read_text(encoding="utf-8").splitlines())
    wheels = [
        wheel
        for wheel in distributions(path=[str(site)])
        if wheel.name != "amr-desktop" and bundled & {file.as_posix() for file in wheel.files}
    ]
    wheels += distributions(name="pyinstaller", path=[str(work / "tools")])  # for its bootloader
    parts = sorted((*runtime, *map(_of_wheel, wheels)), key=lambda part: part.name)
    shutil.copytree(HERE / "licences", folder)
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        for part in parts:
            print(f"{part.name} {part.version}: {part.terms}", file=index)
            if not part.texts and not part.terms.startswith(_NEED_NO_TEXT):
                raise SystemExit(f"{part.name} came without its licence, so it cannot be shipped.")
            for name, text in part.texts.items():
                (folder / part.name / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(text, folder / part.name / name)


def of_conda(prefix: Path) -> Iterator[Part]:
    unused = ("pip", "setuptools", "wheel", "packaging", "tk", "tzdata", "ca-certificates", "ucrt")
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["files"] and package["name"] not in unused:
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            named = {text.name: text for text in texts if text.is_file()}
            yield Part(package["name"], package["version"], package["license"], named)


def _of_wheel(wheel: Distribution) -> Part:
    texts = {
        re.sub(r".*\.dist-info/(licenses/)?", "", file.as_posix()): Path(file.locate())
        for file in wheel.files
        if _LICENCE_FILE.search(file.as_posix())
        and file.suffix not in _NOT_TEXT
        and file.name != "LicenseRef-Qt-Commercial.txt"  # not the terms that Qt is used under
    }
    terms = wheel.metadata.get("License-Expression") or wheel.metadata.get("License", "")
    if not 0 < len(terms) < 100:  # some leave it out, and some give the whole text
        terms = "see its folder"
    return Part(wheel.name.lower(), wheel.version, terms, texts)
