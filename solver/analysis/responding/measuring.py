"""Values a finished plan on fresh deals. Seats count from 0, except in what is returned."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solver.analysis.intervals import Interval, mean_interval
from solver.analysis.responding.budget import Budget
from solver.analysis.responding.examples import Sighting, sightings, typical
from solver.analysis.responding.learning import in_groups
from solver.analysis.responding.results import AdvisedChange
from solver.analysis.responding.rows import (
    ALL_CARDS,
    CARD_ROWS,
    MOST_WANTED,
    band_of,
    card_situation_of,
    rows_in,
)
from solver.analysis.responding.trials import DealtHands, TablePlan, Trials
from solver.runtime.arrays import Array

_Key = tuple[Any, ...]  # a name, and then the seat or the row that it is for
_ENOUGH_SIGHTINGS = 200
_ROLES = "lead", "before", "after"


class Measurement:
    """Of every seat's value, and of the changes that `seats` make."""

    def __init__(self, budget: Budget, share: float, plan: TablePlan, seats: Sequence[int]) -> None:
        self._plan, self._seats, self._trials = plan, seats, budget.fresh_trials()
        self._sums: dict[_Key, Array] = defaultdict(lambda: np.zeros(()))
        self._sightings: dict[_Key, list[Sighting]] = defaultdict(list)
        for sums, seen in budget.sample("measuring", share, self._study):
            for key, part in sums.items():
                self._sums[key] = self._sums[key] + part
            for key, some in seen.items():
                self._sightings[key] += some[: _ENOUGH_SIGHTINGS - len(self._sightings[key])]
        self.deals = int(self._sums["deals",].sum())

    def _study(
        self, trials: Trials, hands: DealtHands
    ) -> tuple[dict[_Key, Array], dict[_Key, list[Sighting]]]:
        plan, seen = self._plan, {}
        # Offering a change alters nothing, and shows in which deals it would have been made.
        offered = {seat: plan.taken.get(seat, 0) for seat in self._seats}
        unchanged = replace(plan.without_habits(), offered=offered)
        done, usual = trials.finish(hands, plan), trials.finish(hands.again(), unchanged)
        found: dict[_Key, Array] = {("deals",): np.ones(len(hands.cards))}
        for seat in range(trials.rules.players):
            before, after = usual.payoffs[:, seat], done.payoffs[:, seat]
            found |= {("usual", seat): before, ("value", seat): after}
            found["change", seat] = after - before
        for seat in self._seats:
            rows = plan.taken.get(seat, 0)
            gains = -trials.toggled_by_row(done, plan, seat, rows)
            overlap = rows & ALL_CARDS  # one hand may then have several changes
            earns = -trials.toggled(done, plan, seat, rows) if overlap else gains.sum(axis=1)
            found["earns", seat] = earns
            found["cost", seat] = -trials.toggled(usual, unchanged, seat, rows)
            heard = hands.bids[:, trials.heard_seats(seat)].sum(axis=1)
            for row in rows_in(rows):
                found["gain", seat, row] = gains[:, row]
                found["arose", seat, row] = hands.arose[:, seat] >> row & 1
                seen[seat, row] = sightings(trials.rules, done, seat, row)
                if row >= CARD_ROWS:
                    least, most = self._heard(seat, row)
                    found["there", seat, row] = (least <= heard) & (heard <= most)
        return {key: in_groups(values) for key, values in found.items()}, seen

    def _heard(self, seat: int, row: int) -> tuple[int, int]:
        most = self._trials.rules.cards * len(self._trials.heard_seats(seat))
        tops, band = [-1, *self._plan.answers[seat].band_tops, most], band_of(row)
        return int(tops[band]) + 1, int(tops[band + 1])

    def per_hand(self, name: str, seat: int) -> Interval:
        return mean_interval(self._sums[name, seat], self._sums["deals",])

    def _adjustment(self, seat: int, row: int) -> AdvisedChange:
        arose = self._sums["arose", seat, row]
        times, role, is_short, there = float(arose.sum()), None, None, None
        if row >= CARD_ROWS:
            watched, tricks = self._trials.heard_seats(seat), self._heard(seat, row)
            there = times / float(self._sums["there", seat, row].sum())
        else:
            watched = [each for each in self._trials.habit_seats if each != seat]
            place, short, wanted = card_situation_of(row)
            role, is_short = _ROLES[place], bool(short)
            most = len(watched) * self._trials.rules.cards if wanted == MOST_WANTED else wanted
            tricks = wanted, most
        return AdvisedChange(
            seat + 1,
            "bid" if row >= CARD_ROWS else "play",
            is_higher=bool(row % 2),
            habit_seats=tuple(each + 1 for each in watched),
            their_tricks=tricks if watched else None,
            role=role,
            is_short=is_short,
            how_often=times / self.deals,
            share_there=there,
            gain=mean_interval(self._sums["gain", seat, row], arose),
            examples=typical(self._sightings[seat, row]),
        )

    def adjustments(self) -> tuple[AdvisedChange, ...]:
        """One that came up in fewer than two groups of deals has no error, and is left out."""
        return tuple(
            self._adjustment(seat, row)
            for seat in self._seats
            for row in rows_in(self._plan.taken.get(seat, 0))
            if np.count_nonzero(self._sums["arose", seat, row]) > 1
        )
