"""Deals drawn as the search draws them, and played out by the instant policy."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from gametree.hand import Action, InfoSet
from solver.analysis.explaining.playouts import BATCHES, Playouts
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.compiling import entry_point
from solver.runtime.scope import check_cancelled, in_parallel
from solver.search.instant import InstantPolicy
from solver.search.kernel.data import CHAIN, TRIAL, Context
from solver.search.kernel.playing import play_out
from solver.search.kernel.position import act, deal
from solver.search.kernel.sampling import move, replay, start
from solver.search.tables import NUMBER, action_number, mask_of, shown_actions

_WORK_PER_EFFORT = 16_000_000  # about a core-second and a half
_LONGEST_CALL = 1_000_000  # work, so that Ctrl-C is soon heard
_DEALS_PER_CALL = 256  # where hands are short, and work is no limit
_FEWEST_FITS = 4  # chains: two to choose holdings, and two to measure them


@entry_point("the estimator")  # they share most of their code, and so one wait
def _record(
    context: Context, chains: Array, past: Array, hand: int, tried: Array, work: int,
    hands: Array, ends: Array,
) -> int:  # fmt: skip
    """Fills rows of `hands` [deal, seat] and `ends` [deal, action, bids or tricks, seat].

    Returns how many. The chain goes on from where an earlier call left it.
    """
    table, desk, trial, chain = context.table, context.desk, context.positions[TRIAL], chains[0]
    if not len(hands):
        return 0
    now = replay(context, past)
    if not chain.deals:
        start(context, chain, past, hand)
    end = desk.spent + work
    undealt = -(1 << now.bid_count) & ~(1 << now.seat)
    for row in range(len(hands)):
        for _ in range(min(chain.hidden, 3 + chain.hidden // 4)):
            move(context, chain, past)
        for seat in range(table.players):
            hands[row, seat] = hand if seat == now.seat else chain.hands[seat]
        deal(table, chain.random, chain.hands[table.players], hands[row], undealt)
        for seat in range(table.players):
            desk.hands[seat] = hands[row, seat]
        for column in range(len(tried)):
            context.positions[TRIAL] = now
            desk.random[0] = chain.random[0]
            act(table, trial, tried[column])
            play_out(context, trial)
            for seat in range(table.players):
                ends[row, column, 0, seat] = trial.bids[seat]
                ends[row, column, 1, seat] = trial.won[seat]
        chain.random[0] = desk.random[0]
        chain.deals += 1
        if desk.spent >= end:
            return row + 1
    return len(hands)


def play_by_search(
    policy: InstantPolicy, info: InfoSet, actions: Sequence[Action], seed: int, effort: float
) -> Playouts:
    """Each batch is one Markov chain."""
    history, players, hand = info.history, policy.rules.players, mask_of(info.hand)
    past, first_bidder = shown_actions(history)
    tried = np.array(list(map(action_number, actions)), np.int64)
    chains = np.zeros(BATCHES, (np.record, CHAIN))
    chains["random"][:, 0] = random_state(seed, count=BATCHES)
    work = effort * _WORK_PER_EFFORT / BATCHES
    calls = ceil(work / _LONGEST_CALL)

    def run(batch: int, most: int = ceil(_DEALS_PER_CALL * min(effort, 2))) -> tuple[Array, Array]:
        context, chain = policy.context(), chains[batch : batch + 1]
        context.desk.first_bidder = first_bidder
        hands, done = np.zeros((calls * most, players), np.int64), 0
        ends = np.zeros((len(hands), len(tried), 2, players), np.int64)
        with policy.programs.answering(context):
            for _ in range(calls):
                check_cancelled()
                rows = hands[done : done + most], ends[done : done + most]
                done += _record(context, chain, past, hand, tried, int(work / calls), *rows)
        return hands[:done], ends[:done]

    run(0, most=0)  # compiles, in the thread that hears Ctrl-C
    found = list(in_parallel(run, range(BATCHES)))
    fits = chains["misfits"] == 0  # with every habit
    found = (
        [found[batch] for batch in np.flatnonzero(fits)] if fits.sum() >= _FEWEST_FITS else found
    )
    hands, ends = (np.concatenate(part) for part in zip(*found, strict=True))
    held = hands[:, :, None] >> np.array([NUMBER[card] for card in policy.rules.deck]) & 1
    batches = np.repeat(range(len(found)), [len(part) for part, _ in found])
    return Playouts(held.astype(bool), np.ones(len(hands)), batches, ends[:, :, 0], ends[:, :, 1])
