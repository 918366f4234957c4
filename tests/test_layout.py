"""Rules of layout that the import linter cannot state."""

import ast
import subprocess
import sys
from collections import Counter

import grimp
import pytest

from tests.support.paths import ROOT

PACKAGES = "gametree", "solver", "reports", "cutthroat"
# Slow to load, or optional.
HEAVY = {"distributed", "jinja2", "matplotlib", "nashpy", "networkx", "numba", "rich", "scipy"}
HEAVY |= {"fastapi", "humanize", "importlib", "loky", "psutil", "pylatexenc", "pyspiel", "tomlkit"}
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8"))
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}


def imported_by(function):
    """The modules that its import statements might name."""
    for node in ast.walk(function):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


@pytest.mark.slow
def test_an_import_inside_a_function_puts_off_a_heavy_library():
    graph = grimp.build_graph(*PACKAGES, include_external_packages=True, cache_dir=None)

    def is_heavy(name):
        loaded = graph.find_upstream_modules(name) if name in graph.modules else ()
        return bool(HEAVY & {name.partition(".")[0], *loaded})

    late = [
        (path, names)
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and (names := list(imported_by(node)))
    ]
    assert late and [(path, names) for path, names in late if not any(map(is_heavy, names))] == []


def test_a_class_name_has_one_meaning():
    """Bridge is another game, with cards, deals and plays of its own."""
    names = Counter(
        node.name
        for path, tree in TREES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.name[0] != "_" and "bridge" not in str(path)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
def test_help_and_one_card_answers_load_nothing_heavy():
    code = (
        "import sys; from cutthroat.cli import run\n"
        "for line in '--help', 'solve -n 4', 'advise -n 4 --hand TS':\n"
        "    assert not run(line.split())\n"
        "sys.exit(' '.join({'numba', 'scipy', 'matplotlib', 'networkx'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
