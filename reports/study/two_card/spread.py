"""The chapter's section on how far values move from one equilibrium to another."""

from collections.abc import Sequence
from functools import partial

from reports.document import Heading
from reports.study.content import Part
from reports.study.phrases import seat_words
from reports.study.sources import Sources
from reports.study.two_card.games import LARGEST_TABLE, game_label, game_words, games_table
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
            sources.used[f"{game_words(rules)}, two cards, ties to the {name} card"] = solution
            found.append(solution)
    return found


def widest_spread(families: Sequence[Family]) -> float:
    return max(float(value_spreads(family).max()) for family in families)


def spread_section(families: Sequence[Family]) -> list[Part]:
    widest = max(families, key=lambda family: value_spreads(family).max())
    rules, gap = widest[0].rules, max(float(solution.nash_conv) for solution in widest)
    rows = [
        [game_label(f[0].rules), len(f), *map(points, value_spreads(f))] for f in families if f[1:]
    ]
    alone = [game_words(family[0].rules) for family in families if len(family) == 1]
    note = f"No second equilibrium was computed for {listed(alone)}." if alone else ""
    title = "Highest value less lowest, in points per hand"
    return [
        Heading("How far values move between equilibria"),
        f"By at least {points(widest_spread(families))} points per hand: that is the spread for "
        f"{seat_words(rules, int(value_spreads(widest).argmax()))} at {game_words(rules)}, between "
        f"strategies in none of which any seat can gain more than {gap:.4f}.",
        "One reason is that a seat whose own score is settled must still play a card, and its "
        "choice can make or break another seat's bid. The usual solve splits such ties evenly. "
        "Here each game is solved again, starting with every choice of card set one way or the "
        "other, and each result is certified to the same target. A few restarts cannot find "
        "every equilibrium, so these figures are lower bounds on the true spread.",
        games_table("spread", title, ["Players", "Found"], rows, note),
    ]
