"""Fingerprints of this project's code, so that nothing made by other code is ever reused."""

import hashlib
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^ *from ((?:gametree|solver)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def _file_of(module: str) -> Path | None:
    """Every start asks about hundreds of names, for which pathlib is too slow."""
    path = os.path.join(ROOT, *module.rstrip(".").split(".")) + ".py"
    return Path(path) if os.path.isfile(path) else None


@cache
def _imports(source: Path) -> list[Path]:
    modules = (
        _file_of(f"{package}.{name}")
        for package, names in _IMPORT.findall(source.read_text(encoding="utf-8"))
        for name in ("", *re.findall(r"\b[a-z_]+\b", names))  # a name may itself be a module
    )
    return [module for module in modules if module]


def with_imports(source: Path) -> list[Path]:
    """The file, and every file of `gametree` and `solver` that it imports however indirectly."""
    found = [source]
    for each in found:
        found += [module for module in _imports(each) if module not in found]
    return found


def digest_of(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@cache
def code_digest() -> str:
    """Changes with any code that could move the last digit of a solution."""
    from importlib.metadata import version  # slow to load, though far quicker than numba

    sources = (file for name in ("gametree", "solver") for file in (ROOT / name).rglob("*.py"))
    return f"{digest_of(sorted(sources))} {np.__version__} {version('numba')}"
