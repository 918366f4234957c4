"""Five players on small decks, scaled up to the full deck."""

from dataclasses import replace

from benchmarks.games import FULL_DECK_RANKS, Game
from benchmarks.measurement import Measurement
from benchmarks.ours import Ours
from benchmarks.units import figure, memory_text
from gametree.rules import Rules
from solver.methods.registry import make_job
from solver.methods.two_card.size import pass_work, solve_size

_THREADS = 2


def measure_scaling(ours: Ours, game: Game) -> Measurement:
    measured = ours.solve_time(game, _THREADS)
    small = Rules(game.players, 2, ranks=game.ranks)
    times = pass_work(replace(small, ranks=FULL_DECK_RANKS)) / pass_work(small)
    hours = measured.seconds * _THREADS * times / 3600
    predicted = solve_size(make_job(small, "points", None, "cfr"), starts_warm=False).memory
    note = (
        f"{memory_text(int(predicted))} predicted; the full deck is {figure(times)} times the "
        f"work, or {figure(hours)} core-hours"
    )
    return replace(measured, note=note)
