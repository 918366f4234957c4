"""Ways to tamper with saved solutions, and to be sure that one was read."""

import pytest

from solver.core.records import KIND, VERSION
from solver.methods.registry import METHODS
from solver.runtime.archive import Archive, write_archive


def forbid_solving(monkeypatch):
    for method in METHODS:
        monkeypatch.setattr(method, "solve", lambda *_: pytest.fail("solved again"))


def rewritten(path, change):
    archive = Archive(path, KIND, VERSION)
    meta, arrays = archive.meta, dict(archive)
    change(meta, arrays)
    write_archive(path, meta, arrays)
