"""An answer to habits beside the equilibrium."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.hand import InfoSet
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.methods.explicit.certificate import on_path
from solver.methods.explicit.kernel import PassSums
from solver.methods.explicit.passes import Passes
from solver.methods.explicit.profile import chances_of
from solver.methods.explicit.stakes import BEST, VALUE
from solver.methods.explicit.strategy import explicit_profile
from solver.runtime.arrays import Array


class CardShift(NamedTuple):
    turn: InfoSet  # it stands for its twins
    before: Card
    after: Card
    how_often: float  # per hand


def value_alone(seat: int, judged: Solution, table: Solution) -> float:
    """If the seat alone follows `judged`, and the rest follow `table`."""
    mixed = explicit_profile(table).with_seat_of(explicit_profile(judged), seat)
    values = Passes(table.job, is_steered=False).run(mixed, 0.0, seat=seat)[:, :, VALUE]
    return float(bid_tree(table.rules).per_seat((mixed.bids * values).sum(axis=1))[seat])


def card_shifts(
    answer: Solution, usual: Solution, seat: int, least: float, rarest: float
) -> Iterator[CardShift]:
    """Where the seat's usual card would lose more than `least`, and the answer plays another."""
    new, old, rules = explicit_profile(answer), explicit_profile(usual), answer.rules
    found: dict[Bids, tuple[Array, Array]] = {}

    def compare(bids: Bids, tree: PlayTree, sums: PassSums) -> None:
        before, layout = chances_of(tree, old.tables[bids]), tree.layout
        moved = chances_of(tree, new.tables[bids]) - before
        lost = sums.tops - tree.sum_by_choice(before * layout.shares * sums.totals[:, BEST])
        rates = tree.sum_by_choice(np.maximum(moved, 0)) * sums.reach[layout.parents] * sums.deals
        matters = (layout.seats == seat) & on_path(tree, sums) & (lost > least * sums.deals)
        found[bids] = moved, rates * matters / bid_tree(rules).deals

    Passes(answer.job, is_steered=False).run(new, 0.0, compare)
    for bids, (moved, rates) in sorted(found.items()):
        choices = np.flatnonzero(rates >= rarest)
        turns = play_trees(rules).after(bids).turns(bids, choices)
        for (turn, moves), rate in zip(turns, rates[choices].tolist(), strict=True):
            cards = sorted(moves, key=lambda card: moved[moves[card]])
            yield CardShift(turn, cards[0], cards[-1], rate)
