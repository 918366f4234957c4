"""Our bot against OpenSpiel's information-set Monte Carlo tree search, in OpenSpiel's `oh_hell`.

OpenSpiel deals, referees and scores. Each seat of each deal is played by ISMCTS, by our bot, and by
our bot when told which cards were not dealt. ISMCTS always knows that, as `oh_hell` draws its
sample deals by shuffling only the cards that the other seats really hold.

ismcts.py REPORT CARDS TRIALS SIMULATIONS EFFORT
"""

import json
import sys
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pyspiel

from gametree.cards import Card
from gametree.files.rules import load_rules
from gametree.hand import Action, History, InfoSet, State
from solver.runtime.scope import thread_count
from solver.search.model import Model

PLAYERS = 4
OTHERS_SIMULATIONS = 2000
_EXPLORATION = 10.0  # ISMCTS's constant, in points: about the spread of the scores
_SUITS, _DECK = "CDSH", 52

Move = tuple[int, float]  # OpenSpiel's action, and the CPU seconds that choosing it took


class Result(NamedTuple):
    score: float
    seconds: float
    choices: int


def _card(number: int) -> Card:
    return Card(number // 4 + 2, _SUITS[number % 4])


def _action(number: int) -> Action:
    return number - _DECK if number >= _DECK else _card(number)


def _seed(state: Any) -> int:
    """The same in every play of a deal, so that plays differ only where the seat on trial does."""
    return zlib.crc32(bytes(state.history())) >> 1


def _timed(choose: Callable[[], int]) -> Move:
    started = time.process_time()
    return choose(), time.process_time() - started


class Deal:
    """The last player deals, so OpenSpiel's players are our seats."""

    def __init__(self, cards: int, seed: int) -> None:
        *dealt, turned = Random(f"{cards} {seed}").sample(range(_DECK), PLAYERS * cards + 1)
        self._theirs = pyspiel.load_game("oh_hell", {"players": PLAYERS}).new_initial_state()
        for outcome in (cards, PLAYERS - 1, *dealt, turned):
            self._theirs.apply_action(outcome)
        rules = load_rules("oh-hell", players=PLAYERS, cards=cards, turned=str(_card(turned)))
        hands = tuple(tuple(map(_card, dealt[seat::PLAYERS])) for seat in range(PLAYERS))
        self._ours = State(History(rules), hands)
        self.fair = Model(rules)
        self.told = Model(rules, undealt=set(rules.deck) - set(map(_card, dealt)))
        self._searched: dict[tuple[int, ...], Move] = {}

    def ismcts(self, simulations: int, state: Any, _: InfoSet) -> Move:
        key, seed = (simulations, *state.history()), _seed(state)
        if key not in self._searched:
            rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            bot = pyspiel.ISMCTSBot(seed, rollouts, _EXPLORATION, simulations, -1, most_visited)
            self._searched[key] = _timed(lambda: bot.step(state))
        return self._searched[key]

    def play(self, seat: int, choose: Callable[[Any, InfoSet], Move]) -> Result:
        theirs, ours, seconds, choices = self._theirs.clone(), self._ours, 0.0, 0
        while not theirs.is_terminal():
            number, *others = theirs.legal_actions()
            if others and theirs.current_player() == seat:
                number, taken = choose(theirs, ours.info_set)
                seconds, choices = seconds + taken, choices + 1
            elif others:
                number, _ = self.ismcts(OTHERS_SIMULATIONS, theirs, ours.info_set)
            theirs.apply_action(number)
            ours = ours.after(_action(number))
        return Result(theirs.returns()[seat], seconds, choices)


def _ours(model: Model, effort: float, state: Any, info: InfoSet) -> Move:
    numbers = {_action(number): number for number in state.legal_actions()}
    model.chances(info)  # loads the compiled code, which is no part of thinking
    return _timed(lambda: numbers[model.choose(info, _seed(state), effort).action])


def trial(cards: int, simulations: int, effort: float, number: int) -> dict[str, Result]:
    """Every trial has a deal of its own, and the seats take turns."""
    deal, seat = Deal(cards, number), number % PLAYERS
    return {
        "ismcts": deal.play(seat, partial(deal.ismcts, simulations)),
        "fair": deal.play(seat, partial(_ours, deal.fair, effort)),
        "told": deal.play(seat, partial(_ours, deal.told, effort)),
    }


if __name__ == "__main__":
    report, size, trials, searches, thinking = sys.argv[1:]
    with ProcessPoolExecutor(thread_count(), get_context("spawn")) as pool:
        one = partial(trial, int(size), int(searches), float(thinking))
        Path(report).write_text(json.dumps(list(pool.map(one, range(int(trials))))))
