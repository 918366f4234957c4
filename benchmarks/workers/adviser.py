"""What the estimating adviser loses to a certified strategy.

One seat follows the adviser and the rest the solution. At each of its choices the solution's exact
action values say what was lost, and these losses add up to the seat's whole loss against a best
response. That is far less noisy than comparing scores.

adviser.py REPORT RULES_JSON HANDS EFFORT
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np

import cutthroat as ct
from gametree.cards import Card
from gametree.hand import Action, History, InfoSet, State
from gametree.symmetry import hand_classes
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.two_card.planes import VALUE, WEIGHT
from solver.methods.two_card.strategy import TwoCardStrategy
from solver.runtime.arrays import Array
from solver.runtime.scope import in_parallel
from solver.search.model import Model


def _exact_values(strategy: Strategy, info: InfoSet) -> Mapping[Action, float]:
    history = info.history
    if history.is_bidding:
        hand = hand_classes(history.rules).index(info.hand)
        values = np.array(strategy.bid_values(history.bids))[:, hand]
        return {bid: float(values[bid]) for bid in history.rules.legal_bids(history.bids)}
    if not isinstance(strategy, TwoCardStrategy):
        return {card: float(value) for card, value in strategy.assess(info).values.items()}
    # Trembles give every value a meaning after a bid that the solution never makes.
    outcomes: dict[Card, Array] = strategy.decision(history).outcomes(info.hand, trembling=True)
    return {card: planes[VALUE] / planes[WEIGHT] for card, planes in outcomes.items()}


def _advance(state: State, seat: int, strategy: Strategy, random: Random) -> State:
    """Plays the others' moves up to the seat's next."""
    while state.history.seat != seat:
        chances = strategy.policy(state.info_set)
        state = state.after(random.choices(list(chances), list(map(float, chances.values())))[0])
    return state


def losses(solution: Solution, hands: int, effort: float, seed: int = 0) -> Array:
    """[seat, hand, the bid and then each card but the last], in points."""
    rules, strategy, random = solution.rules, solution.strategy, Random(seed)
    model, lost = Model(rules), np.zeros((rules.players, hands, rules.cards))
    for seat in range(rules.players):
        deals = (iter(random.sample(rules.deck, rules.cards * rules.players)) for _ in range(hands))
        states = [
            State(History(rules), tuple(zip(*[cards] * rules.cards, strict=True)))
            for cards in deals
        ]
        for stage in range(rules.cards):
            states = [_advance(state, seat, strategy, random) for state in states]
            questions = [(state.info_set, random.getrandbits(32), effort) for state in states]
            choices = in_parallel(lambda question: model.choose(*question), questions)
            for hand, (state, choice) in enumerate(zip(states[:], choices, strict=True)):
                if len(state.info_set.legal_actions) > 1:
                    values = _exact_values(strategy, state.info_set)
                    lost[seat, hand, stage] = max(values.values()) - values[choice.action]
                states[hand] = state.after(choice.action)
    return lost


if __name__ == "__main__":
    report, table, count, thinking = sys.argv[1:]
    found = losses(ct.solve(ct.Rules(**json.loads(table))), int(count), float(thinking))
    Path(report).write_text(json.dumps(found.sum(axis=2).tolist()))
