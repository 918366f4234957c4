"""A slow, obvious evaluator of a hand of any size. It follows every `State` of every deal.

A *spread* is a list of states, each with the chance of the deal and of the other seats' actions.
"""

from collections import defaultdict
from functools import cache
from types import SimpleNamespace

from gametree.hand import History, State
from tests.support.reference import all_deals


class SeatValues:
    """One seat's `value` and `best` payoff, and `worths` and `reach` at each of its turns."""

    def __init__(self, rules, chances, objective, seat, keeps_bids=False, keeps_play=False):
        self._chances, self._seat, self._keeps = cache(chances), seat, (keeps_play, keeps_bids)
        self._payoffs = cache(lambda bids, won: float(rules.payoffs(bids, won, objective)[seat]))
        self.worths, self.reach, self.own_reach = {}, {}, {}
        deals = list(all_deals(rules.deck, rules.players, rules.cards))
        self.deals = len(deals)
        spread = [(State(History(rules), deal), 1 / len(deals)) for deal in deals]
        self.value, self.best = self._follow(spread, 1.0)

    def _follow(self, spread, own_reach):
        """(as played, at best), up to the seat's next turns and on from there."""
        ended, turns = 0.0, defaultdict(list)
        while spread:
            state, chance = spread.pop()
            history = state.history
            if history.is_over:
                ended += chance * self._payoffs(history.bids, history.tricks_won)
            elif history.seat == self._seat:
                turns[state.info_set].append((state, chance))
            else:
                moves = self._chances(state.info_set).items()
                spread += [(state.after(action), chance * p) for action, p in moves if p]
        results = [self._choose(turn, states, own_reach) for turn, states in turns.items()]
        return tuple(ended + sum(result[part] for result in results) for part in range(2))

    def _choose(self, turn, states, own_reach):
        mix, reach = self._chances(turn), sum(chance for _, chance in states)
        after = {
            action: self._follow([(s.after(action), p) for s, p in states], own_reach * mix[action])
            for action in turn.legal_actions
        }
        self.worths[turn] = {action: best / reach for action, (_, best) in after.items()}
        self.reach[turn], self.own_reach[turn] = reach, own_reach
        played, kept = (sum(mix[a] * after[a][part] for a in after) for part in range(2))
        is_kept = self._keeps[turn.history.is_bidding]
        return played, kept if is_kept else max(best for _, best in after.values())

    def loss(self, turn):
        worths, mix = self.worths[turn], self._chances(turn)
        return max(worths.values()) - sum(mix[action] * worths[action] for action in worths)


def evaluate_states(rules, chances, objective):
    """Each seat's `values` and `gains`, as `reference.evaluate` gives them for shorter hands."""
    seats = [SeatValues(rules, chances, objective, seat) for seat in range(rules.players)]
    values, gains = [it.value for it in seats], [it.best - it.value for it in seats]
    return SimpleNamespace(values=values, gains=gains)
