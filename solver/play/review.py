"""Finds the decisions of a game that cost most, each judged on what its seat could see.

The largest of many noisy losses are too large. So a quick look at every decision only draws up a
short list and names a better move for each, and that move is then measured on fresh samples.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from gametree.errors import InputError, as_text, blaming, whole_number
from gametree.files.unsolved import cannot_solve
from gametree.game.players import find_player
from gametree.game.records import GameRecord
from gametree.game.rules import by_suit, derived_seed
from gametree.game.standings import objective_of_game
from gametree.hand import Action, InfoSet
from gametree.objective import Objective, ObjectiveLike
from gametree.rules import Rules
from solver.analysis.explaining.contrast import Contrast, contrast
from solver.core.scale import score_scale
from solver.core.solution import public_action
from solver.engine.adviser import Adviser, Consultation, adviser_in_game
from solver.engine.runner import Runner
from solver.play.fortunes import fortunes
from solver.play.lineup import check_habit, is_habit
from solver.runtime.events import Adjusted, Compiling
from solver.runtime.scope import counting, relaying, report

EVERYONE = "all"
MAX_LISTED = 100
CLEAR_LOSS = 2.0  # standard errors by which a loss must exceed zero
SMALLEST_LOSS, SMALLEST_CHANCE = 0.01, 0.0005  # Cutthroat points, and chance of winning

# In the adviser's units of effort.
_FIRST_LOOK, _ALL_FIRST_LOOKS, _SECOND_LOOK, _REASON = 0.1, 8.0, 0.4, 0.4
_SHORT_LIST = 1.5  # times the number to be listed


@dataclass(frozen=True)
class Mistake:
    """Actions are bids as ints, or cards as text. Hands, tricks and seats count from 1."""

    hand: int
    trick: int | None  # None for a bid
    player: str
    seat: int
    held: list[str]  # or in a forehead hand the other seats' cards, in seat order
    bids: list[int]  # so far, seat 1 first
    played: list[str]  # every card so far
    action: Any
    better: Any
    loss: float  # in the objective's units
    error: float  # the standard error of the loss; 0 where it comes from a solution
    is_estimate: bool
    reason: str = ""  # one sentence on why the better move is better


@dataclass(frozen=True)
class Review:
    players: list[str]  # those whose decisions were judged
    decisions: int  # how many had more than one legal action
    mistakes: list[Mistake]  # the costliest first
    totals: dict[str, float]  # every player's score over the finished hands
    record: GameRecord = field(repr=False)
    objective: str = "points"
    # When judging by the chance of winning: each player's at the start, and after each hand.
    chances: dict[str, list[float]] | None = field(default=None, repr=False)


class _Decision(NamedTuple):
    number: int  # of the hand, from 0
    player: int
    info: InfoSet
    action: Action


# Takes a round of sampling and an effort.
_Judge = Callable[[_Decision, int, float], Consultation]
# Says in a sentence why one move is better than another. It is given the players' names by seat.
Reasoner = Callable[[Rules, Objective, Contrast, Sequence[str]], str]


def _decisions(game: GameRecord, players: Sequence[int]) -> Iterator[_Decision]:
    for number, hand in enumerate(game.hands[: game.hands_counted]):
        for player in players:
            for info, action in hand.turns(hand.seating.index(player)):
                if len(info.legal_actions) > 1:
                    yield _Decision(number, player, info, action)


def known_habits(game: GameRecord) -> dict[int, str]:
    """By player. A game that `play` saved outlives the files of its habits."""
    if game.play is not None and game.play.hide_habits:
        return {}
    habits = {player: bot for player, bot in game.bots.items() if is_habit(bot)}
    for player, habit in list(habits.items()) if game.play is not None else ():
        try:
            for rules in dict.fromkeys(hand.history.rules for hand in game.hands):
                check_habit(rules, habit)
        except InputError as error:
            who = game.names[player]
            report(Adjusted(f"{error} Reviewing as if the habit of {who} were unknown."))
            del habits[player]
    return habits


def _judge(
    game: GameRecord, objective: Objective, habits: Mapping[int, str], runner: Runner, seed: int
) -> _Judge:
    @cache
    def adviser(number: int, others: frozenset[int]) -> Adviser:
        hand = game.hands[number]
        by_seat = {hand.seating.index(player) + 1: habits[player] for player in others}
        with blaming(f"Hand {number + 1}, with the habits under [bots]"):
            for habit in by_seat.values():
                check_habit(hand.history.rules, habit)
        aim = runner.forecaster.in_game(objective, partial(game.standings, number))
        return adviser_in_game(hand.history.rules, aim, by_seat, runner)

    def judge(decision: _Decision, look: int, effort: float) -> Consultation:
        number, player, info, _ = decision
        turn = len(info.history.bids) + len(info.history.played)
        own_seed = derived_seed(seed, "review", look, number, turn)
        others = frozenset(habits.keys() - {player})
        # Of what each of many advisers says, only a long wait needs explaining.
        with relaying(lambda event: event if isinstance(event, Compiling) else None):
            return adviser(number, others).consult(info, own_seed, effort)

    return judge


class _Finding(NamedTuple):
    decision: _Decision
    asked: Consultation
    better: Any
    loss: float
    error: float
    is_estimate: bool


def _finding(decision: _Decision, asked: Consultation, better: Any) -> _Finding:
    action, advice = public_action(decision.action), asked.advice
    loss = float(advice.values[better] - advice.values[action])
    # Exact where either move is this advice's best, and otherwise an upper bound.
    error = advice.loss_errors[better] + advice.loss_errors[action] if advice.loss_errors else 0.0
    return _Finding(decision, asked, better, loss, error, advice.is_estimate)


def _measured_afresh(first: _Finding, judge: _Judge, effort: float) -> _Finding:
    """The better move is always named before the samples that measure it are drawn."""
    if not first.is_estimate:
        return first
    decision, second = first.decision, judge(first.decision, 1, effort)
    if first.better in second.advice.best or public_action(decision.action) in second.advice.best:
        return _finding(decision, second, first.better)
    return _finding(decision, judge(decision, 2, effort), second.advice.best[0])


def _costliest(findings: Iterable[_Finding], count: int, objective: Objective) -> list[_Finding]:
    def is_worth_a_word(finding: _Finding) -> bool:
        least = SMALLEST_LOSS * score_scale(finding.decision.info.history.rules)
        return finding.loss >= (SMALLEST_CHANCE if objective.is_chance else least)

    return sorted(filter(is_worth_a_word, findings), key=lambda found: -found.loss)[:count]


def _mistake(game: GameRecord, finding: _Finding, effort: float, reasoner: Reasoner) -> Mistake:
    number, player, (history, held), action = finding.decision
    trick = None if history.is_bidding else len(history.played) // history.rules.players + 1
    cards = [held] if finding.decision.info.sees_others else by_suit(history.rules, held)
    names = [game.names[seated] for seated in game.hands[number].seating]
    asked = finding.asked._replace(effort=effort * _REASON)
    found = contrast(asked, [finding.better, public_action(action)])
    return Mistake(
        number + 1, trick, game.names[player], history.seat + 1,
        [str(card) for suit in cards for card in suit], list(history.shown_bids),
        list(map(str, history.played)), public_action(action), *finding[2:],
        reasoner(history.rules, asked.objective, found, names),
    )  # fmt: skip


def _judged_players(game: GameRecord, player: object) -> list[int]:
    everyone = range(len(game.names))
    if player is None:
        wanted: Sequence[int] = everyone if game.you is None else [game.you]
    elif as_text(player).strip().lower() == EVERYONE and EVERYONE not in map(str.lower, game.names):
        wanted = everyone
    else:
        wanted = [find_player(game.names, player)]
    known = [p for p in wanted if any(h.known_view(h.seating.index(p)) for h in game.hands)]
    if not known and game.has_cards:
        whose = game.names[wanted[0]] if len(wanted) == 1 else "any player"
        raise InputError(
            f"No hand shows all the cards of {whose}, so there is nothing to judge. Give the cards "
            "dealt, or every card of every trick."
        )
    return known


def review_game(
    game: GameRecord,
    player: object,
    top: int,
    seed: int,
    effort: float,
    runner: Runner,
    reasoner: Reasoner,
    objective: ObjectiveLike | None = None,
) -> Review:
    objective = objective_of_game(game.objective if objective is None else objective)
    top = whole_number("The number of decisions to list", top, 1, MAX_LISTED)
    players = _judged_players(game, player)
    decisions = list(_decisions(game, players))
    if game.unsolved and objective.is_chance:
        raise cannot_solve(game.unsolved)
    habits = known_habits(game)
    chances = fortunes(game, runner.forecaster) if objective.is_chance else None
    judge = _judge(game, objective, habits, runner, seed)
    quick = effort * min(_FIRST_LOOK, _ALL_FIRST_LOOKS / max(len(decisions), 1))
    findings = []
    for decision in counting("looking at every decision", decisions):
        asked = judge(decision, 0, quick)
        findings.append(_finding(decision, asked, asked.advice.best[0]))
    short_list, sure = _costliest(findings, math.ceil(_SHORT_LIST * top), objective), []
    for first in counting("measuring the costliest decisions", short_list):
        found = _measured_afresh(first, judge, effort * _SECOND_LOOK)
        sure += [found] if found.loss > CLEAR_LOSS * found.error else []
    worst = counting("finding the reasons", _costliest(sure, top, objective))
    mistakes = [_mistake(game, finding, effort, reasoner) for finding in worst]
    totals = dict(zip(game.names, map(float, game.totals), strict=True))
    judged = [game.names[player] for player in players]
    return Review(judged, len(decisions), mistakes, totals, game, objective.name, chances)
