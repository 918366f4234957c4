"""The cache of the study's seeded samples."""

import runpy

from reports.study.sources import Sources
from solver.runtime import sources
from solver.storage.cache import usual_folder


def test_a_sample_is_kept_until_its_arguments_or_its_own_sources_change(
    command, monkeypatch, tmp_path, cache_folder
):
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    package, calls = tmp_path / "solver", []
    package.mkdir()
    (package / "used.py").touch()
    (tmp_path / "experiment.py").write_text(
        "def compute(seed):\n"
        "    calls.append(seed)\n"
        "    return {1: (seed, 0.5)}\n"
        "def never_called():\n"
        "    from solver.used import something\n"
    )
    compute = runpy.run_path(str(tmp_path / "experiment.py"), {"calls": calls})["compute"]

    def sample(seed):
        return Sources(quick=True, cache=usual_folder()).sampled("some deals", compute, seed)

    assert sample(1) == sample(1) == {"1": [1, 0.5]}
    sample(2)
    (package / "other.py").write_text("edited")
    sample(1)
    assert calls == [1, 2]
    for name in ("used.py", "weights.npz"):
        (package / name).write_text("edited")
        sample(1)
    assert calls == [1, 2, 1, 1]
    listed = command("cache --format json").json["entries"]
    assert [(entry["kind"], entry["game"]) for entry in listed] == [("sample", "some deals")] * 4
    for file in cache_folder.iterdir():
        file.write_text("damaged")
    assert sample(1) == {"1": [1, 0.5]}
    command("cache clear")
    assert not list(cache_folder.iterdir())
