"""The public tree of a two-card hand's first trick, as flat arrays.

The second trick plays itself, so these are all the choices of a card. The tree is the same after
every run of bids. Of the side suits not yet shown only the first is visited, and stands for all.
Under All-Trump one suit stands for all at the lead if the cycle is whole, and never after it.

Cards go by their `numbering`. A *slot* is one choice between two cards, shared by twin hands. A
*context* is what decides the slots of a node: the suit led and the suits shown.
Saved solutions depend on the order of nodes and slots.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gametree.cards import ALL_TRUMP, Card
from gametree.numbering import numbering
from gametree.rules import Rules
from gametree.symmetry import hand_classes, has_whole_cycle, suit_renaming, tells_suits_apart
from gametree.tricks import ruffing_suit
from gametree.ways import Way, ways_to_win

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
    nodes: NDArray[np.void]  # NODE records, each parent before its children
    dealt: NDArray[np.bool_]  # [card]: False for a turned-up card
    hand_class: Ints  # [card, card]
    slots: Ints  # [context, played, kept]: 2 * slot, plus 1 if `played` is the slot's second card
    slot_cards: Ints  # [context, slot, 2]: one hand that has the slot
    slot_counts: Ints  # [context]
    by_suit: Ints  # [context, suit played, suit kept]: ILLEGAL, FORCED, or 0 for a choice
    takeover: Ints  # [suit led, winning card, suit]: the lowest rank that beats it, or `ranks`
    # [suit led + 1, suit, the hand's other suit]: whether summaries of play call the card a trump
    is_trump: NDArray[np.bool_]
    twin_suits: Ints  # [suit visited, suit that it stands for, suit]: that suit's name in the visit
    ladders: Ints  # [way]: the suit of the card that wins the last trick
    roles: Ints  # [way, suit]: NOBODY, FOLLOWERS or ANYONE


def _shown_after(rules: Rules, shown: int, suit: int) -> int:
    return rules.suits if rules.trump == ALL_TRUMP else max(shown, suit + 1)


class PublicTree:
    """The nodes at which a seat picks its first card; the root is the opening lead."""

    def __init__(self, rules: Rules, merges_twins: bool = True) -> None:
        """Without `merges_twins`, every real node and hand is there, and stands for itself."""
        self.rules = rules
        has_twins = merges_twins and not tells_suits_apart(rules)
        # How many suits have no twin before any card is played.
        self._shown_at_lead = int(rules.has_trump_suit) if has_twins else rules.suits
        self.suits, self.cards, self.number = numbering(rules)
        self._dealt = np.array([card in rules.deck for card in self.cards])
        counts = self._count_nodes()
        contexts = dict.fromkeys((led, shown) for _, led, shown in counts)
        self._contexts = {context: place for place, context in enumerate(contexts)}
        self._slots = self._build_slots()
        self.node_counts, rows = [0] * rules.players, [0] * rules.players  # [seat]
        for (seat, led, shown), count in counts.items():
            self.node_counts[seat] += count
            rows[seat] += count * int(self._slots[-1][self._contexts[led, shown]])
        # [seat], then the end. Rows run seat by seat, so that a table can end before the dealer's.
        self.first_rows = [0, *accumulate(rows)]

    def _count_nodes(self) -> Counter[tuple[int, int, int]]:
        """By (seat, suit led, suits shown), so that a game can be sized without being built."""
        rules, counts = self.rules, Counter[tuple[int, int, int]]()
        in_suit = self._dealt.reshape(rules.suits, rules.ranks).sum(axis=1).tolist()

        def visit(suits: list[int], shown: int, nodes: int) -> None:
            counts[len(suits), suits[0] if suits else NO_CARD, shown] += nodes
            for suit in range(min(shown + 1, rules.suits) if len(suits) < rules.players - 1 else 0):
                if left := in_suit[suit] - suits.count(suit):
                    visit([*suits, suit], _shown_after(rules, shown, suit), nodes * left)

        visit([], self._shown_at_lead, 1)
        return counts

    @cached_property
    def _beats(self) -> list[list[list[bool]]]:
        """[suit led, winning card, card]"""
        beats, cards = self.rules.beats, self.cards
        return [
            [[beats(card, best, led) for card in cards] for best in cards] for led in self.suits
        ]

    @cached_property
    def layout(self) -> Layout:
        rules, nodes = self.rules, self._build_nodes()
        order = np.argsort(nodes["seat"], kind="stable")
        rows = self._slots[-1][nodes["context"][order]]
        nodes["row"][order] = np.cumsum(rows) - rows
        beaten = ~np.array(self._beats).reshape(rules.suits, -1, rules.suits, rules.ranks)
        legal = np.array([self._legal_by_suit(led) for led, _ in self._contexts])
        return Layout(
            rules.ranks,
            nodes,
            self._dealt,
            self._build_hand_classes(),
            *self._slots,
            np.where(legal, np.where(legal.swapaxes(1, 2), 0, FORCED), ILLEGAL),
            beaten.sum(axis=3),
            self._build_trumps(),
            self._build_twin_suits(),
            *self._build_ways(),
        )

    def _build_nodes(self) -> NDArray[np.void]:
        rules, rows = self.rules, []

        def visit(path: list[int], winning: int, winner: int, shown: int, twins: int) -> None:
            seat, led = len(path), path[0] // rules.ranks if path else NO_CARD
            context = self._contexts[led, shown]
            row = [seat, path[-1] if path else NO_CARD, led, winning, winner, shown, twins, context]
            rows.append(row)
            if seat < rules.players - 1:
                for card in dealt:
                    suit = card // rules.ranks
                    if suit <= shown and card not in path:
                        wins = not path or self._beats[led][winning][card]
                        visit(
                            [*path, card],
                            card if wins else winning,
                            seat if wins else winner,
                            _shown_after(rules, shown, suit),
                            twins * (rules.suits - shown) if suit == shown else twins,
                        )
            row += [len(rows), 0]

        dealt = np.flatnonzero(self._dealt).tolist()
        visit([], NO_CARD, 0, self._shown_at_lead, 1)
        return np.array([tuple(row) for row in rows], dtype=NODE).view(np.recarray)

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
            if has_whole_cycle(self.rules) and not shown:
                kept_suit = (suit - suit[:, None]) % self.rules.suits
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

    def _build_trumps(self) -> NDArray[np.bool_]:
        """On lead under All-Trump, a card counts as a trump if it would ruff the other one."""
        trump, suits = self.rules.trump, self.suits
        return np.array(
            [
                [[suit == ruffing_suit(trump, led or other) for other in suits] for suit in suits]
                for led in (None, *suits)
            ]
        )

    def _build_twin_suits(self) -> Ints:
        def name(visited: str, twin: str, suit: str) -> str:
            if self.rules.trump == ALL_TRUMP:
                return suit_renaming(self.rules, [Card(2, twin)])[suit]
            return {visited: twin, twin: visited}.get(suit, suit)

        names = [self.suits.index(name(*suits)) for suits in product(self.suits, repeat=3)]
        return np.reshape(names, (len(self.suits),) * 3)

    def _build_ways(self) -> tuple[Ints, Ints]:
        def role(way: Way, suit: str) -> int:
            return NOBODY if suit in way.barred else ANYONE if suit in way.leads else FOLLOWERS

        ways = [way for ladder in self.suits for way in ways_to_win(self.rules, ladder)]
        roles = [[role(way, suit) for suit in self.suits] for way in ways]
        return np.array([self.suits.index(way.ladder) for way in ways]), np.array(roles)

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
