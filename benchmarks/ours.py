"""Measures one revision of Cutthroat."""

import json
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import quote

from benchmarks.games import PEER_TARGET, Game
from benchmarks.measurement import Certificate, Failure, Measurement, median
from benchmarks.processes import ROOT, Finished, run_worker
from benchmarks.revisions import extract

_ANNOUNCEMENT = "Compiling"
_ANSWERED = 0, 3  # 3 is an answer short of its target, which the certificate shows
_REPEATED_CALLS = 9
_TINY_RANKS = 3


class Ours:
    def __init__(self, source: Path, scratch: Path) -> None:
        self.source, self._scratch = source, scratch
        self._warmed: set[int] = set()
        self._caches: dict[str, Path] = {}  # what each command left in its cache
        self._races: dict[Game, list[Measurement]] = {}

    def command(
        self,
        line: str,
        *,
        warm: int | None,
        runs: int = 1,
        after: str | None = None,
        **settings: object,
    ) -> Measurement:
        """The whole command, with the kernels for `warm` players compiled.

        Its cache starts empty, or as a copy of what the command `after` left.
        """
        if warm:
            self._warm(warm)
        if after and after not in self._caches:
            raise Failure(f"it needs the cache of `{after}`")
        run = partial(self._run, line, after, **settings)
        return median([_read(_without_compiling(run)) for _ in range(runs)])

    def estimate(self, line: str, runs: int) -> Measurement:
        """A whole command whose answer has no certificate."""
        finished = (_without_compiling(lambda: self._run(line)) for _ in range(runs))
        return median([Measurement(run.seconds, run.memory) for run in finished])

    def solve_time(self, game: Game, threads: int) -> Measurement:
        """One `ct.solve`, without starting Python, loading compiled code or printing."""
        return self._calls(game, None, 1, CUTTHROAT_THREADS=threads)[0]

    def compile_time(self, players: int) -> Measurement:
        """How much longer a tiny solve takes with nothing compiled than it does the next time."""
        line, numba_cache = f"solve {Game(players, ranks=_TINY_RANKS).flags}", self._new_folder()
        first, second = (self._run(line, NUMBA_CACHE_DIR=numba_cache) for _ in range(2))
        measured = replace(_read(first), seconds=first.seconds - second.seconds)
        if _ANNOUNCEMENT not in first.err:
            return replace(measured, fault="compiling was not announced")
        return replace(measured, note=f"announced; {first.seconds:.1f} s in all")

    def first_call(self, game: Game) -> Measurement:
        return self._race(game)[0]

    def repeated_call(self, game: Game) -> Measurement:
        return median(self._race(game)[1:])

    def worker(self, script: str, *arguments: object) -> Finished:
        """A script of `workers/`, with an empty cache. The revision's own knows its internals."""
        root = self.source if (self.source / "benchmarks/workers" / script).exists() else ROOT
        return run_worker(script, arguments, self._settings(self._new_folder()), root=root)

    def revision(self, name: str) -> Path:
        """A folder with the files of another git revision."""
        if not (folder := self._scratch / f"revision-{quote(name, safe='')}").exists():
            extract(name, folder)
        return folder

    def stalls(self, games: int, to_win: bool = False) -> Measurement:
        finished = self.worker("stalls.py", games, 0, *["win"] * to_win)
        stalled = finished.report
        fault = f"{len(stalled)} stalled, the first being {stalled[0]}" if stalled else ""
        return Measurement(
            finished.seconds, finished.memory, "" if fault else "none stalled", fault=fault
        )

    def export(self, game: Game) -> Path:
        path = self._scratch / f"{game.players}-{game.suits}-{game.ranks}.efg"
        if not path.exists():
            arguments = ["command", "export", *game.flags.split(), "--out", path]
            run_worker("ours.py", arguments, self._settings(self._new_folder()))
        return path

    def _race(self, game: Game) -> list[Measurement]:
        """Our side of the comparison with the peers: a first call, then the repeats."""
        if game not in self._races:
            calls = self._calls(game, PEER_TARGET, 1 + _REPEATED_CALLS)
            settings = self._settings(self._new_folder())
            gap = run_worker("ours.py", ["uniform", game.json], settings).report["gap"]
            self._races[game] = [replace(call, uniform_gap=gap) for call in calls]
        return self._races[game]

    def _calls(
        self, game: Game, target: float | None, count: int, **settings: object
    ) -> list[Measurement]:
        """Calls of `ct.solve` in one process, in order."""
        self._warm(game.players)
        arguments = ["library", game.json, json.dumps(target), count]
        finished = run_worker("ours.py", arguments, self._settings(self._new_folder()) | settings)
        certified = _certified(finished, Certificate.from_json(finished.report["answer"]))
        return [replace(certified, **trace) for trace in finished.report["traces"]]

    def _warm(self, players: int) -> None:
        if players not in self._warmed:
            command = "respond --habit 1=trump" if players < 5 else "solve --method cfr"
            self._run(f"{command} {Game(players, ranks=_TINY_RANKS).flags}")
            self._warmed.add(players)

    def _run(self, line: str, after: str | None = None, **settings: object) -> Finished:
        cache = self._new_folder()
        if after:
            shutil.copytree(self._caches[after], cache, dirs_exist_ok=True)
        arguments = ["command", *line.split(), "--format", "json"]
        finished = run_worker("ours.py", arguments, self._settings(cache) | settings, _ANSWERED)
        self._caches[line] = cache
        return finished

    def _settings(self, cache: Path) -> dict[str, object]:
        return {"PYTHONPATH": self.source, "CUTTHROAT_CACHE": cache}

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _without_compiling(run: Callable[[], Finished]) -> Finished:
    """A large game may need a kernel that the warm-up did not: if so, time it again."""
    finished = run()
    return run() if _ANNOUNCEMENT in finished.err else finished


def _read(finished: Finished) -> Measurement:
    measured = _certified(finished, Certificate.from_json(json.loads(finished.out)))
    traces = finished.report["traces"]
    return replace(measured, curve=traces[0]["curve"]) if traces else measured


def _certified(finished: Finished, certificate: Certificate) -> Measurement:
    fault = "" if certificate.meets_target else f"stopped at NashConv {certificate.nash_conv:.2g}"
    return Measurement(finished.seconds, finished.memory, fault=fault, certificate=certificate)
