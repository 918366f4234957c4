"""How a bot chooses in little time: its trials correct the instant policy's hunches.

A hunch is taken to be an action's true value plus a normal error. The best estimate is then the
mean of the trials, with the hunch counted as a number of imagined ones. The sizes of the errors
were measured against long searches, with four players.
"""

from math import exp, inf, log10, sqrt

from gametree.hand import InfoSet
from solver.core.policy import Move
from solver.search.kernel.data import Record
from solver.search.search import Search

# In `table.unit`: the noise of one trial, and the error of a hunch. That of a card grows as the
# hand runs out, because more is then known that the network is not shown.
_NOISE, _BID_ERROR, _LAST_CARD_ERROR = 0.5, 0.05, 0.225
_STRANGENESS = 1.6  # multiplies the error under habits or `margin`, which have less practice
# Shares of the work. A clear choice takes little of it, so a close card may take more than all.
_BID_ROUNDS, _CARD_ROUNDS = (0.12, 0.3, 0.4), (0.9, 1.45)
_WORK_PER_TRIAL = 7  # roughly, for each card dealt and each trick left
# Up to this much work, the search stops once it can move a value by less than _LEAST_SWING. It
# drops an action that is _REACH swings behind. With more work it is more thorough in both ways.
_LITTLE_WORK, _LEAST_SWING, _REACH = 30_000, 0.022, 1.7
# Trials play by the instant policy, but the bot will search for each card. Where all the others'
# play can be foreseen, each card but the last adds this to the log odds of making the bid.
_GAIN_FROM_FORESIGHT = 0.063


def _with_search(chance: float, table: Record, info: InfoSet) -> float:
    """The chance of making the bid, given that under the instant policy."""
    seat = info.history.seat
    if table["traits"][seat, :-1].any():  # its own play follows a habit
        return chance
    foreseeable = table["company"][seat, :3].sum()  # the others' share of greedy, high or low play
    odds = exp(_GAIN_FROM_FORESIGHT * foreseeable**2 * (len(info.hand) - 1))
    return chance * odds / (1 + chance * (odds - 1))


def _imagined_trials(table: Record, info: InfoSet, has_habits: bool) -> float:
    error = _BID_ERROR if info.history.is_bidding else 2 * _LAST_CARD_ERROR / (len(info.hand) + 1)
    error = max(error, _BID_ERROR) * (_STRANGENESS if has_habits or table["rivalry"] else 1)
    return (_NOISE / error) ** 2


def decide(search: Search, table: Record, info: InfoSet, work: float, has_habits: bool) -> Move:
    rules, is_bidding = info.history.rules, info.history.is_bidding
    values = hunches = search.hunches()
    imagined, deals, chains = _imagined_trials(table, info, has_habits), 0, search.chains
    rounds = _BID_ROUNDS if is_bidding else _CARD_ROUNDS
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
        chains = search.sample(share * work)
        deals, sums = search.deals, (chains["payoffs"].sum(axis=0) / table["unit"]).tolist()
        values = {
            number: (imagined * hunches[number] + sums[number]) / (imagined + deals)
            for number in search.candidates
        }
    best = max(values, key=values.__getitem__)
    alike = (action for action, number in search.stand_ins.items() if number == best)
    made = float(chains["made"][:, best].sum())
    chance = _with_search(made / deals, table, info) if deals else None
    return Move(max(alike, key=search.policy.__getitem__), chance)
