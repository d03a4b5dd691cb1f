"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from amr_desktop.cli import COMMANDS, application

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [text for name, text in found if re.fullmatch(language, name)]


def test_the_first_run_and_the_python_example_work(amr, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "command-line.md"
    for line in filter(None, blocks(page, "sh")[0].splitlines()):
        done = amr(*shlex.split(line)[1:])
        assert done.returncode == int(line.startswith("amr inspect")), (line, done.stderr)
    exec(blocks(page, "python")[0], {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_exists(page):
    text = page.read_text("utf-8")
    lines = re.findall(r"`amr ([a-z][^`]*)`", text) + re.findall(r"^amr ([a-z].*)", text, re.M)
    for name, *words in map(str.split, lines):
        assert name in COMMANDS
        command = typer.main.get_command(application([name])).commands[name]
        known = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(words))) <= known, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
