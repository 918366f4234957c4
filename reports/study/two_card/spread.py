"""The chapter's section on how far values move from one equilibrium to another."""

from collections.abc import Sequence
from functools import partial

from reports.study.content import Section
from reports.study.phrases import game_words, seat_words
from reports.study.sources import Sources
from reports.study.two_card.games import LARGEST_TABLE, game_label, games_table
from reports.words import listed, points
from solver.analysis.equilibria import solve_leaning, value_spreads
from solver.core.solution import Solution

_LEANS = {"first": 1.0, "second": 0.0}

Family = Sequence[Solution]  # equilibria of one game, the usual one first


def family_of(sources: Sources, usual: Solution) -> Family:
    """The usual one, and those restarts that reach the same target."""
    rules, found = usual.rules, [usual]
    leans = list(_LEANS.items())
    if rules.players == LARGEST_TABLE:  # where each solve is long
        leans = [] if rules.has_trump_suit else leans[:1]
    for name, lean in leans:
        solution = sources.variant(f"lean {lean}", usual, partial(solve_leaning, usual, lean))
        if solution.reached_target:
            sources.used[f"{game_words(rules)}, ties to the {name} card"] = solution
            found.append(solution)
    return found


def widest_spread(families: Sequence[Family]) -> float:
    return max(float(value_spreads(family).max()) for family in families)


def spread_section(families: Sequence[Family]) -> Section:
    widest = max(families, key=lambda family: value_spreads(family).max())
    rules, gap = widest[0].rules, max(float(solution.nash_conv) for solution in widest)
    rows = [
        [game_label(f[0].rules), len(f), *map(points, value_spreads(f))] for f in families if f[1:]
    ]
    alone = [game_words(family[0].rules) for family in families if len(family) == 1]
    note = (
        "Each entry is the seat's highest value less its lowest. The usual solve splits ties "
        "between cards evenly, and the others start with every choice of card set one way or the "
        "other. A few restarts cannot find every equilibrium, so the true spread may be wider."
    )
    note += f" No second equilibrium was computed for {listed(alone)}." if alone else ""
    title = "How far the values differ between equilibria, in points per hand"
    words = (
        "These values belong to one equilibrium of each game, and there are others. A seat whose "
        "own score is settled must still play a card, and its choice can make or break another "
        "seat's bid. Solving again from other starting points moved a value by as much as "
        f"{points(widest_spread(families))} points a hand, for "
        f"{seat_words(rules, int(value_spreads(widest).argmax()))} in the game for "
        f"{game_words(rules)}. Yet in none of that game's solutions can a seat gain more than "
        f"{gap:.4f}."
    )
    return Section([words], [games_table("spread", title, ["Players", "Equilibria"], rows, note)])
