"""Finds, by playing out every deal, the actions that are worse than another whatever is hidden."""

from collections import defaultdict
from functools import cache

from gametree.hand import History, State
from tests.support.reference import all_deals


def dominated_actions(solution, margin=1e-9):
    """(turn, action) wherever a free seat may take one, on the path or off it.

    An action is dominated if one other beats it in every deal that the cards so far allow, when
    everyone goes on by the solution.
    """
    rules, chances = solution.rules, cache(solution.chances)
    worths = defaultdict(list)  # by turn, for each deal: {action: the seat's payoff}

    def payoffs(state):
        if state.history.is_over:
            return list(map(float, state.payoffs(solution.objective)))
        turn, seat = state.info_set, state.history.seat
        after = {action: payoffs(state.after(action)) for action in turn.legal_actions}
        if len(after) == 1:
            return after.popitem()[1]
        worths[turn].append({action: each[seat] for action, each in after.items()})
        return [
            sum(chance * after[action][each] for action, chance in chances(turn).items())
            for each in range(rules.players)
        ]

    for deal in all_deals(rules.deck, rules.players, rules.cards):
        payoffs(State(History(rules), deal))
    return [
        (turn, action)
        for turn, deals in worths.items()
        if turn.history.seat in solution.job.free_seats(turn.history.is_bidding)
        for action, chance in chances(turn).items()
        if chance > 0
        and any(all(d[other] > d[action] + margin for d in deals) for other in turn.legal_actions)
    ]
