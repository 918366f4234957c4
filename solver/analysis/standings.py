"""Experiments on playing to win. Each is seeded, and returns what JSON can hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gametree.game.rules import derived_seed, rotated
from gametree.game.standings import Standings
from gametree.objective import MARGIN, POINTS, Objective
from gametree.rules import Rules
from gametree.winning import win_shares
from solver.analysis.intervals import ratio_and_error
from solver.core.solution import Solution
from solver.engine.forecaster import Forecaster
from solver.engine.runner import Runner
from solver.methods.one_card.certificate import certify_mix
from solver.methods.registry import make_job
from solver.runtime.arrays import Array
from solver.runtime.scope import counting
from solver.search.self_play import self_play

TENTHS = 10


class Tenth(NamedTuple):
    """The forecasts that lay in one tenth of the range from 0 to 1."""

    forecasts: int
    predicted: float
    won: float
    error: float  # the standard error of `won`, counting each game as one sample


def _running_totals(hands: Sequence[Rules], games: int, use: str) -> Iterator[Array]:
    """[game, player] after each hand of fresh games. Players are in the first hand's order."""
    totals = np.zeros((games, hands[0].players))
    for number, rules in enumerate(hands):
        seating = list(rotated(range(rules.players), number))
        totals[:, seating] += self_play(rules, games, derived_seed(1, use, number))
        yield totals.copy()


def calibration(hands: Sequence[Rules], games: int) -> list[Tenth]:
    """Every player's forecast after every hand but the last, against how the game then ended."""
    forecaster, players = Forecaster(None), hands[0].players
    *during, final = _running_totals(hands, games, "calibration")
    counts, predicted, won = np.zeros((3, games, TENTHS))
    for number, totals in enumerate(counting("forecasting", during)):
        seating = list(rotated(range(players), number))
        chances = forecaster.chances(totals[:, seating], hands[number + 1 :])
        places = np.arange(games)[:, None], np.minimum(chances * TENTHS, TENTHS - 1).astype(int)
        for sums, added in (counts, 1), (predicted, chances), (won, win_shares(final)[:, seating]):
            np.add.at(sums, places, added)
    return [
        Tenth(int(count.sum()), float(said.sum() / count.sum()), *ratio_and_error(wins, count))
        for count, said, wins in zip(counts.T, predicted.T, won.T, strict=True)
        if count.any()
    ]


def gains_from_standings(blind: Solution, objective: Objective) -> list[float]:
    """One card: what each seat could add to its chance, if all the rest keep to `blind`."""
    job = replace(blind.job, objective=objective)
    return list(map(float, certify_mix(job, [blind.strategy] * blind.rules.players).gains))


def worth_of_standings(hands: Sequence[Rules], to_come: int, games: int) -> dict[str, list[float]]:
    """Puts a one-card hand in place of the one with so many to come, in games played up to there.

    Returns, by game, a seat's mean gain from playing it to win at a table that plays for "points"
    or for "margin", and the leader's "lead".
    """
    runner, number = Runner(cache=None), len(hands) - 1 - to_come
    rules = replace(hands[0], cards=1)
    *_, totals = _running_totals(hands[:number], games, "standings")
    by_seat = totals[:, rotated(range(rules.players), number)].tolist()
    wins = [runner.forecaster.win(Standings(row, hands[number + 1 :])) for row in by_seat]
    found = {"lead": np.ptp(np.sort(totals)[:, -2:], axis=1).tolist()}
    for objective in POINTS, MARGIN:
        blind = runner.solve(make_job(rules, objective))
        gains = [gains_from_standings(blind, win) for win in counting("pricing", wins)]
        found[objective.name] = np.mean(gains, axis=1).tolist()
    return found
