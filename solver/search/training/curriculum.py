"""The tables that the policy practises at: mostly Cutthroat's own, and some of every house rule."""

from random import Random

import numpy as np

from gametree.cards import ALL_TRUMP, NO_TRUMP, RANK_LETTERS, SUITS, Card
from gametree.objective import MARGIN, POINTS
from gametree.rules import Rules
from solver.runtime.arrays import Array
from solver.search.kernel.data import TABLE, records
from solver.search.model import Model

_PLAYERS = {2: 8, 3: 18, 4: 32, 5: 14, 6: 8, 7: 5, 8: 4, 9: 2, 10: 3, 13: 1, 20: 0.5}
_TRUMPS = {"S": 70, NO_TRUMP: 22, ALL_TRUMP: 8}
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


def _model(random: Random) -> Model:
    (players,) = random.choices(list(_PLAYERS), list(_PLAYERS.values()))
    (trump,) = random.choices(list(_TRUMPS), list(_TRUMPS.values()))
    (scoring,) = random.choices(list(_SCORINGS), list(_SCORINGS.values()))
    suits, ranks = len(SUITS), len(RANK_LETTERS)
    if players <= 5 and random.random() < 0.05:
        suits, ranks = random.randint(2, 4), random.randint(3, 10)
    is_oh_hell = random.random() < (0.8 if scoring == "tricks-plus-10" else 0.08)
    turned = str(Card(random.choice(list(RANK_LETTERS)[-ranks:]), trump[0]))
    turns = is_oh_hell and trump in SUITS
    most = (suits * ranks - turns) // players
    # Short hands take little time, and their finer points matter more.
    cards = random.randint(1, most) if random.random() < 0.65 else random.choice([1, 2, 2, 2, 3])
    rules = Rules(
        players, min(cards, most), trump, suits, ranks, turned if turns else None,
        hook=random.random() < 0.92, free_lead=is_oh_hell, scoring=scoring,
    )  # fmt: skip
    habits, share = {}, random.choice([0.4, 0.75]) * (random.random() < 0.2)
    for seat in range(1, players + 1):
        if random.random() < share:
            habits[seat] = random.choices(list(_HABITS), list(_HABITS.values()))[0]
    undealt = []
    if not habits and random.random() < (0.25 if is_oh_hell else 0.01):
        undealt = random.sample(rules.deck, len(rules.deck) - players * rules.cards)
    return Model(rules, MARGIN if random.random() < 0.1 else POINTS, habits, undealt)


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
