"""What the source must avoid for Debian 12's Python 3.11.2, which the Linux package carries."""

import re
from pathlib import Path

import amr_desktop


def test_no_group_has_a_possessive_quantifier():
    """Before 3.11.5, `(?:x)++` can match wrongly. `(?>(?:x)+)` means the same, and works."""
    sources = list(Path(amr_desktop.__file__).parent.rglob("*.py"))
    possessive = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert sources
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []
