"""Ways to tamper with saved solutions, and to be sure that one was read."""

import pytest

from solver.methods import registry as methods
from solver.runtime.archive import Archive, write_archive
from solver.storage import solutions


def forbid_solving(monkeypatch):
    monkeypatch.setattr(methods, "run", lambda *_: pytest.fail("solved again"))


def rewritten(path, change):
    archive = Archive(path, solutions.KIND, solutions.VERSION)
    meta, arrays = archive.meta, dict(archive)
    change(meta, arrays)
    write_archive(path, meta, arrays)
