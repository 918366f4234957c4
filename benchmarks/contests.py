"""Two contestants meet on duplicate deals: each deal is played again with their seats exchanged.

A contestant is handed only the information set of the seat to act, so none can peek.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from io import BufferedReader, RawIOBase
from itertools import cycle, islice, permutations
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

import numpy as np

from benchmarks.measurement import Failure
from benchmarks.processes import ROOT
from gametree.cards import ACE
from gametree.game.rules import derived_seed
from gametree.hand import Action, History, InfoSet, State
from gametree.parsing import parse_card
from gametree.rules import Rules
from solver.analysis.intervals import Interval, mean_interval
from solver.core.turns import BidTurn, habit_turn
from solver.habits.named import PLAY_STYLES
from solver.play.seating import Thinking

_BATCH = 50  # deals played side by side, so that processes take few turns
_HIGH_TRUMP = 8


class Answer(NamedTuple):
    action: Action
    make_chance: float | None = None
    seconds: float = 0.0  # of CPU time


Turns = Sequence[tuple[InfoSet, int]]  # each with a seed
Contestant = Callable[[Turns], Sequence[Answer]]


@contextmanager
def bot_of(source: Path, thinking: Thinking) -> Iterator[Contestant]:
    """The searching bot of the revision in the folder `source`, in a process of its own."""
    command = [sys.executable, "-P", str(ROOT / "benchmarks/workers/bot.py")]
    settings, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE

    def question(info: InfoSet, seed: int) -> object:
        history = info.history
        cards = ([str(card) for card in part] for part in (history.played, info.hand))
        effort = thinking.bid if history.is_bidding else thinking.card
        return json.dumps(history.rules.to_json()), history.bids, *cards, seed, effort

    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=settings, bufsize=0) as process:
        assert process.stdin and process.stdout
        questions, answers = process.stdin, BufferedReader(cast(RawIOBase, process.stdout))

        def ask(turns: Turns) -> list[Answer]:
            with suppress(BrokenPipeError):  # the missing answer tells of it
                questions.write(f"{json.dumps([question(*it) for it in turns])}\n".encode())
            if not (line := answers.readline()):
                raise Failure(f"the bot stopped with exit status {process.wait()}")
            return [
                Answer(action if isinstance(action, int) else parse_card(action), *rest)
                for action, *rest in json.loads(line)
            ]

        yield ask


def stranger(turns: Turns) -> list[Answer]:
    """A style that no bot has trained against or is told of.

    It bids a trick for each high trump and each ace, and plays to win until it has its bid.
    """

    def action(info: InfoSet) -> Action:
        if isinstance(turn := habit_turn(info), BidTurn):
            wish = sum(card.rank >= _HIGH_TRUMP for card in turn.trumps)
            wish += sum(card.rank == ACE for card in turn.side_cards)
            return min(turn.legal, key=lambda bid: abs(bid - wish))
        style = "duck" if turn.won >= turn.bid else "highest" if turn.winners else "lowest"
        return PLAY_STYLES[style](turn)[0]

    return [Answer(action(info)) for info, _ in turns]


@dataclass
class Showing:
    """What one contestant did."""

    scores: list[float] = field(default_factory=list)  # [deal]: its mean for a hand
    seconds: float = 0.0
    choices: int = 0

    @property
    def pace(self) -> float:
        """CPU seconds for a choice."""
        return self.seconds / self.choices


def lead(one: Showing, other: Showing) -> Interval:
    return mean_interval(np.subtract(one.scores, other.scores), np.ones(len(one.scores)))


def _dealt(rules: Rules, seed: int) -> State:
    cards = Random(seed).sample(rules.deck, rules.players * rules.cards)
    hands = tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))
    return State(History(rules), hands)


def contest(
    contestants: Sequence[Contestant], lineup: Sequence[int], deals: Sequence[Rules], seed: int = 0
) -> list[Showing]:
    """`lineup` has a contestant's number for each seat, and takes every order in turn.

    Contestants 0 and 1 exchange seats in the second play of a deal, and any others stay.
    """
    showings = [Showing() for _ in contestants]
    numbered = enumerate(zip(deals, cycle(sorted(set(permutations(lineup))))))
    while batch := list(islice(numbered, _BATCH)):
        seeds, states, seatings = [], [], []
        for number, (rules, seating) in batch:
            seeds += [derived_seed(seed, "contest", rules.cards, number)] * 2
            states += [_dealt(rules, seeds[-1])] * 2
            seatings += [seating, tuple({0: 1, 1: 0}.get(who, who) for who in seating)]
        for turn in range(len(lineup) * (states[0].history.rules.cards + 1)):
            infos = [state.info_set for state in states]
            legal = [info.legal_actions for info in infos]
            actions = [options[0] for options in legal]
            for who, (contestant, showing) in enumerate(zip(contestants, showings, strict=True)):
                plays = [
                    play
                    for play, info in enumerate(infos)
                    if seatings[play][info.history.seat] == who and len(legal[play]) > 1
                ]
                turns = [(infos[play], derived_seed(seeds[play], turn)) for play in plays]
                for play, answer in zip(plays, contestant(turns), strict=True):
                    actions[play] = answer.action
                    showing.seconds += answer.seconds
                    showing.choices += 1
            states = [state.after(action) for state, action in zip(states, actions, strict=True)]
        scores = np.array([state.payoffs() for state in states], float).reshape(len(batch), -1)
        for who, showing in enumerate(showings):
            is_own = np.reshape(seatings, scores.shape) == who
            showing.scores += scores.mean(axis=1, where=is_own).tolist()
    return showings
