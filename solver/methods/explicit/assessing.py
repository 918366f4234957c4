"""Values one information set afresh, from every deal and every way to play on that fit it.

It uses no symmetry and no compiled code.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.explicit.lines import Lines, lines_of
from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.explicit.twins import twins_of
from gametree.hand import Action, History, InfoSet
from gametree.rules import Bids
from gametree.symmetry import Hand
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.losses import FEWEST_DEALS
from solver.core.payoffs import payoff_range
from solver.core.strategy import Assessment
from solver.methods.explicit.profile import ExplicitProfile, chances_of
from solver.methods.explicit.stakes import payoffs, scores
from solver.runtime.arrays import Array

_TREMBLE = 1e-7
_DEALS, _STEERED, _VALUE, _MADE, _SCORE = range(5)


class _Ways(NamedTuple):
    """The lines of one tree that fit what the seat has seen."""

    lines: Lines
    moves: Array  # [line, step]: the sequence of each card that was a choice
    nodes: Array  # [line, step]: equal for lines with the same cards up to and with that step


class _Outlook(NamedTuple):
    sums: dict[Action, Array]  # [plane]
    by_deal: Array  # the chance that the other seats act as they have
    own_reach: float

    def per_deal(self, plane: int) -> dict[Action, float]:
        return {a: round(float(s[plane] / s[_DEALS]), 12) + 0.0 for a, s in self.sums.items()}


class _Assessor:
    def __init__(self, job: Job, profile: ExplicitProfile, info: InfoSet) -> None:
        self._job, self._profile, self._info = job, profile, info
        self._twins, self._seat = twins_of(job.rules), info.history.seat
        self._deals = self._fitting_deals()
        self._ways = cache(self._list_ways)

    def _fitting_deals(self) -> Array:
        """[deal, seat]: those that give each seat the cards that it is known to have had."""
        twins, history = self._twins, self._info.history
        deals = np.array([[twins.hand_number((*self._info.hand, *history.played_by(self._seat)))]])
        for other in (seat for seat in range(history.rules.players) if seat != self._seat):
            shown = sum(1 << number for number in twins.numbers(history.played_by(other)))
            deals, _ = twins.dealt_next(deals)
            deals = deals[twins.masks[deals[:, -1]] & shown == shown]
        return np.insert(deals[:, 1:], self._seat, deals[:, 0], axis=1)

    def _list_ways(self, tree: PlayTree) -> _Ways:
        rules, played = self._job.rules, self._twins.numbers(self._info.history.played)
        lines = lines_of(History(rules, tree.bids), self._deals)
        fits = (lines.cards[:, : len(played)] == played).all(axis=1)
        lines = Lines._make([*(part[fits] for part in lines[:-1]), lines.tricks])
        moves, nodes = np.zeros((2, *lines.cards.shape), np.int64)
        for step in range(lines.cards.shape[1]):
            rows = np.flatnonzero(lines.is_choice[:, step])
            dealt = self._deals[lines.deal[rows], lines.seats[rows, step]]
            moves[rows, step] = tree.sequences(dealt, lines.cards[rows, : step + 1])
            keys = nodes[:, step - 1] * len(rules.deck) + lines.cards[:, step]
            nodes[:, step] = np.unique(keys, return_inverse=True)[1]
        return _Ways(lines, moves, nodes)

    def _after(self, bids: Bids, tremble: float) -> tuple[Array, float]:
        """For one run of bids: sums [line, plane], and the chance of the seat's own past actions.

        The sums count the seat's own later cards, but not the one that it is about to play.
        """
        job, seat, history = self._job, self._seat, self._info.history
        tree, bidding = play_trees(job.rules).after(bids), bid_tree(job.rules)
        lines, moves, nodes = self._ways(tree)
        evenly = tremble * tree.by_sequence(1 / np.diff(tree.layout.starts))
        chances = chances_of(tree, self._profile.tables[bids])
        plain, shaky = (
            np.where(lines.is_choice, (each * tree.layout.shares)[moves], 1)
            for each in (chances, chances * (1 - tremble) + evenly)
        )
        is_own, classes = lines.seats == seat, self._twins.classes[self._deals[lines.deal]]
        bid_chances = bidding.along_leaves(bidding.trembling(self._profile.bids, tremble))
        by_seat = bid_chances[bidding.leaf_of[bids], range(job.rules.players), classes]
        weights = np.delete(by_seat, seat, axis=1).prod(axis=1) * shaky.prod(axis=1, where=~is_own)
        sums = weights[:, None] * self._results(bids, lines.tricks)[lines.outcome]
        now = len(history.played)
        for step in range(lines.cards.shape[1] - 1, now - history.is_bidding, -1):
            rows = np.flatnonzero(is_own[:, step] & lines.is_choice[:, step])
            if job.locks_part(seat, is_bidding=False):
                sums[rows] *= plain[rows, step, None]
            else:
                before = nodes[rows, step - 1] if step else np.zeros_like(rows)
                sums[rows] *= _is_best(before, nodes[rows, step], sums[rows])[:, None]
        own_past = by_seat[0, seat] * plain[0, :now].prod(where=is_own[0, :now])
        return sums, 1.0 if history.is_bidding else float(own_past)

    def _results(self, bids: Bids, tricks: Array) -> Array:
        """[outcome, plane]"""
        job = self._job
        paid = (payoffs(job, bids, tricks, is_steered) for is_steered in (True, False))
        planes = np.ones(tricks.shape), *paid, tricks == bids, scores(job, bids, tricks)
        return np.array(planes)[:, :, self._seat].T

    def outlook(self, tremble: float) -> _Outlook:
        history, rules = self._info.history, self._job.rules
        found = {action: np.zeros(5) for action in self._info.legal_actions}
        by_deal, own_reach = np.zeros(len(self._deals)), 1.0
        for bids in rules.bid_histories(rules.players):
            if bids[: len(history.shown_bids)] != history.shown_bids:
                continue
            sums, own_reach = self._after(bids, tremble)
            lines = self._ways(play_trees(rules).after(bids)).lines
            by_deal += np.bincount(lines.deal, sums[:, _DEALS], len(by_deal)) / len(found)
            for action, total in found.items():
                if isinstance(action, Card):
                    card = self._twins.card_number[action]
                    total += sums[lines.cards[:, len(history.played)] == card].sum(axis=0)
                elif action == bids[self._seat]:
                    total += sums.sum(axis=0)
        return _Outlook(found, by_deal, own_reach)

    def beliefs(self, by_deal: Array) -> dict[int, dict[Hand, float]]:
        played, beliefs = self._info.history.played, {}
        for seat, hands in enumerate(self._deals.T):
            chances = np.bincount(hands, by_deal) / by_deal.sum()
            beliefs[seat] = {
                tuple(sorted(set(self._twins.hands[hand]).difference(played))): float(chances[hand])
                for hand in np.flatnonzero(chances)
            }
        del beliefs[self._seat]
        return beliefs


def _is_best(situations: Array, moves: Array, sums: Array) -> Array:
    """[line]: whether its move is the best one of its situation."""
    moves, firsts, move = np.unique(moves, return_index=True, return_inverse=True)
    order = np.lexsort((-np.bincount(move, sums[:, _STEERED]), situations[firsts]))
    _, leading = np.unique(situations[firsts][order], return_index=True)
    return np.isin(move, order[leading])


def assess(job: Job, profile: ExplicitProfile, info: InfoSet) -> Assessment:
    assessor = _Assessor(job, profile, info)
    exact, trembling = assessor.outlook(0.0), assessor.outlook(_TREMBLE)
    is_reached = exact.by_deal.sum() > FEWEST_DEALS
    found = exact if is_reached else trembling
    values, made, points = map(found.per_deal, (_VALUE, _MADE, _SCORE))
    if not is_reached:  # drops the digits that trembles have moved
        low, high = (float(e[info.history.seat]) for e in payoff_range(job.rules, job.objective))
        values = {a: min(max(round(value, 4) + 0.0, low), high) for a, value in values.items()}
        made, points = ({a: round(x, 4) + 0.0 for a, x in each.items()} for each in (made, points))
    return Assessment(
        values=values,
        made=made,
        trembling_values=trembling.per_deal(_VALUE),
        off_path=not (is_reached and exact.own_reach),
        beliefs=assessor.beliefs(found.by_deal),
        points=points if job.objective.is_chance else None,
    )
