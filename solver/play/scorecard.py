"""Where a game stands: its running totals, what is amiss, the next hand and who may win."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

import numpy as np

from gametree.errors import InputError
from gametree.game.files import next_hand
from gametree.game.problems import SheetProblem, problems
from gametree.game.records import GameRecord, HandRecord
from gametree.payers import plain
from gametree.winning import win_shares
from solver.engine.forecaster import SAMPLES, Forecaster
from solver.play.fortunes import chances_after


@dataclass(frozen=True)
class ScoredHand:
    """Each table is by name, and has only the players for whom the sheet gives it."""

    hand: int  # from 1
    cards: int
    trump: str | None  # None where it is not known
    dealer: str
    bids: dict[str, int]
    tricks: dict[str, int]
    scores: dict[str, float]  # empty if the hand does not count
    totals: dict[str, float]  # after it


@dataclass(frozen=True)
class Scorecard:
    totals: dict[str, float]
    hands: list[ScoredHand] = field(repr=False)  # those played
    problems: list[SheetProblem]
    next: ScoredHand | None  # with any bids made so far; None once the game is over
    winners: list[str]  # empty until the game is over
    # Each player's chance of winning, and its standard error from sampling. Those of a game that
    # is not over are estimates, and are None if they were not asked for or cannot be had.
    chances: dict[str, float] | None
    chance_errors: dict[str, float] | None
    why_no_chances: str
    record: GameRecord = field(repr=False)

    @property
    def is_over(self) -> bool:
        return self.next is None


def _scored(game: GameRecord, number: int, hand: HandRecord) -> ScoredHand:
    def by_name(by_seat: Sequence[Any] | None) -> dict[str, Any]:
        by_player = sorted(zip(hand.seating, by_seat or (), strict=False))
        return {game.names[player]: plain(value) for player, value in by_player}

    rules, totals = hand.history.rules, map(plain, game.totals_after(number + 1))
    return ScoredHand(
        number + 1, rules.cards, None if "trump" in hand.unknown else str(rules.trump),
        game.names[hand.dealer], by_name(hand.history.bids), by_name(hand.tricks_won),
        by_name(hand.scores), dict(zip(game.names, totals, strict=True)),
    )  # fmt: skip


def _chances(game: GameRecord, forecaster: Forecaster | None) -> tuple[list[float], str]:
    """By player, or else why there are none."""
    if game.is_over:
        return win_shares(np.array(game.totals, float)).tolist(), ""
    if game.unsolved:
        return [], f"The bot cannot play a game with {' and '.join(game.unsolved)}."
    try:
        return chances_after(game, game.hands_played, forecaster) if forecaster else [], ""
    except InputError as error:  # such as a table of scores that is too small for a later hand
        return [], error.message


def scorecard(game: GameRecord, forecaster: Forecaster | None = None) -> Scorecard:
    """Without a `forecaster`, nothing is sampled, and only a game that is over has chances."""
    played, coming = game.hands_played, next_hand(game)
    found, why_none = _chances(game, forecaster)
    chances = dict(zip(game.names, found, strict=False))
    errors = {name: sqrt(p * max(1 - p, 0) / SAMPLES) * bool(coming) for name, p in chances.items()}
    return Scorecard(
        dict(zip(game.names, map(plain, game.totals), strict=True)),
        [_scored(game, number, hand) for number, hand in enumerate(game.hands[:played])],
        list(problems(game)),
        _scored(game, played, coming) if coming else None,
        [name for name, chance in chances.items() if chance and not coming],
        chances or None, errors or None, why_none, game,
    )  # fmt: skip
