"""Turns rules, cards and weights into the kernel's records."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from math import comb
from pathlib import Path

import numpy as np

from gametree import tricks
from gametree.cards import ALL_TRUMP, RANK_LETTERS, SUITS, Card
from gametree.errors import InputError
from gametree.files.saving import replacing
from gametree.hand import Action, History
from gametree.rules import FULL_DECK, Rules
from solver.runtime.arrays import Array
from solver.search.books import book_number, read_books
from solver.search.kernel import data
from solver.search.kernel.data import Record, records
from solver.search.kernel.layers import packed

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTS_VERSION = 3  # raise it with any change to what the networks are shown, or give

NUMBER = {
    Card(rank, suit): data.SUIT_BITS * place + rank - 2
    for place, suit in enumerate(SUITS)
    for rank in RANK_LETTERS
}
CARD = {number: card for card, number in NUMBER.items()}


def action_number(action: Action) -> int:
    return NUMBER[action] if isinstance(action, Card) else action


def shown_actions(history: History) -> tuple[Array, int]:
    """Every bid and card so far, and `DESK.first_bidder`. Hidden bids are made in each trial."""
    actions = [*history.shown_bids, *map(action_number, history.played)]
    return np.array(actions, np.int64), len(history.bids) - len(history.shown_bids)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


def cards_in(mask: int) -> tuple[Card, ...]:
    cards, rest = [], int(mask)
    while rest:
        cards.append(CARD[number := rest.bit_length() - 1])
        rest ^= 1 << number
    return tuple(cards)


@cache
def _beaters(trump: str) -> Array:
    masks = np.zeros((len(SUITS), data.ACTIONS), np.int64)
    for place, led in enumerate(SUITS):
        for winning, number in NUMBER.items():
            masks[place, number] = mask_of(
                c for c in NUMBER if tricks.beats(trump, c, winning, led)
            )
    return masks


def _aims(scores: Array) -> tuple[Array, float]:
    """For each bid, the shares of what is at stake, and the stake's usual size in points.

    The shares are the reward for making it, and what each further trick adds on either side.
    """
    size = len(scores)
    stakes = np.zeros((size, 3))
    for bid, row in enumerate(scores):
        over, under = np.diff(row[bid + 1 :]), np.diff(row[:bid])
        near = [row[tricks] for tricks in (bid - 1, bid + 1) if 0 <= tricks < size]
        slopes = [steps.mean() if len(steps) else 0.0 for steps in (over, under)]
        stakes[bid] = row[bid] - np.mean(near), *slopes
    sizes = abs(stakes).sum(axis=1, keepdims=True)
    return stakes / np.where(sizes > 0, sizes, 1), float(sizes[: size // 3 + 2].mean()) or 1.0


@lru_cache(maxsize=256)
def table_record(rules: Rules, rivalry: float = 0.0) -> Array:
    """One TABLE, with no habits. Copy it before changing it."""
    if rules.is_forehead:
        raise InputError(
            f"There are no estimates for a hand in which {rules.reshapings['forehead']}."
        )
    tables, size = records(data.TABLE), rules.cards + 1
    table, scores = tables[0], np.array(rules.scores, np.float64)
    table.players, table.cards, table.deck = rules.players, rules.cards, mask_of(rules.deck)
    table.trumps = mask_of(card for card in NUMBER if card.suit == rules.trump)
    table.is_all_trump, table.rivalry = rules.trump == ALL_TRUMP, rivalry
    table.hook, table.free_lead = rules.has_hook, rules.free_lead
    table.book = data.NONE if rivalry else book_number(rules)
    table.together = rules.bids_together
    table.first_leader = data.NONE if rules.leader_needs_bids else rules.first_leader(())
    ruffers = (tricks.ruffing_suit(rules.trump, led) for led in SUITS)
    table.ruffer = [SUITS.index(suit) if suit else data.NONE for suit in ruffers]
    table.beaters = _beaters(rules.trump)
    table.scores[:size, :size] = scores
    misses = scores[~np.eye(size, dtype=bool)].reshape(size, -1)
    table.is_all_or_nothing = not rivalry and not np.ptp(misses, axis=1).any()
    table.aims[:size], table.unit = _aims(scores)
    return tables


def _misses() -> Array:
    counts = range(FULL_DECK + 1)
    ways = np.array([[comb(pool, dealt) for dealt in counts] for pool in counts], np.float64)
    unseen, dealt, wanted = np.ix_(counts, counts, counts)
    return ways[np.maximum(unseen - wanted, 0), dealt] / np.maximum(ways[unseen, dealt], 1)


def set_weights(knowledge: Record, weights: Mapping[str, Array]) -> None:
    for name, array in weights.items():
        if name == "play_weights_0":
            knowledge.turn_weights, knowledge.card_weights = map(
                packed, np.split(array, [data.TURN_INPUTS])
            )
        elif array.ndim == 2:  # the kernel's layer may be wider
            knowledge[name][:, : array.shape[1]] = packed(array)
        else:
            knowledge[name][: len(array)] = array


def knowledge_of(weights: Mapping[str, Array]) -> Record:
    knowledge = records(data.KNOWLEDGE)[0]
    knowledge.misses, knowledge.books = _misses(), read_books()
    set_weights(knowledge, weights)
    return knowledge


def read_weights(path: Path) -> dict[str, Array]:
    with np.load(path) as file:
        weights = dict(file)
    if (version := int(weights.pop("version", 1))) != WEIGHTS_VERSION:
        raise InputError(
            f"{path} holds weights of version {version}, and this program needs version "
            f"{WEIGHTS_VERSION}. Install it again, or run: make model ARGS=--afresh"
        )
    return weights


def write_weights(path: Path, weights: Mapping[str, Array]) -> None:
    with replacing(path) as file:
        np.savez(file, allow_pickle=False, version=WEIGHTS_VERSION, **weights)


@cache
def trained_knowledge() -> Record:
    return knowledge_of(read_weights(WEIGHTS))


def new_context(table: Record, knowledge: Record, clauses: Array) -> data.Context:
    """With working space of its own, so for one thread."""
    positions = records(data.POSITION, data.PAST + table.players * (table.cards + 1) + 1)
    return data.Context(table, knowledge, records(data.DESK)[0], positions, clauses)
