"""The cache of the study's seeded samples."""

from reports.study.sources import Sources
from solver.storage import results
from solver.storage.cache import usual_folder


def test_a_sample_is_kept_until_its_parameters_or_its_own_sources_change(
    command, monkeypatch, tmp_path, cache_folder
):
    monkeypatch.setattr(results, "_ROOT", tmp_path)
    (tmp_path / "used").mkdir()
    calls = []

    def compute(seed):
        calls.append(seed)
        return {1: (seed, 0.5)}

    def sample(seed):
        return Sources(quick=True, cache=usual_folder()).sampled(
            "some deals", compute, ["used"], seed=seed
        )

    assert sample(1) == sample(1) == {"1": [1, 0.5]}
    sample(2)
    (tmp_path / "other.py").write_text("edited")
    sample(1)
    assert calls == [1, 2]
    (tmp_path / "used" / "code.py").write_text("edited")
    sample(1)
    assert calls == [1, 2, 1]
    listed = command("cache --format json").json["entries"]
    assert [(entry["kind"], entry["game"]) for entry in listed] == [("sample", "some deals")] * 3
    for file in cache_folder.iterdir():
        file.write_text("damaged")
    assert sample(1) == {"1": [1, 0.5]}
    command("cache clear")
    assert not list(cache_folder.iterdir())
