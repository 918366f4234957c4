"""Following suit and winning a trick, in Cutthroat and in bridge.

A `trump` is a suit, NO_TRUMP or ALL_TRUMP.
"""

from collections.abc import Sequence

from gametree.cards import ALL_TRUMP, NO_TRUMP, Card

_NEXT_IN_CYCLE = dict(zip("CDHS", "DHSC", strict=True))


def ruffing_suit(trump: str, led: str | None) -> str | None:
    """The suit that beats the one led. Under All-Trump there is none until the lead."""
    if trump == ALL_TRUMP:
        return _NEXT_IN_CYCLE[led] if led else None
    return None if trump == NO_TRUMP else trump


def following(hand: Sequence[Card], led: str | None) -> tuple[Card, ...]:
    """The cards of the suit led, or else the whole hand."""
    return tuple(card for card in hand if card.suit == led) or tuple(hand)


def beats(trump: str, card: Card, winning: Card, led: str) -> bool:
    """Whether `card` takes over a trick that `winning` holds so far."""
    if card.suit == winning.suit:
        return card.rank > winning.rank
    return card.suit == ruffing_suit(trump, led)


def trick_winner(trump: str, trick: Sequence[Card]) -> int:
    """The place of the winning card, counted from the lead."""
    best = 0
    for place, card in enumerate(trick):
        if beats(trump, card, trick[best], trick[0].suit):
            best = place
    return best
