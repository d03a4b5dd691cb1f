"""`python -m benchmarks [TOPIC...]` prints a table for each topic, or for all of them."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.timing import HEADING


def topics() -> dict[str, str]:
    """Each module that has rows, and what it says of itself. Importing them all would be slow."""
    paths = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    sources = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    return {
        name: ast.get_docstring(ast.parse(source))
        for name, source in sources.items()
        if "\ndef rows(" in source
    }


def main(asked: list[str]) -> None:
    known = topics()
    if unknown := set(asked) - set(known):
        sys.exit(f"There is no topic {unknown.pop()}. Choose from: {', '.join(known)}.")
    if len(asked) != 1:
        # A process for each, so that none inherits another's heap, threads or sound card.
        command = [sys.executable, "-m", "benchmarks"]
        failed = [name for name in asked or known if subprocess.call([*command, name])]
        sys.exit(f"These topics did not finish: {', '.join(failed)}." if failed else 0)
    print(f"\n### {asked[0]}\n\n{known[asked[0]]}\n\n{HEADING}", flush=True)
    for row in import_module(f"benchmarks.{asked[0]}").rows():
        print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
