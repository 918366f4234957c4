"""Seeded rounds of bidding by the instant policy, with what it expects of every bid."""

from math import inf
from typing import NamedTuple

import numpy as np

from gametree.rules import Rules
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.compiling import entry_point
from solver.search.instant import InstantPolicy
from solver.search.kernel.data import TRIAL, Context
from solver.search.kernel.playing import draw
from solver.search.kernel.policy import weigh_bids
from solver.search.kernel.position import act, begin, deal, legal_actions


class Rounds(NamedTuple):
    hands: Array  # [deal, seat]: masks of cards
    bids: Array  # [deal, seat]
    worths: Array  # [deal, seat, bid]: the expected score, or -inf for a barred bid


@entry_point()
def _bid(context: Context, dealing: Array, hands: Array, bids: Array, worths: Array) -> None:
    table, desk, position = context.table, context.desk, context.positions[TRIAL]
    for row in range(len(hands)):
        deal(table, dealing, table.deck, hands[row], -1)
        begin(table, position)
        for seat in range(table.players):
            options = legal_actions(table, position, hands[row, seat])
            weigh_bids(table, context.knowledge, desk, position, hands[row, seat], options)
            for bid in range(table.cards + 1):
                worths[row, seat, bid] = (
                    desk.worth[bid] * table.unit if options >> bid & 1 else -inf
                )
            bids[row, seat] = draw(desk, options)
            act(table, position, bids[row, seat])


def bidding_rounds(rules: Rules, deals: int, seed: int) -> Rounds:
    context = InstantPolicy(rules).context()
    dealing, context.desk.random = random_state(seed, count=2)[:, None]
    hands, bids = np.zeros((2, deals, rules.players), np.int64)
    rounds = Rounds(hands, bids, np.zeros((deals, rules.players, rules.cards + 1), np.float32))
    _bid(context, dealing, *rounds)
    return rounds
