"""OpenSpiel's information-set Monte Carlo tree search, in its game `oh_hell`, with fair samples.

The game's own sampler shuffles only the cards that the other seats really hold, which shows which
cards were never dealt. Only the Python search accepts another sampler, so that is the one used.
Ours starts from the information set alone.
"""

import time
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts

from benchmarks.contests import Answer, Turns
from gametree.cards import Card
from gametree.hand import Action, InfoSet
from gametree.parsing import parse_card
from gametree.rules import FULL_DECK
from gametree.situation import could_hold

_EXPLORATION = 10.0  # in points: about the spread of the scores
_SUITS = "CDSH"


def _number(action: Action) -> int:
    if isinstance(action, Card):
        return 4 * (action.rank - 2) + _SUITS.index(action.suit)
    return FULL_DECK + action


def fair_states(info: InfoSet, random: Random) -> Iterator[Any]:
    """Endless states that the seat cannot tell apart. The last player deals, as our last seat does.

    Hands are drawn from all the unseen cards, the most confined seat's first.
    """
    history, rules = info.history, info.history.rules
    assert rules.turned
    game, seats = pyspiel.load_game("oh_hell", {"players": rules.players}), range(rules.players)
    known = [[*map(_number, history.played_by(seat))] for seat in seats]
    known[history.seat] += map(_number, info.hand)
    unseen = [card for card in rules.deck if card not in (*history.played, *info.hand)]
    possible = [[_number(c) for c in unseen if could_hold(history, seat, c)] for seat in seats]
    order = sorted(seats, key=lambda seat: len(possible[seat]))
    rest = [_number(parse_card(rules.turned)), *map(_number, history.bids)]
    rest += map(_number, history.played)
    while True:
        hands, taken = list(known), set[int]()
        for seat in order:
            pool = [card for card in possible[seat] if card not in taken]
            drawn = random.sample(pool, min(rules.cards - len(known[seat]), len(pool)))
            hands[seat] = known[seat] + drawn
            taken.update(drawn)
        if all(len(hand) == rules.cards for hand in hands):
            state, dealt = game.new_initial_state(), sum(zip(*hands, strict=True), ())
            for action in (rules.cards, rules.players - 1, *dealt, *rest):
                state.apply_action(action)
            yield state


class _Rollouts:
    """One random play-out, without the calls to numpy that slow OpenSpiel's Python evaluator."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def evaluate(self, state: Any) -> list[float]:
        while legal := state.legal_actions():
            state.apply_action(self._random.choice(legal))
        return state.returns()


def _answer(simulations: int, info: InfoSet, seed: int) -> Answer:
    started, random = time.process_time(), Random(seed)
    states = fair_states(info, random)
    state, luck = next(states), np.random.RandomState(random.getrandbits(32))
    bot = ismcts.ISMCTSBot(
        state.get_game(), _Rollouts(random), _EXPLORATION, simulations, random_state=luck
    )
    bot.set_resampler(lambda *_: next(states))
    action = {_number(action): action for action in info.legal_actions}[bot.step(state)]
    return Answer(action, seconds=time.process_time() - started)


def searcher(simulations: int, turns: Turns) -> list[Answer]:
    return [_answer(simulations, info, seed) for info, seed in turns]
