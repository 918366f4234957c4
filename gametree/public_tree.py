"""The public tree of a two-card hand's first trick, as flat arrays.

The second trick plays itself, so these are all the choices of a card. The tree is the same after
every run of bids. Of the side suits not yet shown only the first is visited, and stands for all.

Cards are numbered `suit * ranks + rank`, with trump as suit 0 and ranks rising. A *slot* is one
choice between two cards, shared by twin hands. A *context* is what decides the slots of a node:
the suit led and the suits shown. Saved solutions depend on the order of nodes and slots.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gametree.cards import NO_TRUMP, Card
from gametree.rules import Rules
from gametree.symmetry import hand_classes

Ints = NDArray[np.int64]

# What `slots` holds for playing one card and keeping another, where that is no stored choice.
ILLEGAL, FORCED, EVEN = -1, -2, -3  # EVEN: the two cards are each other's twins
# Who may hold a suit's cards without spoiling a win of the last trick.
NOBODY, FOLLOWERS, ANYONE = 0, 1, 2
NO_CARD = -1

NODE = np.dtype(
    [
        ("seat", np.int32),  # to act
        ("card", np.int32),  # played to get here
        ("led", np.int32),  # suit
        ("winning", np.int32),  # the card that holds the trick so far
        ("winner", np.int32),  # its seat
        ("shown", np.int32),  # suits from this one on are still interchangeable
        ("twins", np.int32),  # how many real nodes this one stands for
        ("context", np.int32),
        ("end", np.int32),  # its subtree is the nodes from itself up to here
        ("row", np.int64),  # of its first slot in a strategy table
    ],
    align=True,
)


class Layout(NamedTuple):
    """The arrays that compiled code reads."""

    ranks: int
    trumps: int  # the cards numbered below this
    nodes: NDArray[np.void]  # NODE records, each parent before its children
    dealt: NDArray[np.bool_]  # [card]: False for a turned-up card
    hand_class: Ints  # [card, card]
    slots: Ints  # [context, played, kept]: 2 * slot, plus 1 if `played` is the slot's second card
    slot_cards: Ints  # [context, slot, 2]: one hand that has the slot
    slot_counts: Ints  # [context]
    takeover: Ints  # [winning card, suit]: the lowest rank that beats it; `ranks` if none does
    ladders: Ints  # [way]: the suit of the card that wins the last trick
    roles: Ints  # [way, suit]: NOBODY, FOLLOWERS or ANYONE


class PublicTree:
    """The nodes at which a seat picks its first card; the root is the opening lead."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._fixed_suits = int(rules.trump != NO_TRUMP)
        self.suits = rules.trump * self._fixed_suits + rules.side_suits
        self.cards = [Card(rank, suit) for suit in self.suits for rank in rules.deck_ranks]
        self.number = {card: number for number, card in enumerate(self.cards)}
        self._dealt = np.array([card in rules.deck for card in self.cards])
        self._beats = [[rules.beats(card, best) for card in self.cards] for best in self.cards]
        self._contexts: dict[tuple[int, int], int] = {}
        nodes = self._build_nodes()
        slots, slot_cards, slot_counts = self._build_slots()
        self._assign_rows(nodes, slot_counts)
        beaten = ~np.array(self._beats).reshape(len(self.cards), rules.suits, rules.ranks)
        self.layout = Layout(
            rules.ranks,
            rules.ranks * self._fixed_suits,
            nodes,
            self._dealt,
            self._build_hand_classes(),
            slots,
            slot_cards,
            slot_counts,
            beaten.sum(axis=2),
            *self._build_ways(),
        )

    def _build_nodes(self) -> NDArray[np.void]:
        rules, rows = self.rules, []

        def visit(path: list[int], winning: int, winner: int, shown: int, twins: int) -> None:
            seat, led = len(path), path[0] // rules.ranks if path else NO_CARD
            context = self._contexts.setdefault((led, shown), len(self._contexts))
            row = [seat, path[-1] if path else NO_CARD, led, winning, winner, shown, twins, context]
            rows.append(row)
            if seat < rules.players - 1:
                for card in dealt:
                    suit = card // rules.ranks
                    if suit <= shown and card not in path:
                        wins = not path or self._beats[winning][card]
                        visit(
                            [*path, card],
                            card if wins else winning,
                            seat if wins else winner,
                            max(shown, suit + 1),
                            twins * (rules.suits - shown) if suit == shown else twins,
                        )
            row += [len(rows), 0]

        dealt = np.flatnonzero(self._dealt).tolist()
        visit([], NO_CARD, 0, self._fixed_suits, 1)
        return np.array([tuple(row) for row in rows], dtype=NODE).view(np.recarray)

    def _assign_rows(self, nodes: NDArray[np.void], slot_counts: Ints) -> None:
        """Rows run seat by seat, so that a table can end before the dealer's."""
        order = np.argsort(nodes["seat"], kind="stable")
        counts = slot_counts[nodes["context"][order]]
        nodes["row"][order] = np.cumsum(counts) - counts
        per_seat = np.bincount(nodes["seat"][order], weights=counts).astype(np.int64)
        self.first_rows: list[int] = [0, *np.cumsum(per_seat).tolist()]  # [seat], then the end

    def _build_slots(self) -> tuple[Ints, Ints, Ints]:
        size, ranks = len(self.cards), self.rules.ranks
        suit, rank = np.divmod(np.arange(size), ranks)
        slots = np.empty((len(self._contexts), size, size), np.int64)
        slot_cards = np.zeros((len(self._contexts), size * size // 2, 2), np.int64)
        slot_counts = np.zeros(len(self._contexts), np.int64)
        is_hand = np.outer(self._dealt, self._dealt) & ~np.eye(size, dtype=bool)
        for (led, shown), context in self._contexts.items():
            legal = self._legal_by_suit(led)[np.ix_(suit, suit)] & is_hand
            # Twins get one key: unshown suits are renamed in the order played, kept.
            played_suit = np.minimum(suit, shown)[:, None]
            is_second_unshown = (played_suit == shown) & (suit[:, None] != suit)
            kept_suit = np.where(suit < shown, suit, shown + is_second_unshown)
            key = (played_suit * ranks + rank[:, None]) * size + kept_suit * ranks + rank
            is_stored = legal & legal.T & (key != key.T)
            keys, slot = np.unique(np.maximum(key, key.T)[is_stored], return_inverse=True)
            slots[context] = np.where(legal, np.where(legal.T, EVEN, FORCED), ILLEGAL)
            slots[context][is_stored] = 2 * slot + (key < key.T)[is_stored]
            slot_cards[context, : len(keys)] = np.column_stack(np.divmod(keys, size))
            slot_counts[context] = len(keys)
        return slots, slot_cards, slot_counts

    def _legal_by_suit(self, led: int) -> NDArray[np.bool_]:
        """[suit played, suit kept]; legality never depends on rank."""
        led_suit = None if led == NO_CARD else self.suits[led]
        hands = [[(Card(2, played), Card(3, kept)) for kept in self.suits] for played in self.suits]
        return np.array(
            [[hand[0] in self.rules.legal_cards(hand, led_suit) for hand in row] for row in hands]
        )

    def _build_hand_classes(self) -> Ints:
        classes = np.zeros((len(self.cards), len(self.cards)), np.int64)
        for index, twins in enumerate(hand_classes(self.rules).twins):
            for first, second in twins:
                classes[self.number[first], self.number[second]] = index
        return classes + classes.T

    def _build_ways(self) -> tuple[Ints, Ints]:
        """A *way* to win the last trick is to hold the top card of one suit, its ladder.

        That wins unless some suit trumps it, and if the suit led is the ladder or loses to it.
        """

        def role(ladder: str, suit: str) -> int:
            if self.rules.beats(Card(2, suit), Card(3, ladder)):
                return NOBODY
            return ANYONE if self.rules.beats(Card(3, ladder), Card(2, suit)) else FOLLOWERS

        roles = [[role(ladder, suit) for suit in self.suits] for ladder in self.suits]
        return np.arange(len(self.suits)), np.array(roles)

    def children(self, node: int) -> Iterator[int]:
        ends = self.layout.nodes["end"]
        child = node + 1
        while child < ends[node]:
            yield child
            child = int(ends[child])

    def path(self, played: Sequence[Card]) -> list[int]:
        """The nodes from the root through `played`, whose side suits must come in deck order."""
        path, cards = [0], self.layout.nodes["card"]
        for card in played:
            path.append(next(c for c in self.children(path[-1]) if cards[c] == self.number[card]))
        return path


@lru_cache(maxsize=8)
def public_tree(rules: Rules) -> PublicTree:
    return PublicTree(rules)
