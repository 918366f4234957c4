"""Duplicate matches: each deal of a whole game is played once with every rotation of the seats."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from gametree.errors import whole_number
from gametree.game.rules import GameRules, derived_seed, rotated
from gametree.game.standings import Standings
from gametree.hand import State
from gametree.winning import win_shares
from solver.analysis.intervals import Interval, mean_interval, rate_interval
from solver.play.lineup import Bot
from solver.play.seating import Seating, Thinking
from solver.runtime.arrays import Array
from solver.runtime.events import Adjusted, Progress
from solver.runtime.scope import in_parallel, report

MAX_GAMES = 100_000
THINKING = Thinking(bid=0.008, card=0.0015)  # a hundred four-player games a minute on two cores

_BATCH = 50  # deals played side by side
# The last axis of an array of outcomes. The last three count only bids that came with a forecast.
_SCORE, _MADE, _FORECASTS, _FORECAST, _FORECAST_MADE = range(5)
_HANDS = 5  # a game's sums also count its hands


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
    hands: list[int] = field(default_factory=list, repr=False)  # [game], the number played

    @property
    def deals(self) -> int:
        """The number of independent samples."""
        return self.games // self.rules.players


def play_hand(
    table: Seating,
    state: State,
    seating: Sequence[int],
    seed: int,
    standings: Standings | None = None,
) -> Array:
    """[player, outcome]"""
    rules = state.history.rules
    policies = [table.policy(rules, seating, player, standings) for player in seating]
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


def _outcomes(game: GameRules, table: Seating, sums: Array, seed: int) -> Iterator[float]:
    """Adds each hand to `sums` [deal, rotation, player, outcome], and yields the share of all done.

    Bots may go by the standings, so a game's hands are played in order, and its deals side by side.
    """
    players = range(game.players)

    def play(number: int, state: State, deal: int, rotation: int) -> Array:
        seating, so_far = rotated(players, rotation + number), sums[deal, rotation, :, _SCORE]
        standings = Standings(
            so_far[list(seating)].tolist(), game.hand_rules[number + 1 :], game.play_to
        )
        moves = derived_seed(seed, "moves", deal, number, rotation)
        return play_hand(table, state, seating, moves, standings)

    # A user's bot may keep notes between its turns, so it sees one hand at a time.
    is_serial = any(bot.policy for bot in table.bots.values())
    run, batch = (map, 1) if is_serial else (in_parallel, _BATCH)
    work = np.cumsum([cards + 1 for cards, _ in game.schedule])
    shares, done = np.zeros(sums.shape[:2]), 0.0  # of each game, and their sum
    for first in range(0, len(sums), batch):
        going = [(deal, turn) for deal in range(first, len(sums))[:batch] for turn in players]
        for number in range(len(game.schedule)):
            deals = {deal for deal, _ in going}
            states = {deal: game.deal(derived_seed(seed, "game", deal), number) for deal in deals}
            games = [(number, states[deal], deal, turn) for deal, turn in going]
            for place, found in zip(going, run(lambda it: play(*it), games), strict=True):
                sums[place] += np.column_stack([found, np.ones(game.players)])
                lead = sums[place][:, _SCORE].max() / (game.play_to or np.inf)
                share = min(max(work[number] / work[-1], lead, shares[place]), 1.0)
                done, shares[place] = done + share - shares[place], share
                yield float(done / shares.size)
            going = [it for it in going if not game.is_over(number + 1, sums[it][:, _SCORE])]


def _points(sums: Array, hands: Array) -> Interval:
    """Deals that all came out the same show nothing of how far others may differ."""
    value, low, high = found = mean_interval(sums, hands)
    is_flat = low is None or high is None or math.isclose(low, high, abs_tol=1e-9)
    return Interval(value, None, None) if is_flat else found


def _standings(bots: Sequence[Bot], sums: Array) -> Iterator[Standing]:
    """`sums` is [deal, rotation, player, outcome], over a game's hands."""
    wins = win_shares(sums[..., _SCORE]).sum(axis=1)
    games, by_deal = np.full(len(sums), len(bots)), sums.sum(axis=1)
    for player, bot in enumerate(bots):
        own = by_deal[:, player].T
        forecasts = own[_FORECASTS].sum()
        yield Standing(
            bot.name,
            _points(own[_SCORE], own[_HANDS]),
            rate_interval(own[_MADE], own[_HANDS]),
            rate_interval(wins[:, player], games),
            _points(own[_SCORE] - by_deal[:, 0, _SCORE], own[_HANDS]) if player else None,
            float(own[_FORECAST].sum() / forecasts) if forecasts else None,
            rate_interval(own[_FORECAST_MADE], own[_FORECASTS]) if forecasts else None,
        )


def play_match(game: GameRules, table: Seating, games: int, seed: int) -> Match:
    games = whole_number("The number of games", games, 1, MAX_GAMES)
    players = game.players
    deals = -(-games // players)
    if games % players:
        report(
            Adjusted(f"Playing {deals * players} games, so that each deal goes round the table.")
        )
    sums = np.zeros((deals, players, players, _HANDS + 1))
    warm = (0.0, 0.0)
    if table.needs_forecasts:
        table.forecaster.prepare(game.hand_rules[1:])
    for count, done in enumerate(_outcomes(game, table, sums, seed)):
        warm = warm if count else (done, time.monotonic())  # the first hand may have compiled
        pace = (time.monotonic() - warm[1]) / (done - warm[0]) if done > warm[0] else None
        report(Progress("playing", min(done, 1.0), None, pace and pace * max(1 - done, 0)))
    standings = list(_standings([table.bots[p] for p in range(players)], sums))
    totals = sums[..., _SCORE].reshape(-1, players).tolist()
    hands = sums[..., 0, _HANDS].ravel().astype(int).tolist()
    return Match(game, deals * players, seed, standings, totals, hands)
