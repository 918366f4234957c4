"""The tables that the policy practises at: mostly Cutthroat's own, and some of every house rule."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

import numpy as np

from gametree.cards import ALL_TRUMP, NO_TRUMP, RANK_LETTERS, SUITS, Card
from gametree.objective import MARGIN, POINTS
from gametree.rules import Rules
from solver.runtime.arrays import Array
from solver.search.books import GAMES
from solver.search.kernel.data import TABLE, records
from solver.search.model import Model

_PLAYERS = {2: 7, 3: 18, 4: 70, 5: 14, 6: 8, 7: 5, 8: 4, 9: 2, 10: 3, 13: 1, 20: 0.5}
# A hand's cost grows with the cube of its size.
_SIZES = dict(enumerate([5, 14, 18, 18, 20, 13, 9, 7, 6, 6, 2, 2, 2, *[0.7] * 13], 1))
_BOOK_SHARE = 0.3  # their hands are quick and yield few lessons, and play must fit their bids
_TRUMPS = {"S": 70, NO_TRUMP: 22, ALL_TRUMP: 8}
_FIRST_LEADS = {"left": 86, "dealer": 6, "highest-bid": 8}
_BIDDINGS = {"in-turn": 92, "together": 8}
_SCORINGS = {
    "cutthroat": 68,
    "tricks-plus-10": 16,
    "ten-plus-bid": 3,
    "miss-penalty": 5,
    "5 + tricks; tricks": 2,
    "20 + 10 * bid; -10 * miss": 3,
    "10 + bid^2; 0": 1,
    "1; -miss": 1,
    "tricks; tricks": 1,
}
_HABITS = {
    "trump+greedy": 6,
    "random": 5,
    "greedy": 3,
    "from:side-K+highest": 1,
    "highest": 1,
    "zero+duck": 1,
    "lowest": 1,
    "duck": 0.5,
    "trump": 2,
    "coin": 1,
    "zero": 0.5,
}


_Choice = TypeVar("_Choice")


def _any(random: Random, weights: Mapping[_Choice, float]) -> _Choice:
    return random.choices(list(weights), list(weights.values()))[0]


def _model(random: Random) -> Model:
    if random.random() < _BOOK_SHARE:
        shares = [game.players**2 if game.cards > 1 else 0.5 for game in GAMES]
        return Model(random.choices(GAMES, shares)[0])
    players, trump = _any(random, _PLAYERS), _any(random, _TRUMPS)
    scoring = _any(random, _SCORINGS)
    suits, ranks = len(SUITS), len(RANK_LETTERS)
    if players <= 5 and random.random() < 0.08:
        suits, ranks = random.randint(2, 4), random.choice([3, 3, 4, 4, 5, 6, 8, 10])
    is_oh_hell = random.random() < (0.8 if scoring == "tricks-plus-10" else 0.08)
    turned = str(Card(random.choice(list(RANK_LETTERS)[-ranks:]), trump[0]))
    turns = is_oh_hell and trump in SUITS
    most = (suits * ranks - turns) // players
    cards = _any(random, {size: _SIZES[size] for size in range(1, most + 1)})
    rules = Rules(
        players, cards, trump, suits, ranks, turned if turns else None,
        hook=random.random() < 0.92, free_lead=is_oh_hell, scoring=scoring,
        first_lead=_any(random, _FIRST_LEADS), bidding=_any(random, _BIDDINGS),
    )  # fmt: skip
    habits, share = {}, random.choice([0.4, 0.75]) * (random.random() < 0.2)
    for seat in range(1, players + 1):
        if random.random() < share:
            habits[seat] = _any(random, _HABITS)
    return Model(rules, MARGIN if random.random() < 0.1 else POINTS, habits)


def practice_tables(count: int, seed: int) -> tuple[Array, Array]:
    """TABLE records, and the CLAUSE records of all their habits."""
    random, tables, clauses, rows = Random(seed), records(TABLE, count), [], 0
    for index in range(count):
        model = _model(random)
        tables[index] = model.table
        tables[index].clauses += rows
        clauses.append(model.programs.clauses)
        rows += len(clauses[-1])
    return tables, np.concatenate(clauses).view(np.recarray)
