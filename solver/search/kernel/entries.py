"""The two ways in: a search from one information set, and whole hands played at once."""

from math import inf

from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit, random_below
from solver.runtime.compiling import entry_point, spliced
from solver.search.kernel.data import COUNTS, KEPT_DEALS, TRIAL, Context, Record
from solver.search.kernel.playing import has_habit, play_out, weigh
from solver.search.kernel.policy import rate_cards
from solver.search.kernel.position import act, begin, deal, is_bidding, legal_actions, payoff
from solver.search.kernel.sampling import log_chance, move, replay, start


@spliced
def _try_actions(
    context: Context, chain: Record, now: Record, hand: int, candidates: int, endings: Array
) -> None:
    """Every candidate meets the same deal and the same luck."""
    table, desk, trial = context.table, context.desk, context.positions[TRIAL]
    for seat in range(table.players):
        desk.hands[seat] = hand if seat == now.seat else chain.hands[seat]
    undealt = -(1 << now.bid_count) & ~(1 << now.seat)
    deal(table, chain.random, chain.hands[table.players], desk.hands, undealt)
    desk.watched = int(table.is_all_or_nothing and not len(endings)) << now.seat
    chain.deals += 1
    place = (
        chain.deals - 1 if chain.deals <= KEPT_DEALS else random_below(chain.random, chain.deals)
    )
    if place < KEPT_DEALS:
        for seat in range(table.players):
            chain.kept[place, seat] = desk.hands[seat]
    while candidates:
        action = lowest_bit(candidates)
        candidates &= candidates - 1
        context.positions[TRIAL] = now
        desk.random[0] = chain.random[0]
        act(table, trial, action)
        play_out(context, trial)
        value = payoff(table, trial, now.seat)
        chain.trials[action] += 1
        chain.payoffs[action] += value
        chain.squares[action] += value * value
        chain.made[action] += trial.won[now.seat] == trial.bids[now.seat]
        if len(endings):
            for seat in range(table.players):
                endings[desk.logged, seat] = table.scores[trial.bids[seat], trial.won[seat]]
            endings[desk.logged, table.players] = action
            desk.logged += 1
    chain.random[0], desk.watched = desk.random[0], 0


@entry_point("the estimator")
def search(
    context: Context,
    chains: Array,
    actions: Array,
    hand: int,
    candidates: int,
    budget: int,
    endings: Array,
) -> None:
    """Adds about `budget` of work to each chain, after the bids and cards in `actions`.

    Leaves the seat's own policy in `desk.chances`, `.worth` and `.favour`, and sets `desk.own_fit`.
    If `endings` has rows, each trial fills one with every seat's score and then the action tried.
    `desk.logged` counts those, and the work ends early if they run out.
    """
    table, desk = context.table, context.desk
    desk.logged = 0
    now = replay(context, actions)
    for index in range(len(chains)):
        chain, end = chains[index], desk.spent + budget
        if not chain.deals:
            start(context, chain, actions, hand)
        while True:
            for _ in range(min(chain.hidden, 3 + chain.hidden // 4)):
                move(context, chain, actions)
            _try_actions(context, chain, now, hand, candidates, endings)
            if desk.spent >= end or 0 < len(endings) < desk.logged + COUNTS:
                break
    desk.own_fit = log_chance(context, actions, now.seat, hand, -inf)
    options = legal_actions(table, now, hand)
    weigh(context, now, hand, options, has_habit(table, now))
    if not is_bidding(table, now):
        rate_cards(table, context.knowledge, desk, now, hand, options)


@entry_point("the estimator")
def simulate(context: Context, dealing: Array, bids: Array, tricks: Array) -> None:
    """Fills `bids` and `tricks`, each [hand, seat]. Only the deals draw on `dealing`."""
    table, position = context.table, context.positions[TRIAL]
    for hand in range(len(bids)):
        deal(table, dealing, table.deck, context.desk.hands, -1)
        begin(table, position)
        play_out(context, position)
        for seat in range(table.players):
            bids[hand, seat], tricks[hand, seat] = position.bids[seat], position.won[seat]
