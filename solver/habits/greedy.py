"""Greedy play for a hand of any size: take the trick if that is cheap or safe, else play low.

After Vincent Endrahadi, "Winning the Trick as Defender in Contract Bridge Card Game Using Greedy
Algorithm". Departures: nobody has a partner, only legal cards count, a lead is a master if there is
one, a trump is never wasted under a higher one, and equal ranks tie instead of going by suit.
"""

from collections.abc import Collection, Sequence

from gametree.cards import ACE, Card
from gametree.rules import Rules


def greedy_cards(
    rules: Rules, hand: Sequence[Card], trick: Sequence[Card], fallen: Collection[Card] = ()
) -> list[Card]:
    """The cards among which a greedy seat splits evenly. `fallen` holds the earlier tricks."""

    def is_master(card: Card) -> bool:
        higher = (Card(rank, card.suit) for rank in range(card.rank + 1, ACE + 1))
        return all(c in hand or c in fallen or str(c) == rules.turned for c in higher)

    led = trick[0].suit if trick else None
    legal = rules.legal_cards(hand, led, any(card.suit == rules.trump for card in fallen))
    if not trick:
        return highest([card for card in legal if is_master(card)]) or throw(rules, legal)
    winning = trick[rules.trick_winner(trick)]
    if legal[0].suit == led:
        top = max(legal)
        return [top] if rules.beats(top, winning) and is_master(top) else lowest(legal)
    return lowest([card for card in legal if rules.beats(card, winning)]) or throw(rules, legal)


def throw(rules: Rules, cards: Sequence[Card]) -> list[Card]:
    """The lowest cards, sparing trumps."""
    return lowest([card for card in cards if card.suit != rules.trump] or cards)


def lowest(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.rank == min(cards).rank]


def highest(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.rank == max(cards).rank]
