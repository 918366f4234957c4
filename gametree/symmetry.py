"""Side suits that nobody has shown are interchangeable: hands that differ only so are twins.

Under All-Trump no two suits can change places. There, twins differ by a turn of the whole cycle,
which is possible only before the lead and with all four suits in the deck.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, permutations

from gametree.cards import ACE, ALL_TRUMP, SUITS, Card
from gametree.rules import Rules

Hand = tuple[Card, ...]

# The kinds of two-card hand. Saved solutions depend on their order.
TWO_TRUMPS, ONE_TRUMP, SUITED, UNSUITED = KINDS = range(4)


def by_strength(rules: Rules, hand: Iterable[Card]) -> Hand:
    """Trumps first, then by falling rank."""
    return tuple(sorted(hand, key=lambda card: (card.suit != rules.trump, -card.rank)))


def kind_of(rules: Rules, hand: Hand) -> int:
    trumps = sum(card.suit == rules.trump for card in hand)
    if trumps:
        return TWO_TRUMPS if trumps == 2 else ONE_TRUMP
    return SUITED if hand[0].suit == hand[1].suit else UNSUITED


def has_whole_cycle(rules: Rules) -> bool:
    """Whether this is All-Trump with every suit in the deck, so that all four suits are alike."""
    return rules.trump == ALL_TRUMP and rules.suits == len(SUITS)


def tells_suits_apart(rules: Rules) -> bool:
    """Whether this is All-Trump with a gap in the cycle, so that no hand has a twin."""
    return rules.trump == ALL_TRUMP and 1 < rules.suits < len(SUITS)


def suit_renaming(rules: Rules, cards: Iterable[Card]) -> dict[str, str]:
    """Renames the side suits so that `cards` shows them in deck order; trump keeps its name.

    Under All-Trump it turns the cycle so that the first card is a spade, if the cycle is whole.
    """
    shown = [card.suit for card in cards if card.suit != rules.trump]
    if rules.trump == ALL_TRUMP:
        # SUITS runs round the cycle, backwards.
        turn = SUITS.index(shown[0]) if shown and has_whole_cycle(rules) else 0
        return {suit: SUITS[place - turn] for place, suit in enumerate(rules.deck_suits)}
    order = dict.fromkeys([*shown, *rules.side_suits])
    return {rules.trump: rules.trump} | dict(zip(order, rules.side_suits, strict=True))


@lru_cache(maxsize=32)
def suit_symmetries(rules: Rules) -> list[dict[str, str]]:
    """Every renaming of the suits that leaves the game as it is. The first changes nothing."""
    orders = permutations(rules.side_suits)
    shown = (suit_renaming(rules, [Card(ACE, suit) for suit in order]) for order in orders)
    names = dict.fromkeys(tuple(name[suit] for suit in rules.deck_suits) for name in shown)
    return [dict(zip(rules.deck_suits, each, strict=True)) for each in names]


def renamed(cards: Iterable[Card], renaming: dict[str, str]) -> Hand:
    return tuple(Card(card.rank, renaming[card.suit]) for card in cards)


def canonical_hand(rules: Rules, hand: Iterable[Card]) -> Hand:
    """The one twin that stands for a hand before any card is played."""
    ordered = by_strength(rules, hand)
    if len(ordered) > 2:
        twins = (renamed(ordered, renaming) for renaming in suit_symmetries(rules))
        return max(by_strength(rules, sorted(twin, reverse=True)) for twin in twins)
    is_pair = rules.trump == ALL_TRUMP and ordered[0].rank == ordered[-1].rank
    orders = (ordered, ordered[::-1]) if is_pair else (ordered,)
    return max(renamed(order, suit_renaming(rules, order)) for order in orders)


class HandClasses:
    """Every hand that a seat can be dealt, with twins in one class."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        twins: dict[Hand, list[Hand]] = {}
        for hand in combinations(rules.deck, rules.cards):
            twins.setdefault(canonical_hand(rules, hand), []).append(hand)
        # Saved solutions depend on this order.
        self.hands: Sequence[Hand] = sorted(twins)
        self.twins: Sequence[Sequence[Hand]] = [twins[hand] for hand in self.hands]
        self._index = {hand: index for index, hand in enumerate(self.hands)}

    def __len__(self) -> int:
        return len(self.hands)

    @cached_property
    def sizes(self) -> list[int]:
        return [len(twins) for twins in self.twins]

    def index(self, hand: Iterable[Card]) -> int:
        return self._index[canonical_hand(self._rules, hand)]


@lru_cache(maxsize=32)
def hand_classes(rules: Rules) -> HandClasses:
    return HandClasses(rules)
