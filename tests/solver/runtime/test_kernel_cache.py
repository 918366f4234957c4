"""Trouble with the cache of compiled code costs a compile, and nothing else."""

import errno
import os
import runpy
import subprocess
import sys
import time
from pathlib import Path

import numba
import pytest

from solver.runtime.events import Compiling, Overrun, Trouble
from solver.runtime.kernel_cache import KernelCache
from solver.runtime.scope import Scope, within
from solver.runtime.sources import with_imports
from tests.support.paths import ROOT

TINY = """
from solver.runtime.compiling import entry_point

@entry_point("a doubler")
def double(number):
    return 2 * number
"""
ALLOCATING = """
import numba, numpy
from solver.runtime.kernel_cache import KernelCache

@numba.njit
def double(number):
    return numpy.full(2, number).sum()

double._cache = KernelCache(double.py_func)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder := tmp_path / "compiled"))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def source(tmp_path, folder):
    (source := tmp_path / "tiny.py").write_text(TINY)
    return source


@pytest.fixture
def notes_from_doubling(source, monkeypatch):
    """Each call defines the function anew, as a new process would."""
    monkeypatch.setitem(sys.modules, "tiny", type(sys)("tiny"))

    def double(number=21, **scope):
        heard = []
        with within(Scope(heard.append, **scope)):
            assert runpy.run_path(str(source), run_name="tiny")["double"](number) == 2 * number
        return list(map(type, heard))

    return double


DAMAGE = {
    "empty": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 2],
    "last byte lost": lambda whole: whole[:-1],
    "machine code zeroed": lambda whole: whole.replace(whole[400:900], bytes(500)),
    "another file": lambda whole: b"Not compiled code.\n" * 9,
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(damage, folder, notes_from_doubling):
    assert [notes_from_doubling() for _ in range(2)] == [[Compiling], []]
    (file,) = folder.glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [notes_from_doubling() for _ in range(2)] == [[Compiling], []]


def test_a_full_disk_gets_a_note_and_leaves_no_part_of_a_file(
    folder, notes_from_doubling, monkeypatch
):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail)
    assert notes_from_doubling() == [Compiling, Trouble]
    assert not list(folder.glob("*/*"))


def test_a_file_that_can_be_neither_read_nor_replaced_gets_a_note(folder, notes_from_doubling):
    notes_from_doubling()
    (file,) = folder.glob("*/*")
    file.unlink()
    file.mkdir()
    assert notes_from_doubling() == [Compiling, Trouble]


def test_each_kind_of_call_has_its_own_file_and_never_runs_anothers(folder, notes_from_doubling):
    assert [notes_from_doubling(number) for number in (1, 1.25, 2, 2.25)] == [
        *[[Compiling]] * 2,
        *[[]] * 2,
    ]
    one, other = folder.glob("*/*")
    one.write_bytes(other.read_bytes())
    assert sorted(map(len, map(notes_from_doubling, (1, 1.25)))) == [0, 1]


def test_compiling_says_when_it_will_pass_the_time_limit(notes_from_doubling, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    assert [notes_from_doubling(late_at=5) for _ in range(2)] == [[Compiling, Overrun], []]


def test_clearing_the_cache_removes_damaged_code_and_keeps_the_rest(
    command, folder, notes_from_doubling
):
    notes_from_doubling()
    (sound,) = folder.glob("*/*")
    ours = Path(KernelCache(with_imports).cache_path)
    whole = sound.read_bytes()
    kept = {"sound.kernel": whole, "thesis.tex": b""}
    removed = {"empty.kernel": b"", "cut.kernel": whole[:-1], "killed.kernel.1f.partial": whole}
    for name, content in (kept | removed).items():
        (ours / name).write_bytes(content)
    entries = command("cache clear --format json").json["entries"]
    assert {entry["file"] for entry in entries} >= set(removed)
    assert {path.name for path in ours.iterdir()} == set(kept)


@pytest.mark.slow
@pytest.mark.parametrize(("code", "wakes"), [(TINY, False), (ALLOCATING, True)], ids=["no", "yes"])
def test_a_new_process_wakes_the_compiler_only_for_code_that_needs_it(code, wakes, source):
    source.write_text(
        f"{code}\nimport sys\n"
        "print(double(21), len(double.stats.cache_hits), 'numba.np.linalg' in sys.modules)"
    )
    command, settings = [sys.executable, source], os.environ | {"PYTHONPATH": str(ROOT)}
    runs = [subprocess.check_output(command, env=settings, text=True) for _ in range(2)]
    assert runs == ["42 0 True\n", f"42 1 {wakes}\n"]
