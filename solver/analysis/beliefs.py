"""What beliefs about one seat's hand come to. Cards are spelled, as advice spells them."""

from collections import Counter
from collections.abc import Mapping
from math import comb

Beliefs = Mapping[str, float]  # the chance of each hand, such as "AS 5H"


def _hand_size(hands: Beliefs) -> int:
    return len(next(iter(hands)).split())


def chance_of_any(hands: Beliefs, cards: set[str], unseen: int) -> tuple[float, float]:
    """The chance of holding one of `cards`: as believed, and if dealt blind from the unseen."""
    size = _hand_size(hands)
    believed = sum(chance for hand, chance in hands.items() if cards.intersection(hand.split()))
    return believed, 1 - comb(unseen - len(cards), size) / comb(unseen, size)


def mean_held(hands: Beliefs, cards: set[str], unseen: int) -> tuple[float, float]:
    """How many of `cards` are held: as believed, and if dealt blind from the unseen."""
    believed = sum(chance * len(cards.intersection(hand.split())) for hand, chance in hands.items())
    return believed, _hand_size(hands) * len(cards) / unseen


def card_chances(hands: Beliefs) -> dict[str, float]:
    """The chance of holding each card, the likeliest first."""
    chances: Counter[str] = Counter()
    for hand, chance in hands.items():
        chances.update(dict.fromkeys(hand.split(), chance))
    return dict(chances.most_common())
