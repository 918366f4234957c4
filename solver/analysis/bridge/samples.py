"""Solves seeded random deals. A sample has one record for each deal, fit for JSON.

A deal depends only on its number and size, so that samples in different strains can be paired.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Concatenate, ParamSpec

from gametree.bridge.deals import DECK, FULL_HAND, SEATS, Deal, left_of, random_deal, shuffled
from gametree.bridge.play import Position
from gametree.bridge.strains import AT3, Strain
from gametree.cards import NO_TRUMP, SUITS, Card
from solver.analysis.sampling import sample_each
from solver.bridge import policies
from solver.bridge.last_trick import leaders_chance
from solver.bridge.lines import PricedCard, play_out
from solver.bridge.open_hands import OpenHands
from solver.bridge.par import trick_table
from solver.habits.greedy import GreedyRule

DealRecord = dict[str, Any]
Rest = ParamSpec("Rest")

_DEFENCES = "greedy", "lowest", "random"
FIT = 8  # cards of a suit between partners
_MASTER_RULES = GreedyRule.LEAD_MASTER, GreedyRule.WIN_WITH_MASTER
_POLICIES: dict[str, Callable[[Random], policies.CardRule]] = {
    "greedy": lambda _: policies.greedy,
    "lowest": lambda _: policies.lowest,
    "random": policies.at_random,
    "shortest": lambda _: policies.leading_by_length(min),
    "longest": lambda _: policies.leading_by_length(max),
}


def _each_deal(
    measure: Callable[Concatenate[OpenHands, int, Rest], DealRecord],
) -> Callable[Concatenate[int, Rest], list[DealRecord]]:
    """Turns a measure of one numbered deal into a sample, which is first told how many deals."""

    def sample(deals: int, /, *args: Rest.args, **kwargs: Rest.kwargs) -> list[DealRecord]:
        own = threading.local()

        def run(number: int) -> DealRecord:
            if not hasattr(own, "solver"):
                own.solver = OpenHands()
            return measure(own.solver, number, *args, **kwargs)

        return sample_each(run, range(deals))

    return sample


def numbered_deal(number: int, cards: int = FULL_HAND) -> Deal:
    return random_deal(Random(number), cards)


def high_card_points(cards: Iterable[Card]) -> int:
    """4 for an ace, down to 1 for a jack."""
    return sum(max(card.rank - 10, 0) for card in cards)


def side_cards(deal: Deal, side: int) -> tuple[Card, ...]:
    return deal.hands[side] + deal.hands[side + 2]


def stronger_side(deal: Deal) -> int:
    return max((0, 1), key=lambda side: high_card_points(side_cards(deal, side)))


def column(sample: Iterable[DealRecord], key: str) -> list[float]:
    return [record[key] for record in sample]


def random_last_trick(strain: Strain) -> str:
    """The chance that its leader's side wins it, as a fraction that JSON can hold."""
    return str(leaders_chance(strain))


def _line(
    solver: OpenHands, opening: Position, number: int, policy: str | None = None, side: int = 0
) -> list[PricedCard]:
    """One side keeps to the policy. Best play draws lots between equally good cards."""
    random = Random(f"play {number}")
    choose = _POLICIES[policy](random) if policy else None
    return play_out(
        solver,
        opening,
        lambda position: choose(position) if choose and position.seat % 2 == side else None,
        lambda position: shuffled(position.legal_cards, random),
    )


def _lost(moves: Iterable[PricedCard]) -> int:
    return sum(move.lost for move in moves)


@_each_deal
def leads(solver: OpenHands, number: int, strain: Strain, cards: int) -> DealRecord:
    deal = numbered_deal(number, cards)
    openings = [Position.opening(deal, strain, seat) for seat in range(len(SEATS))]
    tricks = [each.tricks_of(each.leader, solver.value(each)) for each in openings]
    return {"leaders_tricks": sum(tricks) / len(tricks)}


@_each_deal
def best_lines(solver: OpenHands, number: int, strain: Strain, cards: int) -> DealRecord:
    opening = Position.opening(numbered_deal(number, cards), strain, 0)
    closing = _line(solver, opening, number)[len(SEATS) - 1 :: len(SEATS)]
    tricks = [(*move.before.trick, move.card) for move in closing]
    places = [opening.strain.trick_winner(trick) for trick in tricks]
    trumped = [t[place].suit != t[0].suit for t, place in zip(tricks, places, strict=True)]
    return {
        "lead_changes": sum(place % 2 for place in places) / cards,
        "trumped": sum(trumped) / cards,
        "last_won": places[-1] % 2 == 0,
    }


@_each_deal
def policy_losses(
    solver: OpenHands, number: int, strain: Strain, cards: int, names: Sequence[str]
) -> DealRecord:
    """North-South keep to each policy in turn, and the first lead goes round the table."""
    deal, leader = numbered_deal(number, cards), number % len(SEATS)
    opening = Position.opening(deal, strain, leader)
    record = {"luck": abs(solver.value(opening) - cards / 2)}
    return record | {name: _lost(_line(solver, opening, number, name)) for name in names}


@_each_deal
def tables(solver: OpenHands, number: int) -> DealRecord:
    return trick_table(solver, numbered_deal(number), Strain(AT3))


def shaped_deal(random: Random, north: Sequence[int], south: Sequence[int]) -> Deal:
    """North-South have these lengths in S, H, D and C, and are the stronger side."""
    while True:
        hands: list[list[Card]] = [[], [], []]
        for suit, first, second in zip(SUITS, north, south, strict=True):
            cards = shuffled((card for card in DECK if card.suit == suit), random)
            hands[0] += cards[:first]
            hands[1] += cards[first : first + second]
            hands[2] += cards[first + second :]
        rest = shuffled(hands[2], random)
        deal = Deal.of([hands[0], rest[:FULL_HAND], hands[1], rest[FULL_HAND:]])
        if stronger_side(deal) == 0:
            return deal


@_each_deal
def shaped_tables(
    solver: OpenHands, number: int, north: Sequence[int], south: Sequence[int]
) -> DealRecord:
    """With North and South as declarers only."""
    deal = shaped_deal(Random(f"{north} {south} {number}"), north, south)
    return trick_table(solver, deal, Strain(AT3), declarers=(0, 2))


def natural_opening(deal: Deal) -> Position:
    """The stronger side plays in its longest fit, or with none in no trump."""
    side = stronger_side(deal)
    suit, length = Counter(card.suit for card in side_cards(deal, side)).most_common(1)[0]
    declarer = max(side, side + 2, key=lambda seat: high_card_points(deal.hands[seat]))
    has_fit = length * FULL_HAND >= FIT * deal.size
    return Position.opening(deal, Strain(suit if has_fit else NO_TRUMP), left_of(declarer))


def _could_duck(solver: OpenHands, move: PricedCard) -> bool:
    """Whether a master lost a trick that a low card of its suit would have kept."""
    if not move.lost or move.rule not in _MASTER_RULES:
        return False
    low = min(card for card in move.before.legal_cards if card.suit == move.card.suit)
    value = solver.value(move.before)
    return solver.value_after(move.before, low, value) == value


@_each_deal
def defences(solver: OpenHands, number: int, cards: int) -> DealRecord:
    opening = natural_opening(numbered_deal(number, cards))
    side = opening.leader % 2
    lines = {name: _line(solver, opening, number, name, side) for name in _DEFENCES}
    own = [move for move in lines["greedy"] if move.before.seat % 2 == side]
    by_rule = {rule: [move for move in own if move.rule == rule] for rule in GreedyRule}
    return {name: _lost(moves) for name, moves in lines.items()} | {
        "due": opening.tricks_of(side, solver.value(opening)),
        "cards_by_rule": {rule: len(moves) for rule, moves in by_rule.items()},
        "lost_by_rule": {rule: _lost(moves) for rule, moves in by_rule.items()},
        "missed_ducks": [
            {"lost": move.lost, "after": [str(card) for card in move.before.played]}
            for move in own
            if _could_duck(solver, move)
        ],
    }
