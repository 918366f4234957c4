"""Fits one game's cheat sheet, and adds exceptions until no common run of bids loses much."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength, hand_classes, kind_of
from solver.analysis.sheets.aims import RUN_LOSS_AIM
from solver.analysis.sheets.bid_rules import (
    BidRules,
    bid_chances,
    find_bid_rules,
    own_rules,
    rule_chances,
)
from solver.analysis.sheets.play_rules import (
    ANY_BAND,
    Dilemma,
    PlayRules,
    Reversal,
    dilemmas,
    find_play_rules,
)
from solver.analysis.sheets.pricing import PlayPricer, RunLosses
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.methods.two_card.planes import BEST, VALUE, WEIGHT
from solver.methods.two_card.strategy import two_card_strategy
from solver.runtime.arrays import Array

_OFF_PATH_WEIGHT = 1e-4
# In points, given the run of bids: what an exception must earn, and a condition within one.
_WORTH_A_LINE, _SIMPLER_BY = 0.01, 0.03


class Sheet(NamedTuple):
    """Lists run over seats, each following the sheet alone."""

    rules: Rules
    bidding: BidRules
    play: PlayRules
    # By everyone's bids and a seat from 0: where it plays the other card after all.
    reversed_plays: Mapping[tuple[Bids, int], list[Reversal]]
    costs: list[float]  # points per hand below the equilibrium
    worst_runs: list[float]  # the most lost on average after a common run, whole or part
    worst_hands: list[float]  # the most lost with one hand, after any run on the path


class _Draft:
    """Play comes first, so that the bids suit the way in which the sheet will play the cards."""

    def __init__(self, equilibrium: Solution) -> None:
        self._equilibrium, self._rules = equilibrium, equilibrium.rules
        self._tree = tree = bid_tree(self._rules)
        self._pricer, self._play = PlayPricer(equilibrium), find_play_rules(equilibrium)
        self._results = self._pricer.results(self._play, range(len(tree.leaves)))
        # After bids that the equilibrium never makes, every rule costs 0. A real table makes them.
        off_path = two_card_strategy(equilibrium).outcomes[:, :, BEST] / tree.deals
        self._bidding = find_bid_rules(self._rules, self._sum(VALUE) + _OFF_PATH_WEIGHT * off_path)
        self._chances = bid_chances(self._rules, self._bidding)
        self._reversed: dict[tuple[Bids, int], list[Reversal]] = {}
        hands = [by_strength(self._rules, hand) for hand in hand_classes(self._rules).hands]
        self._ranks = np.array([[card.rank for card in hand] for hand in hands]).T
        self._holdings = [kind_of(self._rules, hand) for hand in hands]
        self._unreversed = self._results[:, :, VALUE].copy()
        self._gains: dict[tuple[int, Dilemma], Array] = {}  # by leaf: [seat, band, hand class]

    def _sum(self, plane: int) -> Array:
        """[node, bid, hand class]"""
        return self._tree.sum_by_move(self._results[:, :, plane])

    def _losses(self) -> RunLosses:
        return RunLosses.of(self._tree, self._results, self._chances)

    def _given(self, leaf: int, seat: int) -> Array:
        """[hand class]: turns results into their mean after this run of bids."""
        held = self._tree.along_leaves(self._chances)[leaf, seat]
        return held / (held @ self._results[leaf, seat, WEIGHT])

    def _suspects(self, leaf: int, seat: int) -> list[Dilemma]:
        """The dilemmas of the kinds of hand that lose much here. Walks are too slow to try all."""
        misplayed = self._results[leaf, seat, BEST] - self._results[leaf, seat, VALUE]
        lost = self._given(leaf, seat) * misplayed
        return [
            it
            for it in dilemmas(self._rules)
            if it.leads == (seat == 0)
            and lost @ np.isin(self._holdings, [style[0] for style in it.styles]) > lost.sum() / 4
        ]

    def _find_gains(self, dilemma: Dilemma, leaves: list[int]) -> None:
        """A seat makes one choice of card, so the gains of its reversals add up."""
        if leaves := [leaf for leaf in leaves if (leaf, dilemma) not in self._gains]:
            other = [self._pricer.results(self._play, leaves, (dilemma, band)) for band in ANY_BAND]
            gains = np.stack(other, axis=2)[:, :, :, VALUE] - self._unreversed[:, :, None]
            self._gains |= {(leaf, dilemma): gains[leaf] for leaf in leaves}

    def _best_reversal(self, leaf: int, seat: int, suspects: list[Dilemma]) -> Reversal | None:
        given = self._given(leaf, seat)
        gains = {
            it: (self._gains[leaf, dilemma][seat] * it.fits(self._ranks) @ given).sum().round(9)
            for dilemma in suspects
            for it in Reversal.family(dilemma)
        }
        useful = (it for it in gains if gains[it] > _WORTH_A_LINE)
        return max(useful, key=lambda it: gains[it] - _SIMPLER_BY * it.conditions, default=None)

    def mend_play(self) -> bool:
        """One more exception for each whole run and seat that needs it, if any helps."""
        failing, is_changed = np.argwhere(self._losses().play > RUN_LOSS_AIM).tolist(), False
        suspects = {(leaf, seat): self._suspects(leaf, seat) for leaf, seat in failing}
        for it in dilemmas(self._rules):
            self._find_gains(it, [leaf for leaf, seat in failing if it in suspects[leaf, seat]])
        for leaf, seat in failing:
            if found := self._best_reversal(leaf, seat, suspects[leaf, seat]):
                self._reversed.setdefault((self._tree.leaves[leaf], seat), []).append(found)
                gains, fits = self._gains[leaf, found.dilemma][seat], found.fits(self._ranks)
                self._results[leaf, seat, VALUE] += (gains * fits).sum(axis=0)
                gains[fits] = 0  # a later exception may cover these cards again
                is_changed = True
        return is_changed

    def mend_bids(self) -> bool:
        """The simplest exception that meets the aim, or else the best, for each run that fails."""
        rules, exceptions = self._rules, dict(self._bidding.exceptions)
        losses, worths, weights = self._losses().bids, self._sum(VALUE), self._sum(WEIGHT)
        for node in np.flatnonzero(losses > RUN_LOSS_AIM):
            earlier, loss = self._tree.nodes[node], losses[node]
            given = worths[node] / (self._chances[node] * weights[node]).sum()
            for rule in own_rules(rules, self._bidding.usual_count(earlier), earlier, given):
                chances = rule_chances(rules, *rule)
                if (gain := ((chances - self._chances[node]) * given).sum()) > _WORTH_A_LINE:
                    exceptions[earlier], self._chances[node], loss = rule, chances, loss - gain
                if loss <= RUN_LOSS_AIM:
                    break
        is_changed = exceptions != self._bidding.exceptions
        self._bidding = self._bidding._replace(exceptions=exceptions)
        return is_changed

    def priced(self) -> Sheet:
        losses, seats, seat_of = self._losses(), range(self._rules.players), self._tree.seat_of
        values = np.bincount(seat_of, (self._chances * self._sum(VALUE)).sum(axis=(1, 2)))
        return Sheet(
            self._rules,
            self._bidding,
            self._play,
            self._reversed,
            (np.array(self._equilibrium.values) - values).tolist(),
            [float(max(*losses.bids[seat_of == it], *losses.play[:, it])) for it in seats],
            [float(losses.hands[seat_of == seat].max()) for seat in seats],
        )


def find_sheet(equilibrium: Solution) -> Sheet:
    draft = _Draft(equilibrium)
    while draft.mend_bids() or draft.mend_play():
        pass
    return draft.priced()
