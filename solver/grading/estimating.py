"""A lower bound on each seat's gain: what one simple change adds on sampled deals.

The change is picked on some deals and measured on others, so luck in picking cannot inflate it.
A seat's best response gains at least as much as any one change does.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from gametree.game.rules import derived_seed
from gametree.hand import Action, History, InfoSet, State
from gametree.objective import Objective
from gametree.payers import by_distinct_rows
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand
from solver.core.policy import Policy, drawn
from solver.grading.pace import Pace
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

_TURNS, _MOST_DEALS, _FEWEST_DEALS = 24_000, 2000, 60  # at an effort of 1; turns are per seat
_PICKING_SHARE = 0.25
_SEARCHING_SHARE = 0.25  # of those deals, where a bot searches at every turn


class _Change(NamedTuple):
    words: str
    bids: bool = False  # as the instant policy does
    plays: bool = False
    shift: int = 0  # tricks added to its bid


_CHANGES = (
    _Change("bid as the instant policy does", bids=True),
    _Change("bid one more", shift=1),
    _Change("bid one fewer", shift=-1),
    _Change("play as the instant policy does", plays=True),
    _Change("bid and play as the instant policy does", bids=True, plays=True),
)


class Samples(NamedTuple):
    values: Array  # [deal, seat]
    gains: Array  # [deal, seat]
    changes: list[str]


def sampled_deals(rules: Rules, policies: Sequence[Policy], effort: float) -> int:
    usual = min(_TURNS / (rules.players * (rules.cards + 1)), _MOST_DEALS)
    usual *= _SEARCHING_SHARE if any(policy.samples for policy in policies) else 1
    return max(round(usual * effort), _FEWEST_DEALS)


class _Deal:
    """Every line of one deal meets the same luck, and a policy is asked about a turn only once."""

    def __init__(
        self, rules: Rules, policies: Sequence[Policy], instant: Policy, seed: int
    ) -> None:
        self._rules, self._policies, self._instant, self._seed = rules, policies, instant, seed
        cards = Random(seed).sample(rules.deck, rules.players * rules.cards)
        hands = (tuple(cards[seat :: rules.players]) for seat in range(rules.players))
        self._start = State(History(rules), tuple(hands))
        self._moves: dict[tuple[bool, Bids, Hand], Action] = {}

    def _move(self, turn: InfoSet, by_instant: bool, step: int) -> Action:
        if len(legal := turn.legal_actions) == 1:
            return legal[0]
        if (key := (by_instant, turn.history.bids, turn.history.played)) not in self._moves:
            seed, own = derived_seed(self._seed, step), self._policies[turn.history.seat]
            move = drawn(self._instant.chances(turn), seed) if by_instant else own.move(turn, seed)
            self._moves[key] = move.action
        return self._moves[key]

    def scores(self, seat: int | None = None, change: _Change = _CHANGES[0]) -> list[float]:
        """By seat, if this seat alone makes the change."""
        check_cancelled()
        state = self._start
        for step in range(self._rules.players * (self._rules.cards + 1)):
            turn, is_bidding = state.info_set, state.history.is_bidding
            changes = turn.history.seat == seat
            action = self._move(
                turn, changes and (change.bids if is_bidding else change.plays), step
            )
            if changes and isinstance(action, int) and action + change.shift in turn.legal_actions:
                action += change.shift
            state = state.after(action)
        return list(map(float, state.payoffs()))


def sample(
    rules: Rules, objective: Objective, policies: Sequence[Policy], instant: Policy, seed: int,
    deals: int,
) -> Samples:  # fmt: skip
    seats, picking = range(rules.players), round(deals * _PICKING_SHARE)
    changes = [change for change in _CHANGES if rules.cards > 1 or not change.plays]

    def deal(*label: object) -> _Deal:
        return _Deal(rules, policies, instant, derived_seed(seed, *label))

    def paid(scores: list[list[list[float]]]) -> Array:
        """From [deal, line, seat], to the same."""
        rows = np.array(scores)
        return by_distinct_rows(objective.pay, rows.reshape(-1, rules.players)).reshape(rows.shape)

    for change in changes:  # so that any compiling is over before the pace is taken
        deal("warming up").scores(0, change)
    pace, tried, measured = Pace("sampling deals", "A lower effort takes less."), [], []
    lines = picking * len(seats) * len(changes), deals * (len(seats) + 1)
    for number in range(picking):
        each = deal("picking", number)
        tried.append([each.scores(seat, change) for change in changes for seat in seats])
        pace.reached((number + 1) / picking * lines[0] / sum(lines))
    means = paid(tried).mean(axis=0).reshape(len(changes), len(seats), len(seats))
    picked = [changes[best] for best in means[:, seats, seats].argmax(axis=0)]
    for number in range(deals):
        each = deal("measuring", number)
        measured.append([each.scores(), *map(each.scores, seats, picked)])
        pace.reached((lines[0] + (number + 1) / deals * lines[1]) / sum(lines))
    payoffs = paid(measured)
    gains = payoffs[:, 1:][:, seats, seats] - payoffs[:, 0]
    return Samples(payoffs[:, 0], gains, [change.words for change in picked])
