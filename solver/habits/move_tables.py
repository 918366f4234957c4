"""A seat's play of three or more cards, tabulated over the moves of the explicit tree."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from gametree.cards import Card
from gametree.rules import Rules
from gametree.symmetry import Hand, by_strength, renamed, suit_symmetries
from solver.core.tree_listing import listed_trees
from solver.core.turns import PlayTurn, habit_turn
from solver.habits.play_tables import ChooseCard, PlayTable
from solver.runtime.scope import check_cancelled, warn_if_late

_CHOICE_SECONDS = 50e-6  # on one core of a recent machine


def situation_count(rules: Rules, seat: int) -> int:
    """With twins counted apart, and for each of its own bids."""
    layouts = (tree.layout for tree in listed_trees(rules).trees)
    return (rules.cards + 1) * sum(int(it.twins[it.seats == seat].sum()) for it in layouts)


def tabulate_moves(rules: Rules, seat: int, choose: ChooseCard, notices_bid: bool) -> PlayTable:
    """[own bid, sequence]. It asks about one of each set of twins."""
    trees, bids = listed_trees(rules), range(rules.cards + 1 if notices_bid else 1)
    table = np.zeros((len(bids), trees.size))
    choices = sum(int((tree.layout.seats == seat).sum()) for tree in trees.trees)
    warn_if_late("tabulating a habit of play", choices * _CHOICE_SECONDS)

    @cache
    def answers(hand: Hand, *trick: Any) -> list[Mapping[Card, Fraction]]:
        check_cancelled()
        return [choose(PlayTurn(rules, seat + 1, hand, bid, *trick)) for bid in bids]

    for tree in trees.trees:
        part = table[:, trees.span(tree.bids)]
        for turn, moves in tree.turns(tree.bids, np.flatnonzero(tree.layout.seats == seat)):
            it = habit_turn(turn)
            assert isinstance(it, PlayTurn)
            by_bid = answers(it.hand, it.led, it.winning, tuple(sorted(it.fallen)), it.won)
            for card, move in moves.items():
                part[:, move] = [float(chances.get(card, 0)) for chances in by_bid]
        part /= tree.layout.shares
    return np.broadcast_to(table, (rules.cards + 1, trees.size))


def unlike_twin(
    choose: ChooseCard, turn: PlayTurn, chances: Mapping[Card, Fraction]
) -> PlayTurn | None:
    """A turn that differs only in the names of its suits, and is played differently."""
    rules = turn.rules
    for name in suit_symmetries(rules)[1:]:
        twin = replace(
            turn,
            hand=by_strength(rules, sorted(renamed(turn.hand, name), key=rules.deck.index)),
            led=turn.led and name[turn.led],
            winning=turn.winning and renamed([turn.winning], name)[0],
            fallen=tuple(sorted(renamed(turn.fallen, name))),
        )
        if choose(twin) != dict(zip(renamed(chances, name), chances.values(), strict=True)):
            return twin
    return None
