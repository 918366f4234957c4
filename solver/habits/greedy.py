"""Greedy play for a hand of any size: take the trick if that is cheap or safe, else play low.

After Vincent Endrahadi, "Winning the Trick as Defender in Contract Bridge Card Game Using Greedy
Algorithm". Departures: only legal cards count, a lead is a master if there is one, a winning
partner comes before a master, a trump is never wasted under a higher one, and a throw spares
trumps. In Cutthroat nobody has a partner, and equal ranks tie instead of going by suit.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from gametree.cards import ACE, Card
from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.tricks import ruffing_suit

SUIT_TIES = "CDHS"  # the paper's worked deal forces C, D, S; the place of H is chosen


class TrickRules(Protocol):
    @property
    def trump(self) -> str: ...

    def trick_winner(self, trick: Sequence[Card]) -> int: ...


class GreedyRule(StrEnum):
    LEAD_MASTER = "lead a master"
    LEAD_LOW = "lead low"
    PARTNER_WINNING = "partner is winning"
    WIN_WITH_MASTER = "win with a master"
    FOLLOW_LOW = "follow low"
    RUFF = "ruff"
    THROW = "throw"


class GreedyPick(NamedTuple):
    cards: list[Card]  # of one rank
    rule: GreedyRule


def greedy_choice(
    rules: TrickRules,
    legal: Sequence[Card],
    trick: Sequence[Card],
    harmless: Collection[Card],
    partnered: bool = False,
) -> GreedyPick:
    """`harmless` holds the player's own cards and those out of play before this trick."""

    def is_master(card: Card) -> bool:
        return all(Card(rank, card.suit) in harmless for rank in range(card.rank + 1, ACE + 1))

    def takes_over(card: Card) -> bool:
        return rules.trick_winner([*trick, card]) == len(trick)

    if not trick:
        if masters := [card for card in legal if is_master(card)]:
            return GreedyPick(highest(masters), GreedyRule.LEAD_MASTER)
        return GreedyPick(throw(rules, legal), GreedyRule.LEAD_LOW)
    led = trick[0].suit
    if partnered and rules.trick_winner(trick) == len(trick) - 2:
        return GreedyPick(throw(rules, legal, led), GreedyRule.PARTNER_WINNING)
    if legal[0].suit == led:
        top = max(legal)
        if takes_over(top) and is_master(top):
            return GreedyPick([top], GreedyRule.WIN_WITH_MASTER)
        return GreedyPick(lowest(legal), GreedyRule.FOLLOW_LOW)
    if ruffs := [card for card in legal if takes_over(card)]:
        return GreedyPick(lowest(ruffs), GreedyRule.RUFF)
    return GreedyPick(throw(rules, legal, led), GreedyRule.THROW)


def greedy_cards(
    rules: Rules, hand: Sequence[Card], trick: Sequence[Card], fallen: Collection[Card] = ()
) -> list[Card]:
    """The cards among which a greedy Cutthroat seat splits evenly. `fallen` is earlier tricks."""
    led = trick[0].suit if trick else None
    legal = rules.legal_cards(hand, led, any(card.suit == rules.trump for card in fallen))
    turned = parse_cards(rules.turned) if rules.turned else ()
    return greedy_choice(rules, legal, trick, {*hand, *fallen, *turned}).cards


def throw(rules: TrickRules, cards: Sequence[Card], led: str | None = None) -> list[Card]:
    """The lowest cards, sparing trumps. Under All-Trump those depend on the suit `led`."""
    spared = ruffing_suit(rules.trump, led)
    return lowest([card for card in cards if card.suit != spared] or cards)


def lowest(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.rank == min(cards).rank]


def highest(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.rank == max(cards).rank]


def first_by_suit(tied: Sequence[Card]) -> Card:
    return min(tied, key=lambda card: SUIT_TIES.index(card.suit))
