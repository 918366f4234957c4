"""Experiments on larger hands and whole games. Each is seeded, and returns what JSON can hold.

All but the last play the estimator's instant policy in every seat that no habit locks.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gametree.cards import NO_TRUMP
from gametree.game.rules import GameRules, derived_seed
from gametree.objective import POINTS
from gametree.rules import Rules
from gametree.schedule import game_schedule
from gametree.winning import win_shares
from solver.analysis.forecasts import bidding_rounds
from solver.analysis.intervals import Mean, mean_and_error
from solver.analysis.point_counts import Guide, GuidePrice, fit_guide, price_guide
from solver.analysis.sampling import sample_each
from solver.habits.given import HabitLike
from solver.play.lineup import SOLVER, Bot
from solver.play.match import THINKING, play_hand
from solver.play.seating import Seating
from solver.runtime.arrays import Array
from solver.runtime.scope import counting
from solver.search.model import Model

TRUMP_KINDS = (Rules.trump, NO_TRUMP)
SEED = 1


def scores(rules: Rules, hands: int, seed: int, habits: Mapping[int, HabitLike]) -> Array:
    """[hand, seat]"""
    bids, tricks = Model(rules, POINTS, habits).simulate(hands, seed)
    return np.array(rules.scores, float)[bids, tricks]


def handicaps(by_seat: Array) -> Array:
    """For each hand, how far the dealer falls short of the mean of the others."""
    return by_seat[:, :-1].mean(axis=1) - by_seat[:, -1]


def seats(players: int, games: int) -> dict[str, Any]:
    """Every kind of hand, and whole games put together from those same hands, none used twice."""
    schedule = game_schedule(players)
    kinds = [(cards, trump) for trump in TRUMP_KINDS for cards in range(1, schedule[0][0] + 1)]

    def play(kind: tuple[int, str]) -> Array:
        return scores(Rules(players, *kind), 2 * games, derived_seed(SEED, players, *kind), {})

    played = dict(zip(kinds, sample_each(play, kinds), strict=True))
    totals = np.zeros((games, players))  # by seat in the first hand
    for number, (cards, trump) in enumerate(schedule):
        down, up = np.split(played[cards, TRUMP_KINDS[trump == NO_TRUMP]], 2)
        totals += np.roll(down if number < len(schedule) / 2 else up, number, axis=1)
    return {
        "handicaps": {
            trump: [mean_and_error(handicaps(played[it])) for it in kinds if it[1] == trump]
            for trump in TRUMP_KINDS
        },
        "total": float(totals.mean()),
        "spread": float(totals.std()),
        "leads": list(map(mean_and_error, (totals - totals.mean(axis=1, keepdims=True)).T)),
        "wins": list(map(mean_and_error, win_shares(totals).T)),
    }


def _game_totals(players: int, games: int, habit: str | None) -> Array:
    """[game, player]. Player 0 has the habit, and starts in each seat equally often."""
    totals = np.zeros((players, games // players, players))
    for number, (cards, trump) in enumerate(game_schedule(players)):
        rules = Rules(players, cards, trump)
        for start, part in enumerate(totals):
            seat, seed = (start - number) % players, derived_seed(SEED, "habit", start, number)
            found = scores(rules, len(part), seed, {seat + 1: habit} if habit else {})
            part += np.roll(found, -seat, axis=1)
    return totals.reshape(-1, players)


def habit_costs(players: int, habits: Sequence[str], games: int) -> dict[str, Any]:
    usual, *others = sample_each(lambda it: _game_totals(players, games, it), [None, *habits])
    return {
        habit: {
            "cost": mean_and_error(usual[:, 0] - totals[:, 0]),
            "wins": mean_and_error(win_shares(totals)[:, 0]),
        }
        for habit, totals in zip(habits, others, strict=True)
    }


def seat_costs(kinds: Sequence[Rules], habits: Sequence[HabitLike], hands: int) -> list[Mean]:
    """What each habit costs its owner a hand, over every seat and kind, on the same deals."""
    losses = []
    each = max(hands // len(kinds) // kinds[0].players, 1)
    for rules in kinds:
        for seat in range(rules.players):
            seed = derived_seed(SEED, "price", rules.describe(), seat)
            usual = scores(rules, each, seed, {})[:, seat]
            losses.append(
                [usual - scores(rules, each, seed, {seat + 1: h})[:, seat] for h in habits]
            )
    return list(map(mean_and_error, np.concatenate(losses, axis=1)))


def guides(kinds: Sequence[Rules], deals: int) -> list[tuple[Guide, GuidePrice]]:
    """A guide for each kind of hand, priced on deals that it was not fitted to."""

    def make(rules: Rules) -> tuple[Guide, GuidePrice]:
        fit, price = (derived_seed(SEED, use, rules.describe()) for use in ("fit", "forecast"))
        guide = fit_guide(rules, bidding_rounds(rules, deals, fit))
        return guide, price_guide(rules, guide, bidding_rounds(rules, deals, price))

    return sample_each(make, kinds)


def guide_costs(bands: Sequence[Mapping[Rules, Guide]], hands: int) -> list[list[Mean]]:
    """For each band of hands, what its guides and a plain rule cost with the cards played out."""

    def costs(band: Mapping[Rules, Guide]) -> list[Mean]:
        kinds = list(band)
        plain = "trump" if kinds[0].has_trump_suit else "from:A"
        return seat_costs(kinds, [lambda turn: band[turn.rules].bid(turn), plain], hands)

    return list(map(costs, counting("sampling", bands)))


def searched(
    rules: Rules, guide: Guide, habit: str, deals: int, effort: float, hands: int
) -> dict[str, list[Mean]]:
    """The dealer's handicap and the costs of a guide and a habit, without search and with it."""
    players = rules.players
    game, solvers = GameRules.of(rules), dict.fromkeys(range(players), Bot(SOLVER))
    habits: list[HabitLike] = [guide.bid, habit]
    lineups = [solvers, *(solvers | {0: Bot("habit", it)} for it in habits)]
    tables = [Seating(bots, POINTS, THINKING.times(effort), hide_habits=True) for bots in lineups]

    def play(deal: int) -> list[float]:
        seed, seating = derived_seed(SEED, "search", deal), np.roll(range(players), deal).tolist()
        state = game.deal(seed, 0)
        usual, *others = (play_hand(table, state, seating, seed)[:, 0] for table in tables)
        return [handicaps(usual[None, seating])[0], *(usual[0] - other[0] for other in others)]

    with_search = np.array(sample_each(play, range(deals)))
    handicap = mean_and_error(handicaps(scores(rules, hands, derived_seed(SEED, "instant"), {})))
    return {
        "instant": [handicap, *seat_costs([rules], habits, hands)],
        "search": list(map(mean_and_error, with_search.T)),
    }
