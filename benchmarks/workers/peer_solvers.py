"""The peers behind one interface. Each reads the text of an exported .efg file."""

import tempfile
from collections.abc import Callable
from types import SimpleNamespace
from typing import Protocol


class PeerSolver(Protocol):
    def step(self) -> None:
        """One iteration, in which every seat moves."""

    def nash_conv(self) -> float:
        """The seats' gains from best responses, summed, in points per hand."""


class LiteEfgDcfr:
    def __init__(self, efg: str, threads: int) -> None:
        import LiteEFG
        import pyspiel
        from LiteEFG.baselines import DCFR

        game = pyspiel.load_efg_game(efg)
        LiteEFG.set_threads(threads)
        self._players = game.num_players()
        # Only OpenSpielEnv's converter: its constructor also builds an OpenSpiel policy table, of
        # many gigabytes, that solving never uses and that would count against the peer's memory.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as converted:
            LiteEFG.OpenSpielEnv._write_game(SimpleNamespace(game=game), converted)
            converted.flush()
            del game
            self._env = LiteEFG.FileEnv(converted.name, traverse_type="Enumerate")
        self._graph = DCFR.graph()
        self._env.set_graph(self._graph)

    def step(self) -> None:
        # The stock `update_graph` moves only the first two players.
        for player in range(1, self._players + 1):
            self._env.update(self._graph.strategy, upd_player=player)

    def nash_conv(self) -> float:
        # We may certify either the latest strategy or the average, so the peer may too.
        strategies = self._graph.strategy, self._graph.avg_strategy
        return min(sum(self._env.exploitability(strategy)) for strategy in strategies)


class OpenSpielCfrPlus:
    def __init__(self, efg: str, threads: int) -> None:
        """It has no use for more than one thread."""
        import pyspiel

        self._measure = pyspiel.nash_conv
        self._game = pyspiel.load_efg_game(efg)
        self._solver = pyspiel.CFRPlusSolver(self._game)

    def step(self) -> None:
        self._solver.evaluate_and_update_policy()

    def nash_conv(self) -> float:
        policies = self._solver.current_policy(), self._solver.average_policy()
        return min(self._measure(self._game, policy) for policy in policies)


SOLVERS: dict[str, Callable[[str, int], PeerSolver]] = {
    "liteefg": LiteEfgDcfr,
    "openspiel": OpenSpielCfrPlus,
}
