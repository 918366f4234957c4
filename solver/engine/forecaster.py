"""Builds the model of the rest of a game that the objective `win` needs."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from gametree.cards import ACE, Card
from gametree.game.rules import derived_seed
from gametree.game.standings import Standings
from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from gametree.winning import Win, has_reached, win_shares
from solver.core.limits import check_rules
from solver.core.outlook import FromStandings, Outlook
from solver.core.race import Race
from solver.runtime.arrays import Array
from solver.runtime.events import Progress
from solver.runtime.scope import in_parallel, report
from solver.search.self_play import listed_self_play
from solver.storage.results import cached_result

SAMPLES = 4096  # of each kind of hand, and so of the rest of a game
_RACES_KEPT = 2  # each may take tens of megabytes


def _kind(rules: Rules) -> Rules:
    """Hands that differ only in the names of their cards are sampled once."""
    if not rules.has_trump_suit:
        return rules
    turned = rules.turned and str(Card(ACE, Rules.trump))
    return replace(rules, trump=Rules.trump, turned=turned)


class Forecaster:
    """Keeps what it has sampled, and also in the `cache` folder. Any thread may call it."""

    def __init__(self, cache: Path | None) -> None:
        self._cache, self._sampling = cache, threading.Lock()
        self._scores: dict[Rules, Array] = {}  # [sample, seat]
        self._outlooks: dict[tuple[Rules, ...], Outlook] = {}
        self._race = lru_cache(_RACES_KEPT)(self._build_race)

    def prepare(self, hands: Sequence[Rules]) -> None:
        def sample(rules: Rules) -> Array:
            arguments = (
                rules,
                SAMPLES,
                derived_seed(0, "rest of the game", rules.cards, rules.trump),
            )
            name = f"self-play: {rules.describe()}"
            return np.array(cached_result(self._cache, name, listed_self_play, arguments))

        with self._sampling:
            new = [
                kind
                for kind in dict.fromkeys(map(_kind, dict.fromkeys(hands)))
                if kind not in self._scores
            ]
            for place, scores in enumerate(in_parallel(sample, new)):
                self._scores[new[place]] = scores
                report(Progress("sampling the hands to come", (place + 1) / len(new)))

    def _hands(self, to_come: Sequence[Rules]) -> Iterator[Array]:
        """[sample, player], in the seats of the hand before these, as the deal moves left."""
        # Shifting the samples too keeps two hands of one kind independent.
        return (np.roll(self._scores[_kind(it)], k, (0, 1)) for k, it in enumerate(to_come, 1))

    def _build_race(self, to_come: tuple[Rules, ...], play_to: int) -> Race:
        self.prepare(to_come)
        return Race(partial(self._hands, to_come), play_to)

    def outlook(self, to_come: Sequence[Rules], play_to: int | None = None) -> Outlook | Race:
        if play_to:
            return self._race(tuple(to_come), play_to)
        if (key := tuple(to_come)) not in self._outlooks:
            self.prepare(to_come)
            self._outlooks[key] = Outlook(sum(self._hands(key), np.zeros(())))
        return self._outlooks[key]

    def win(self, standings: Standings) -> Win:
        if not standings.to_come:
            return standings.win
        totals = np.array(standings.totals, float)
        payer = FromStandings(self.outlook(standings.to_come, standings.play_to), totals)
        return replace(standings.win, payer=payer)

    def chances(self, totals: Array, to_come: Sequence[Rules], play_to: int | None = None) -> Array:
        """[row, seat], from the totals after a hand, by their seats in that hand."""
        if not to_come or has_reached(totals, play_to).all():
            return win_shares(totals)
        return self.outlook(to_come, play_to).chances(totals)

    def objective(self, rules: Rules, given: ObjectiveLike) -> Objective:
        """What a user gave for one hand, checked and ready to pay."""
        check_rules(rules)
        (objective := parse_objective(given)).check(rules.players)
        if isinstance(objective, Win) and objective.payer is None:
            return self.win(Standings.of(objective, rules))
        return objective

    def in_game(self, objective: Objective, standings: Callable[[], Standings]) -> Objective:
        return self.win(standings()) if objective.is_chance else objective
