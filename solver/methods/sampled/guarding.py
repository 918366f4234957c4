"""What is worked out once for a table, so that no seat takes a dominated action.

An action is *dominated* if another pays no less whatever the hidden cards are, and sometimes more.
"""

from functools import lru_cache
from itertools import product
from math import prod

import numpy as np

from gametree.objective import Objective
from gametree.rules import Rules
from solver.methods.sampled.endings import list_endings
from solver.methods.sampled.game import (
    BIDS,
    ENDINGS,
    FIRST_NOW,
    FIRST_OTHERWISE,
    IS_OVERTAKEN,
    LAST_NOW,
    LAST_OTHERWISE,
    NONE,
    Game,
    build_game,
    tricks_in,
)
from solver.methods.sampled.tables import CONTEXTS, bid_shape, legal_bids
from solver.runtime.arrays import Array

# What other seats do to a lead: they keep a card that beats the leader's last one, or they take
# the first trick and then give that card a chance, or give it none.
_BEATS, _FEEDS, _STARVES = 1, 2, 4
_EFFECTS = 8
_NOW = FIRST_NOW | LAST_NOW
_COUNTED_DECK = 16  # cards: counting a larger one takes too long
_DIGIT = 6  # bits
_TOP_BITS = sum(1 << _DIGIT * place - 1 for place in range(1, 8))


def _has(masks: Array, bits: Array) -> Array:
    return (masks >> bits & 1).astype(bool)


@lru_cache(maxsize=8)
def _endings(rules: Rules, objective: Objective) -> Array:
    """[card, other, lead + 1, ending]: whether it can happen, for a card that may be played."""
    game = build_game(rules, objective)
    hands = np.array([(card, other) for card in game.deck for other in game.deck if card != other])
    masks = np.zeros((len(hands), len(game.suit) + 1), np.int64)
    list_endings(game.guard, hands, masks)
    held = game.hands[tuple(hands.T)]
    forced = held["forced"][:, np.append(NONE, game.suit) + 1]
    masks *= (forced == NONE) | (forced == (hands[:, 0] == held["second"])[:, None])
    found = np.zeros((*game.hands.shape, masks.shape[1], len(ENDINGS)), bool)
    found[tuple(hands.T)] = _has(masks[..., None], np.array(ENDINGS))
    return found


def _effects(game: Game, card: int, other: int, played: Array, kept: Array) -> Array:
    """Of one seat's cards on a lead of `card`, or NONE where it may not play so."""
    guard, suit = game.guard, game.suit
    takes = _has(guard.beaters[card], played)
    feeds = (suit[kept] == suit[other]) | (other < game.trumps)
    effects = _BEATS * _has(guard.beaters[other], kept) + takes * np.where(feeds, _FEEDS, _STARVES)
    return np.where((suit[played] == suit[card]) | (suit[kept] != suit[card]), effects, NONE)


def _tricks_after(effects: int) -> list[tuple[bool, bool]]:
    """The ways in which the leader may win the first trick and the last."""
    if not effects & (_FEEDS | _STARVES):
        return [(True, not effects & _BEATS)]
    return [
        (False, way == _FEEDS and not effects & _BEATS)
        for way in (_FEEDS, _STARVES)
        if effects & way
    ]


def _stock(game: Game, card: int, other: int, unseen: Array) -> tuple[int, Array]:
    """Counts the cards that play alike, as digits of one number: its start, and what each takes.

    Each digit starts with its top bit set, and loses it if too many cards are taken.
    """
    taken = np.zeros(len(game.suit), np.int64)
    if len(game.deck) <= _COUNTED_DECK:
        sets = game.guard.suit_cards, game.guard.beaters
        marks = [_has(masks[own], unseen) for masks in sets for own in (card, other)]
        taken[unseen] = 1 << _DIGIT * np.unique(marks, axis=1, return_inverse=True)[1].ravel()
    return _TOP_BITS + taken.sum(), taken


def _lead_endings(game: Game, card: int, other: int) -> set[int]:
    """For two suits, where the others must play differently. A large deck never runs short."""
    unseen = np.setdiff1d(game.deck, (card, other))
    hands = unseen[np.array(np.triu_indices(len(unseen), 1))]
    orders = hands, hands[::-1]
    now = np.array([_effects(game, card, other, *order) for order in orders])[:, None]
    otherwise = np.array([_effects(game, other, card, *order) for order in orders])
    # A state is the stock, and then the effects on each of the two leads.
    (stock, taken), size = _stock(game, card, other, unseen), _EFFECTS**2
    seats = taken[hands].sum(axis=0) * size + now * _EFFECTS + otherwise
    takes, effects = np.divmod(np.unique(seats[(now >= 0) & (otherwise >= 0)]), size)
    states = np.array([stock * size])
    for _ in range(game.players - 1):
        states = (states[:, None] | effects) - takes * size
        states = np.unique(states[states // size & _TOP_BITS == _TOP_BITS])
    return {
        FIRST_NOW * first
        + LAST_NOW * last
        + FIRST_OTHERWISE * other_first
        + LAST_OTHERWISE * other_last
        + IS_OVERTAKEN * (not (first and other_first))
        for both in np.unique(states % size).tolist()
        for (first, last), (other_first, other_last) in product(
            *map(_tricks_after, divmod(both, _EFFECTS))
        )
    }


@lru_cache(maxsize=8)
def guarded_game(rules: Rules, objective: Objective) -> Game:
    game, endings = build_game(rules, objective), _endings(rules, objective)[:, :, 0]
    leads, by_class = np.zeros_like(game.guard.leads), {}
    for card, other in product(game.deck.tolist(), repeat=2):
        hand = game.hands[card, other]
        if game.suit[card] == game.suit[other] or hand["forced"][0] != NONE:
            continue
        if (key := (hand["hand_class"], hand["first"] == card)) not in by_class:
            now, otherwise = (
                set(np.flatnonzero(endings[cards]) & _NOW)
                for cards in ((card, other), (other, card))
            )
            by_class[key] = sum(
                1 << ending
                for ending in _lead_endings(game, card, other)
                if ending & _NOW in now and ending // FIRST_OTHERWISE & _NOW in otherwise
            )
        leads[card, other] = by_class[key]
    return game._replace(guard=game.guard._replace(is_on=True, leads=leads))


@lru_cache(maxsize=2)
def _comparisons(rules: Rules, objective: Objective, is_leader: bool) -> Array:
    """[square, lead, way, other way, tricks, other tricks]: whether two ways can end so at once.

    A way is a first card, which may depend on the lead. One hand stands for each square.
    """
    game, endings = guarded_game(rules, objective), _endings(rules, objective)
    hands = game.hands[np.ix_(game.deck, game.deck)][np.triu_indices(len(game.deck), 1)]
    hands = hands[np.unique(hands["square"], return_index=True)[1]]
    pairs = np.column_stack([hands["first"], hands["second"]])
    happens = endings[pairs, pairs[:, ::-1]][:, :, slice(1) if is_leader else slice(1, None)]
    together = happens & happens.any(axis=3, keepdims=True)[:, ::-1]  # [hand, way, lead, ending]
    if is_leader:  # with two suits, `endings` hold only for the card that is led
        listed = _has(game.guard.leads[pairs, pairs[:, ::-1]][..., None, None], np.array(ENDINGS))
        is_suited = game.suit[pairs[:, 0]] == game.suit[pairs[:, 1]]
        together[~is_suited] = listed[~is_suited]
    found = np.zeros((prod(bid_shape(rules)[1:]), happens.shape[2], 2, 2, BIDS, BIDS), bool)
    for is_other, possible in enumerate([happens, together]):
        hand, way, lead, ending = np.nonzero(possible)
        tricks = tricks_in(ending), tricks_in(ending // FIRST_OTHERWISE if is_other else ending)
        found[hands["square"][hand], lead, way, way ^ is_other, *tricks] = True
    return found


def sound_bids(rules: Rules, objective: Objective, seat: int) -> Array:
    """[bid cell, bid]: legal, and not dominated over the numbers of tricks that the hand can take.

    Where others' scores count, a bid must also lose more than their scores could change.
    """
    game, possible = build_game(rules, objective), _comparisons(rules, objective, seat == 0)
    fewest = np.minimum.outer(range(BIDS), range(BIDS))
    swings = np.array([np.ptp(game.scores[:, : BIDS - tricks]) for tricks in range(BIDS)])
    swing = game.rivalry * (rules.players - 1 - seat) * swings[fewest]
    # [bid, other bid, tricks, other tricks]
    may_lose = game.scores[:, None, :] - game.scores[:, None, :, None] < swing
    is_way = np.asarray(possible.any(axis=(4, 5)))  # [square, lead, way, other way]
    holds: Array = is_way[..., None, None] & ~np.tensordot(possible, may_lose, ([4, 5], [2, 3]))
    # [square, bid, other bid]: for each way to play the bid, the other has a way that is no worse
    is_matched = (holds.any(axis=3) | ~is_way.max(axis=3)[..., None, None]).all(axis=(1, 2))
    legal = legal_bids(rules, seat).reshape(CONTEXTS, -1, 1, BIDS)
    is_dominated = (is_matched & ~is_matched.swapaxes(1, 2) & legal).any(axis=3)
    return (legal[:, :, 0] & ~is_dominated).reshape(-1, BIDS)
