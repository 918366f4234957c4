"""Compiled code is keyed by every file that it could inline."""

import pytest

from solver.methods.sampled.sampling import sample
from solver.methods.two_card.kernel.walk import walk
from solver.runtime import sources
from solver.runtime.lanes import LANES
from solver.search.kernel.entries import search


@pytest.mark.parametrize(
    ("kernel", "inlined"),
    [
        (
            walk,
            ["runtime/lanes.py", "methods/two_card/kernel/simd.py", "../gametree/public_tree.py"],
        ),
        (search, ["runtime/bits.py", "search/kernel/features.py", "runtime/compiling.py"]),
        (sample, ["runtime/bits.py", "methods/sampled/views.py", "methods/sampled/tables.py"]),
    ],
    ids=["two cards", "search", "sampled"],
)
def test_a_kernel_is_named_after_what_it_inlines(kernel, inlined):
    function = kernel.py_func
    files = sources.with_imports(sources.ROOT / f"{function.__module__.replace('.', '/')}.py")
    assert {(sources.ROOT / "solver" / name).resolve() for name in inlined} <= set(files)
    assert function.__qualname__.endswith(f"_{sources.digest_of(files)[:12]}_{LANES}")


def test_an_edit_two_imports_away_changes_the_digest(monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    (folder := tmp_path / "solver").mkdir()
    (folder / "top.py").write_text("from solver import (\n    middle,\n)\n")
    (folder / "middle.py").write_text("from solver.far import SIZE\n")
    digests = []
    for name, text in [("far", "SIZE = 8"), ("unused", "SIZE = 9"), ("far", "SIZE = 16")]:
        (folder / f"{name}.py").write_text(text)
        digests.append(sources.digest_of(sources.with_imports(folder / "top.py")))
    assert digests[0] == digests[1] != digests[2]
