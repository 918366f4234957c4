"""Duplicate matches: each deal of a whole game is played once with every rotation of the seats."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

import numpy as np

from gametree.errors import whole_number
from gametree.game.rules import GameRules, derived_seed, rotated
from gametree.hand import State
from solver.analysis.intervals import Interval, mean_interval, rate_interval
from solver.play.lineup import Bot
from solver.play.seating import Seating, Thinking
from solver.runtime.arrays import Array
from solver.runtime.events import Adjusted, Progress
from solver.runtime.scope import in_parallel, report

MAX_GAMES = 100_000
THINKING = Thinking(bid=0.008, card=0.0015)  # a hundred four-player games a minute on two cores

_BATCH = 1000  # hands queued at a time
# The last axis of an array of outcomes. The last three count only bids that came with a forecast.
_SCORE, _MADE, _FORECASTS, _FORECAST, _FORECAST_MADE = range(5)


@dataclass(frozen=True)
class Standing:
    """One bot's results."""

    name: str
    points_per_hand: Interval
    bids_made: Interval
    games_won: Interval  # a tie is shared
    lead: Interval | None  # its points per hand less the first bot's; None for that one
    # Over the bids for which it searched; None if there were none.
    predicted: float | None  # the mean chance that it gave itself of making the bid
    achieved: Interval | None


@dataclass(frozen=True)
class Match:
    rules: GameRules
    games: int
    seed: int
    standings: list[Standing]  # in the order of the bots
    totals: list[list[float]] = field(repr=False)  # [game][bot]; a deal's games are together

    @property
    def deals(self) -> int:
        """The number of independent samples."""
        return self.games // self.rules.players


def play_hand(table: Seating, state: State, seating: Sequence[int], seed: int) -> Array:
    """[player, outcome]"""
    rules = state.history.rules
    policies = [table.policy(rules, seating, player) for player in seating]
    forecasts = []
    for turn in range(rules.players * (rules.cards + 1)):
        move = policies[state.history.seat].move(state.info_set, derived_seed(seed, turn))
        if state.history.is_bidding:
            forecasts.append(move.make_chance)
        state = state.after(move.action)
    outcomes = np.zeros((rules.players, 5))
    results = zip(state.payoffs(), state.history.bids, state.history.tricks_won, strict=True)
    for player, forecast, (score, bid, won) in zip(seating, forecasts, results, strict=True):
        outcomes[player, [_SCORE, _MADE]] = float(score), bid == won
        if forecast is not None:
            outcomes[player, _FORECASTS:] = 1, forecast, bid == won
    return outcomes


def _outcomes(
    game: GameRules, table: Seating, deals: int, seed: int
) -> Iterator[tuple[int, Array]]:
    """For each hand of each deal, the deal and [rotation, player, outcome]."""
    players = range(game.players)

    def play(item: tuple[int, int]) -> tuple[int, Array]:
        deal, number = item
        state = game.deal(derived_seed(seed, "game", deal), number)
        outcomes = []
        for rotation in players:
            moves = derived_seed(seed, "moves", deal, number, rotation)
            outcomes.append(play_hand(table, state, rotated(players, rotation + number), moves))
        return deal, np.stack(outcomes)

    items = product(range(deals), range(len(game.schedule)))
    # A user's bot may keep notes between its turns, so it sees one hand at a time.
    run = map if any(bot.policy for bot in table.bots.values()) else in_parallel
    while batch := list(islice(items, _BATCH)):
        yield from run(play, batch)


def win_shares(totals: Array) -> Array:
    """[..., player], like `totals`. A tie is shared."""
    winners = totals == totals.max(axis=-1, keepdims=True)
    return winners / winners.sum(axis=-1, keepdims=True)


def _standings(bots: Sequence[Bot], sums: Array, hands: int) -> Iterator[Standing]:
    """`sums` is [deal, rotation, player, outcome], over a game's hands."""
    totals = sums[..., _SCORE].round(6)  # so that equal totals of fractions tie
    wins = win_shares(totals).sum(axis=1)
    games, by_deal = np.full(len(sums), len(bots)), sums.sum(axis=1)
    for player, bot in enumerate(bots):
        own = by_deal[:, player].T
        forecasts = own[_FORECASTS].sum()
        yield Standing(
            bot.name,
            mean_interval(own[_SCORE], games * hands),
            rate_interval(own[_MADE], games * hands),
            rate_interval(wins[:, player], games),
            mean_interval(own[_SCORE] - by_deal[:, 0, _SCORE], games * hands) if player else None,
            float(own[_FORECAST].sum() / forecasts) if forecasts else None,
            rate_interval(own[_FORECAST_MADE], own[_FORECASTS]) if forecasts else None,
        )


def play_match(game: GameRules, table: Seating, games: int, seed: int) -> Match:
    games = whole_number("The number of games", games, 1, MAX_GAMES)
    players, hands = game.players, len(game.schedule)
    deals = -(-games // players)
    if games % players:
        report(
            Adjusted(f"Playing {deals * players} games, so that each deal goes round the table.")
        )
    sums = np.zeros((deals, players, players, 5))
    work = [cards + 1 for cards, _ in game.schedule]
    done, warm = 0.0, (0.0, 0.0)
    for count, (deal, outcomes) in enumerate(_outcomes(game, table, deals, seed)):
        sums[deal] += outcomes
        done += work[count % hands] / sum(work) / deals
        warm = warm if count else (done, time.monotonic())  # the first hand may have compiled
        pace = (time.monotonic() - warm[1]) / (done - warm[0]) if count else None
        report(Progress("playing", min(done, 1.0), None, pace and pace * max(1 - done, 0)))
    standings = list(_standings([table.bots[p] for p in range(players)], sums, hands))
    totals = sums[..., _SCORE].reshape(-1, players).tolist()
    return Match(game, deals * players, seed, standings, totals)
