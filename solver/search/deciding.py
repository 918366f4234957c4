"""How a bot chooses in little time: its trials correct the instant policy's hunches.

A hunch is taken to be an action's true value plus a normal error. The best estimate is then the
mean of the trials, with the hunch counted as a number of imagined ones. The sizes of the errors
were measured with four players, against long searches whose trials followed another network. A
search by the same network would flatter the trials, as they share its quirks.
"""

from math import exp, inf, log10, sqrt
from typing import NamedTuple

import numpy as np

from gametree.hand import InfoSet
from gametree.objective import Objective
from gametree.rules import FULL_DECK
from gametree.winning import Win
from solver.core.policy import Move
from solver.search.kernel.data import Record
from solver.search.search import Search

# In `table.unit`: the noise of one trial, and the error of a hunch. That of a card grows as the
# hand runs out, because more is then known that the network is not shown.
_NOISE, _BID_ERROR, _FIRST_CARD_ERROR, _LAST_CARD_ERROR = 0.5, 0.04, 0.05, 0.08
# These multiply the error where the networks have had less practice.
_STRANGENESS = 2.0  # under habits or `margin`
_SHORT_DECK_STRANGENESS = 2.5
# Shares of the work. A clear choice takes little of it, so a close card may take more than all.
_BID_ROUNDS: tuple[float, ...] = (0.12, 0.4, 0.6)
_CARD_ROUNDS = (0.7, 1.0, 1.3)
_WORK_PER_TRIAL = 7  # roughly, for each card dealt and each trick left
# Up to this much work, the search stops once it can move a value by less than _LEAST_SWING. It
# drops an action that is _REACH swings behind. With more work it is more thorough in both ways.
_LITTLE_WORK, _LEAST_SWING, _REACH = 30_000, 0.022, 1.7
# Trials play by the instant policy, but the bot will search for each card. Where all the others'
# play can be foreseen, each card but the last adds this to the log odds of making the bid.
_GAIN_FROM_FORESIGHT = 0.063
# Of cards that are worth nearly the same to it, a bot plays the one that is worst for the others.
# It would give up this much to take a point from every one of them.
_SPITE = 0.2
_LEAST_SLOPE = 0.001  # the chance of winning that a point counts as, so that a settled game goes on


def _with_search(chance: float, table: Record, info: InfoSet) -> float:
    """The chance of making the bid, given that under the instant policy."""
    seat = info.history.seat
    if table["traits"][seat, :-1].any():  # its own play follows a habit
        return chance
    foreseeable = table["company"][seat, :3].sum()  # the others' share of greedy, high or low play
    odds = exp(_GAIN_FROM_FORESIGHT * foreseeable**2 * (len(info.hand) - 1))
    return chance * odds / (1 + chance * (odds - 1))


def _is_lost(table: Record, info: InfoSet) -> bool:
    """Whether no card can change the seat's payoff any more."""
    history = info.history
    need = history.bids[history.seat] - history.tricks_won[history.seat]
    return bool(table["is_all_or_nothing"]) and not 0 <= need <= len(info.hand)


def _imagined_trials(table: Record, info: InfoSet, has_habits: bool) -> float:
    error = max(4 * _LAST_CARD_ERROR / (len(info.hand) + 2), _FIRST_CARD_ERROR)
    error = _BID_ERROR if info.history.is_bidding else error
    rules = info.history.rules
    if rules.suits * rules.ranks < FULL_DECK:
        error *= _SHORT_DECK_STRANGENESS
    elif has_habits or table["rivalry"]:
        error *= _STRANGENESS
    return (_NOISE / error) ** 2


class Motives(NamedTuple):
    """A bot's aim, as a sum of its payoff and its points, scaled so that a point is worth 1."""

    payoff: float
    points: float
    expected: float  # what it adds to the hunches' cost of a point for each of the others
    spite: float  # a further such cost, which the trials leave out


def motives_of(objective: Objective, table: Record, seat: int) -> Motives:
    """With several hands to come, a chance of winning is nearly linear in this hand's scores."""
    if not isinstance(objective, Win):
        return Motives(0, 1, 0, 0 if table["rivalry"] else _SPITE)
    scores = np.full((2, table["players"]), table["unit"] / 2)
    scores[:, seat] = 0, table["unit"]
    missed, made = objective.pay(scores)[:, seat].tolist()
    slope = (made - missed) / table["unit"]
    scale = 1 / (slope + _LEAST_SLOPE)
    return Motives(scale, scale * _LEAST_SLOPE, scale * slope, 0)


def decide(
    search: Search, table: Record, info: InfoSet, work: float, motives: Motives, has_habits: bool
) -> Move:
    rules, is_bidding, favours = info.history.rules, info.history.is_bidding, search.favours()
    hunches = {n: hunch - motives.expected * favours[n] for n, hunch in search.hunches().items()}
    values = {n: hunch - motives.spite * favours[n] for n, hunch in hunches.items()}
    imagined, deals, chains = _imagined_trials(table, info, has_habits), 0, search.chains
    rounds = _BID_ROUNDS if is_bidding else _CARD_ROUNDS
    if not (motives.payoff or is_bidding) and _is_lost(table, info):
        rounds = ()
    affordable = work / (_WORK_PER_TRIAL * rules.players * rules.cards * len(info.hand))
    reach = _REACH + log10(1 + work / _LITTLE_WORK)
    least_swing = _LEAST_SWING / sqrt(max(work / _LITTLE_WORK, 1))
    for done, share in enumerate(rounds):
        known = imagined + deals
        # The standard deviation of the change that the remaining trials will make to a value.
        swing = _NOISE * sqrt(1 / known - 1 / (known + affordable * sum(rounds[done:])))
        is_ending = len(info.hand) == 2 and not (is_bidding or deals)  # cheap to search in full
        least = -inf if is_ending else max(values.values()) - reach * swing
        search.candidates = [number for number, value in values.items() if value >= least]
        is_settled = len(search.candidates) == 1 or swing < least_swing
        if is_settled and (deals or not is_bidding):  # a bid needs some trials, for its chance
            break
        chains, deals = search.sample(share * work), search.deals
        gains = motives.payoff * search.paid["payoffs"] + motives.points * chains["payoffs"]
        sums = (gains.sum(axis=0) / table["unit"]).tolist()
        values = {
            n: (imagined * hunches[n] + sums[n]) / (imagined + deals) - motives.spite * favours[n]
            for n in search.candidates
        }
    best = max(values, key=values.__getitem__)
    alike = (action for action, number in search.stand_ins.items() if number == best)
    made = float(chains["made"][:, best].sum())
    chance = _with_search(made / deals, table, info) if deals else None
    return Move(max(alike, key=search.policy.__getitem__), chance)
