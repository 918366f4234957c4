"""What a solution has the seat to act do, with every hand that it could hold."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gametree.cards import SUITS
from gametree.hand import Action, History, InfoSet
from gametree.rules import Rules
from gametree.symmetry import Hand, hand_classes
from solver.analysis.exploring.walk import cards_to_name, possible_cards
from solver.core.solution import Solution
from solver.runtime.arrays import Number

_MOST_CARDS = 2


class SeatRange(NamedTuple):
    """In the bidding each hand stands for its twins. In the play every hand is listed."""

    hands: Sequence[Hand]
    chances: Sequence[Mapping[Action, Number]]  # by hand
    is_possible: Sequence[bool]  # by hand: whether the solution can come here with it


class BidOdds(NamedTuple):
    arises: float  # the chance of the earlier bids
    shares: dict[int, float]  # how often each bid follows them. It is empty if they never arise.


def has_range(rules: Rules) -> bool:
    """Larger hands are too many to list, and so are the views of a forehead hand."""
    return rules.cards <= _MOST_CARDS and not rules.is_forehead


def bid_odds(solution: Solution, history: History) -> BidOdds:
    bids, strategy = history.as_seen.bids, solution.strategy
    reach = np.array(strategy.hand_reach(bids), float)
    made = np.array(strategy.bid_chances(bids), float) @ reach
    legal = history.rules.legal_bids(bids) if reach.any() else ()
    return BidOdds(float(reach.sum()), {bid: float(made[bid] / reach.sum()) for bid in legal})


def seat_range(solution: Solution, history: History) -> SeatRange:
    return (_bidding if history.is_bidding else _playing)(solution, history.as_seen)


def _bidding(solution: Solution, history: History) -> SeatRange:
    hands, strategy = hand_classes(history.rules).hands, solution.strategy
    table, legal = strategy.bid_chances(history.bids), history.rules.legal_bids(history.bids)
    chances: list[Mapping[Action, Number]] = [
        {bid: table[bid][hand] for bid in legal} for hand in range(len(hands))
    ]
    is_possible = [bool(reach > 0) for reach in strategy.hand_reach(history.bids)]
    return SeatRange(hands, chances, is_possible)


@lru_cache(maxsize=8)
def _class_of(rules: Rules) -> dict[frozenset[object], int]:
    """Quicker than `HandClasses.index`, for a pass over every hand."""
    twins = enumerate(hand_classes(rules).twins)
    return {frozenset(hand): index for index, alike in twins for hand in alike}


def _playing(solution: Solution, history: History) -> SeatRange:
    rules, seat, strategy = history.rules, history.seat, solution.strategy
    cards = sorted(possible_cards(history), key=lambda card: (SUITS.index(card.suit), -card.rank))
    hands = list(combinations(cards, cards_to_name(history)))
    own, classes = history.played_by(seat), _class_of(rules)
    makes_bid = strategy.bid_chances(rules.as_heard(history.bids[:seat]))[history.bids[seat]]
    first_turn = history.played.index(own[0]) if own else 0
    before = History(rules, history.bids, history.played[:first_turn])

    def is_possible(held: Hand) -> bool:
        dealt = tuple(sorted((*own, *held)))
        if not makes_bid[classes[frozenset(dealt)]]:
            return False
        return not own or bool(strategy.policy(InfoSet(before, dealt)).get(own[0], 0) > 0)

    chances = [strategy.policy(InfoSet(history, tuple(sorted(hand)))) for hand in hands]
    return SeatRange(hands, chances, list(map(is_possible, hands)))
