"""The manual's links lead somewhere, and the output that it shows is what the commands print.

A ```console block is `$ cutthroat ...` and then its output. A line `...` stands for omitted lines.
"""

import re
import shlex

import pytest

from tests.support.paths import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.S | re.M)


def links_of(page):
    """Each link within the project, as a path and an anchor that may be empty."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples_of(page):
    for line, shown in re.findall(r"```console\n\$ cutthroat (.*?)\n(.*?)```", text_of(page), re.S):
        compiles = "--cards" in line
        yield pytest.param(line, shown, id=line, marks=[pytest.mark.slow] * compiles)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        (path, anchor)
        for path, anchor in links_of(page)
        if not path.exists() or (anchor and anchor not in anchors_of(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {path for path, _ in links_of(README)} == {README}


@pytest.mark.parametrize("page", [README, ROOT / "docs/tutorial.md"], ids=lambda page: page.name)
def test_no_shown_output_escapes_the_check(page):
    assert len(list(examples_of(page))) == text_of(page).count("```console") > 0


@pytest.mark.parametrize(("line", "shown"), [it for page in PAGES for it in examples_of(page)])
def test_the_output_shown_is_what_the_command_prints(command, monkeypatch, line, shown):
    monkeypatch.setenv("COLUMNS", "80")
    outcome = command("", *shlex.split(line))
    printed = "".join(f"{row.rstrip()}\n" for row in outcome.out.splitlines())
    rows = (r"(?:.*\n)+?" if row == "..." else f"{re.escape(row)}\n" for row in shown.splitlines())
    assert outcome.status == 0
    assert re.fullmatch("".join(rows), printed), f"The command now prints:\n{printed}"
