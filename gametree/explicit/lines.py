"""Every legal way to play out some deals, as arrays. A *line* is a deal with one such way.

Whose turn it is, what may be played and who takes a trick all come from `History`, which is asked
once for each of its positions.
"""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

import numpy as np

from gametree.explicit.twins import Ints, Twins, twins_of
from gametree.hand import History


class Lines(NamedTuple):
    deal: Ints  # [line]
    # [line, step], with a step for each card played
    cards: Ints
    seats: Ints
    is_choice: Ints  # whether another card was legal
    outcome: Ints  # [line]: a row of `tricks`
    tricks: Ints  # [outcome, seat]


def _legal_cards(twins: Twins, histories: list[History], at: Ints, held: Ints) -> Ints:
    """[line, card], for a seat that holds the mask `held` in the history numbered `at`."""
    masks, hand = np.unique(held, return_inverse=True)
    turns, turn = np.unique(at * len(masks) + hand, return_inverse=True)
    hands, bit = list(map(twins.cards_of, masks.tolist())), twins.card_number.__getitem__
    as_mask = cache(lambda cards: sum(1 << bit(card) for card in cards))
    legal = np.array(
        [
            as_mask(histories[each // len(masks)].legal_actions(hands[each % len(masks)]))
            for each in turns.tolist()
        ]
    )
    return (legal[:, None] >> np.arange(len(twins.card_number)) & 1).astype(bool)[turn]


def _advanced(histories: list[History], at: Ints, cards: Ints) -> tuple[list[History], Ints]:
    """One history for each position that the cards lead to, and each line's place among them."""
    deck, later, places = histories[0].rules.deck, list[History](), dict[Hashable, int]()
    steps, step = np.unique(at * len(deck) + cards, return_inverse=True)
    leads_to = []
    for each in steps.tolist():
        history = histories[each // len(deck)].after(deck[each % len(deck)])
        leads_to.append(places.setdefault(history.position, len(places)))
        if len(places) > len(later):
            later.append(history)
    return later, np.array(leads_to)[step]


def lines_of(opening: History, deals: Ints) -> Lines:
    """`opening` has all the bids and no card. `deals` [deal, seat] are numbers of hands."""
    twins, histories = twins_of(opening.rules), [opening]
    deal, at, held = np.arange(len(deals)), np.zeros(len(deals), np.int64), twins.masks[deals]
    steps = np.zeros((len(deals), 0, 3), np.int8)
    while not histories[0].is_over:
        seats = np.array([history.seat for history in histories])[at]
        legal = _legal_cards(twins, histories, at, held[np.arange(len(held)), seats])
        source, cards = np.nonzero(legal)
        deal, held, seats = deal[source], held[source], seats[source]
        held[np.arange(len(held)), seats] -= 1 << cards
        step = np.column_stack([cards, seats, (np.bincount(source) > 1)[source]])
        steps = np.concatenate([steps[source], step.astype(np.int8)[:, None]], axis=1)
        histories, at = _advanced(histories, at[source], cards)
    tricks = np.array([history.tricks_won for history in histories])
    return Lines(deal, steps[..., 0], steps[..., 1], steps[..., 2].astype(bool), at, tricks)
