"""Deals hands, and tries the bids and cards of one seat in each. Compiled.

This is external sampling (Lanctot, Waugh, Zinkevich and Bowling, 2009). Each other seat draws its
luck once a deal, so the actions that are compared differ only by what they cause.
"""

from typing import Any, NamedTuple

import numpy as np

from solver.methods.sampled import views
from solver.methods.sampled.dominance import guarded, undominated
from solver.methods.sampled.game import BIDS, NONE, FirstTrick, Game, Habits
from solver.methods.sampled.tables import (
    DEALS,
    GAIN,
    GAIN_SQUARED,
    KEEP,
    MADE,
    PRICE,
    PRICE_SQUARED,
    PRICED_DEALS,
    VALUE,
    VALUE_SQUARED,
    Chances,
    Deviation,
    Tally,
)
from solver.methods.sampled.views import Earlier
from solver.runtime import bits
from solver.runtime.arrays import Array
from solver.runtime.bits import random_below, random_share
from solver.runtime.compiling import entry_point, inlined

# In an exploring deal, earlier seats slip into a random bid. Slips weigh so little that they teach
# only the situations that no hand leads to.
_SLIP_CHANCE, _SLIP_WEIGHT = 0.3, 1e-3
# Added to the chance of a seat's own bid, so that it also learns to play the bids that it avoids.
_CURIOSITY = 0.05
_PADDING = 16  # entries


class Task(NamedTuple):
    seat: int
    deviation: Deviation
    trying: Array  # [bid cell, bid]: how often to try a bid that the seat would not make
    exploring: float  # the share of deals with slips; only with none are the totals unbiased
    asking: float  # the share of the seat's choices of a card that go into `Tally.verdicts`
    price_rows: Array  # [run of earlier bids]: its row in `Tally.prices`, or NONE for its context's


class Dealt(NamedTuple):
    """One thread's deal in progress."""

    random: Array
    deck: Array  # seat s holds the cards at 2s and 2s + 1
    luck: Array  # [seat, (its bid, its card)]
    bids: Array  # [seat]
    kept: Array  # [seat]: the card for the last trick
    payoffs: Array  # [bid]
    weights: Array  # [bid]: 0 if it was not tried


def _padded(array: Array) -> Array:
    return np.concatenate([array, np.zeros_like(array, shape=(_PADDING, *array.shape[1:]))])[
        : len(array)
    ]


def new_dealt(game: Game, *seeds: int) -> Dealt:
    """Each array has room after it, so that no two threads write to one cache line."""
    seats, bids = np.zeros(game.players, np.int64), np.zeros(BIDS)
    parts = bits.random_state(*seeds), game.deck, np.zeros((game.players, 2)), seats, seats
    return Dealt(*(_padded(part) for part in (*parts, bids, bids)))


@inlined
def _deal(game: Game, dealt: Dealt) -> None:
    deck = dealt.deck
    for place in range(2 * game.players):
        other = place + random_below(dealt.random, len(deck) - place)
        deck[place], deck[other] = deck[other], deck[place]
    for seat in range(game.players):
        dealt.luck[seat, 0] = random_share(dealt.random)
        dealt.luck[seat, 1] = random_share(dealt.random)


@inlined
def _hand(game: Game, dealt: Dealt, seat: int) -> Any:
    return game.hands[dealt.deck[2 * seat], dealt.deck[2 * seat + 1]]


@inlined
def _draw_bid(
    game: Game, habits: Habits, chances: Chances, dealt: Dealt, seat: int, earlier: Earlier
) -> int:
    hand = _hand(game, dealt, seat)
    none, one, two = views.bid_chances(game, habits, chances, seat, earlier, hand)
    luck = dealt.luck[seat, 0] * (none + one + two)  # so that rounding never picks a barred bid
    return int(luck >= none) + int(luck >= none + one)


@inlined
def _play(game: Game, dealt: Dealt, trick: FirstTrick, hand: Any, card: int) -> FirstTrick:
    played = hand.first + card * (hand.second - hand.first)
    dealt.kept[trick.seat] = hand.first + hand.second - played
    return views.after_card(game, dealt.bids, trick, played)


@inlined
def _play_until(
    game: Game, habits: Habits, chances: Chances, dealt: Dealt, trick: FirstTrick, end: int
) -> FirstTrick:
    for seat in range(trick.seat, end):
        hand = _hand(game, dealt, seat)
        chance = views.first_card_chance(game, habits, chances, dealt.bids, trick, hand)
        trick = _play(game, dealt, trick, hand, int(dealt.luck[seat, 1] >= chance))
    return trick


@inlined
def _outcome(game: Game, dealt: Dealt, seat: int, first_winner: int) -> tuple[float, bool]:
    """The seat's payoff once the last trick has played itself, and whether it made its bid."""
    led, best = game.suit[dealt.kept[first_winner]], 0
    for each in range(game.players):
        best = max(best, game.power[led, dealt.kept[each]] * 64 + each)
    last_winner = best % 64
    tricks = int(seat == first_winner) + int(seat == last_winner)
    payoff = game.scores[dealt.bids[seat], tricks]
    if game.rivalry:
        for each in range(game.players):
            taken = int(each == first_winner) + int(each == last_winner)
            payoff -= game.rivalry * (each != seat) * game.scores[dealt.bids[each], taken]
    return payoff, tricks == dealt.bids[seat]


@inlined
def _try_cards(
    game: Game,
    habits: Habits,
    chances: Chances,
    dealt: Dealt,
    task: Task,
    tally: Tally,
    weight: float,
) -> tuple[float, float, float]:
    """The strategy's payoff and its chance of making the bid, and the deviation's payoff."""
    seat = task.seat
    bids, hand = dealt.bids, _hand(game, dealt, seat)
    trick = _play_until(game, habits, chances, dealt, views.opening_trick(game, bids), seat)
    forced = views.forced_card(trick, hand)
    chance = views.first_card_chance(game, habits, chances, bids, trick, hand)
    first = second = made = 0.0
    for card in range(2):
        if forced != 1 - card:
            ending = _play(game, dealt, trick, hand, card)
            ending = _play_until(game, habits, chances, dealt, ending, game.players)
            payoff, is_made = _outcome(game, dealt, seat, ending.winner)
            first, second = (first, payoff) if card else (payoff, second)
            made += is_made * (1.0 - chance if card else chance)
    value = second + chance * (first - second)
    if forced != NONE or hand.is_even:
        return value, made, value
    cell = views.play_cell(game, bids, trick, hand)
    detail = views.play_detail(game, bids, trick) if tally.plays.shape[1] > 1 else 0
    tally.plays[cell, detail, 0] += weight * first
    tally.plays[cell, detail, 1] += weight * second
    tally.plays[cell, detail, 2] += weight
    if dealt.luck[seat, 1] < task.asking:  # the seat has no other use for this luck
        tally.verdicts[cell, 0] += weight * undominated(game, bids, trick, hand, 0.5)
        tally.verdicts[cell, 1] += weight
    choice = task.deviation.plays[cell, detail]
    if choice == KEEP:
        return value, made, value
    chance = guarded(game, bids, trick, hand, 1.0 - choice)
    return value, made, first if chance else second


@inlined
def _bid_before(
    game: Game, habits: Habits, chances: Chances, dealt: Dealt, seat: int, explores: bool
) -> tuple[Earlier, float]:
    """The earlier seats' bids, and the weight of the deal."""
    earlier, weight = Earlier(0, 0, 0, 0), 1.0
    for other in range(seat):
        bid = _draw_bid(game, habits, chances, dealt, other, earlier)
        if explores and random_share(dealt.random) < _SLIP_CHANCE:
            slip = random_below(dealt.random, BIDS)
            bid, weight = slip, weight if slip == bid else _SLIP_WEIGHT
        dealt.bids[other], earlier = bid, views.after_bid(earlier, other, bid)
    return earlier, weight


@inlined
def _bid_after(
    game: Game, habits: Habits, chances: Chances, dealt: Dealt, seat: int, earlier: Earlier
) -> None:
    for other in range(seat + 1, game.players):
        earlier = views.after_bid(earlier, other - 1, dealt.bids[other - 1])
        dealt.bids[other] = _draw_bid(game, habits, chances, dealt, other, earlier)


@inlined
def _price_bids(
    task: Task, tally: Tally, dealt: Dealt, earlier: Earlier, hand: Any, baseline: float
) -> None:
    row = task.price_rows[earlier.run]
    sums = tally.prices[views.context(earlier) if row == NONE else row, hand.hand_class]
    for bid in range(BIDS):
        price = dealt.weights[bid] * (dealt.payoffs[bid] - baseline)
        sums[PRICE + bid] += price
        sums[PRICE_SQUARED + bid] += price * price
    sums[PRICED_DEALS] += 1


@entry_point("the sampler")
def sample(
    game: Game, habits: Habits, chances: Chances, dealt: Dealt, task: Task, tally: Tally, deals: int
) -> None:
    """Adds `deals` deals to the seat's `tally`, where bids are valued with the deviation's play."""
    seat, deviation = task.seat, task.deviation
    for _ in range(deals):
        _deal(game, dealt)
        explores = random_share(dealt.random) < task.exploring
        earlier, weight = _bid_before(game, habits, chances, dealt, seat, explores)
        hand = _hand(game, dealt, seat)
        mix = views.bid_chances(game, habits, chances, seat, earlier, hand)
        cell = views.bid_cell(game, earlier, hand)
        detail = views.bid_detail(earlier) if tally.bids.shape[1] > 1 else 0
        choice, luck = deviation.bids[cell, detail], random_share(dealt.random)
        value = gain = baseline = 0.0
        for bid in range(BIDS):
            deviating_chance = mix[bid] if choice == KEEP else 1.0 * (bid == choice)
            trying = 1.0 if mix[bid] + deviating_chance > 0 else task.trying[cell, bid]
            dealt.weights[bid] = 0.0
            if luck >= trying or bid == views.barred_bid(game, seat, earlier):
                continue
            dealt.bids[seat] = bid
            _bid_after(game, habits, chances, dealt, seat, earlier)
            interest = weight * (deviating_chance + _CURIOSITY)
            payoff, made, deviating = _try_cards(
                game, habits, chances, dealt, task, tally, interest
            )
            dealt.payoffs[bid], dealt.weights[bid] = deviating, weight / trying
            tally.rates[views.context(earlier), bid] += mix[bid]
            tally.totals[MADE] += mix[bid] * made
            value += mix[bid] * payoff
            baseline += mix[bid] * deviating
            gain += deviating_chance * deviating - mix[bid] * payoff
        for bid in range(BIDS):
            tally.bids[cell, detail, bid] += dealt.weights[bid] * (dealt.payoffs[bid] - baseline)
        tally.bids[cell, detail, BIDS] += weight
        tally.runs[earlier.run] += 1
        if len(tally.prices):
            _price_bids(task, tally, dealt, earlier, hand, baseline)
        tally.totals[VALUE] += value
        tally.totals[VALUE_SQUARED] += value * value
        tally.totals[GAIN] += gain
        tally.totals[GAIN_SQUARED] += gain * gain
        tally.totals[DEALS] += 1
