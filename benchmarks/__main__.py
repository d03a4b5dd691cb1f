"""`python -m benchmarks [TOPIC...]` prints a table for each topic, or for all of them."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.timing import HEADING

if __name__ == "__main__":
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    topics = [path.stem for path in modules if "\ndef rows(" in path.read_text(encoding="utf-8")]
    if unknown := set(sys.argv[1:]) - set(topics):
        sys.exit(f"There is no topic {unknown.pop()}. Choose from: {', '.join(topics)}.")
    for topic in sys.argv[1:] or topics:
        print(f"\n### {topic}\n\n{HEADING}")
        for row in import_module(f"benchmarks.{topic}").rows():
            print(row, flush=True)
