"""A tiny two-player, one-card game as a matrix, and the equilibria that nashpy finds in it.

A *plan* gives a bid for each of a seat's situations; interchangeable side cards share a situation.
Card games are full of ties, which defeat nashpy's methods, so weakly dominated and repeated plans
are set aside first. An equilibrium of what remains is one of the whole game, though the whole game
may have more. Nothing that nashpy returns is kept until exact arithmetic has confirmed it against
every plan.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from math import lcm, prod
from typing import NamedTuple

import numpy as np

from gametree.errors import InputError, TooLargeError
from gametree.explicit.size import rough
from gametree.hand import History
from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand, hand_classes
from solver.runtime.arrays import Array

MAX_CELLS = 40_000
MAX_ENUMERATED = 12  # both seats' remaining plans: each one more doubles the supports to try
_MAX_DENOMINATOR = 10**7  # about the most that float64 chances can give back exactly
_EXAMPLE = "-n 2 --suits 1 --ranks 4 --no-hook"

Plan = tuple[int, ...]
Mix = dict[int, Fraction]  # the chance of each plan in use, by its place among the seat's plans


class BidCase(NamedTuple):
    bids: Bids
    cards: Hand  # any one of these


class Equilibrium(NamedTuple):
    mixes: tuple[Mix, Mix]
    values: tuple[Fraction, Fraction]


class Matrix:
    """Every pair of plans. `situations`, `plans` and `totals` are indexed by seat first."""

    def __init__(self, rules: Rules, objective: Objective) -> None:
        self.rules, self.objective = rules, objective
        twins = [tuple(card for (card,) in hands) for hands in hand_classes(rules).twins]
        heard = [()], dict.fromkeys(History(rules, b).shown_bids for b in rules.bid_histories(1))
        self.situations = [[BidCase(*case) for case in product(own, twins)] for own in heard]
        choices = [[rules.legal_bids(each.bids) for each in own] for own in self.situations]
        rows, columns = (prod(map(len, own)) for own in choices)
        if rows * columns > MAX_CELLS:
            raise TooLargeError(
                f"This game is too large for a matrix: {rough(rows)} by {rough(columns)} plans, "
                f"and the limit is {MAX_CELLS:,} cells. Try {_EXAMPLE}."
            )
        self.plans: list[list[Plan]] = [list(product(*own)) for own in choices]
        # [row, column], in Python integers, which are exact and far quicker than fractions.
        self.totals, self._unit = self._add_up_deals()

    def _add_up_deals(self) -> tuple[list[Array], Fraction]:
        rules = self.rules
        endings = product(rules.bid_histories(2), ((1, 0), (0, 1)))
        paid: dict[object, tuple[Fraction, ...]] = {
            ending: rules.payoffs(*ending, self.objective) for ending in endings
        }
        scale = lcm(*(each.denominator for payoffs in paid.values() for each in payoffs))
        place = {
            (seat, each.bids, card): place
            for seat, own in enumerate(self.situations)
            for place, each in enumerate(own)
            for card in each.cards
        }
        # [seat paid, seat 1's (situation, bid), seat 2's]
        worth = np.zeros((2, *(2 * len(own) for own in self.situations)), object)
        deals = list(permutations(rules.deck, 2))
        for deal, bids in product(deals, rules.bid_histories(2)):
            payoffs = paid[bids, History(rules, bids, deal).tricks_won]
            row, column = (
                2 * place[seat, History(rules, bids[:seat]).shown_bids, deal[seat]] + bids[seat]
                for seat in (0, 1)
            )
            worth[:, row, column] += np.array([int(each * scale) for each in payoffs], object)
        rows, columns = (
            np.eye(2, dtype=int)[np.array(own)].reshape(len(own), -1).astype(object)
            for own in self.plans
        )
        return [rows @ (own @ columns.T) for own in worth], Fraction(1, scale * len(deals))

    def payoffs(self, row: int, column: int) -> list[Fraction]:
        return [own[row, column] * self._unit for own in self.totals]

    def chances_of_one(self, seat: int, mix: Mix) -> list[Fraction]:
        """How often the mix bids 1 in each of the seat's situations."""
        return [
            sum(
                (chance * self.plans[seat][plan][place] for plan, chance in mix.items()), Fraction()
            )
            for place in range(len(self.situations[seat]))
        ]

    def confirmed(self, mixes: tuple[Mix, Mix]) -> Equilibrium | None:
        """The equilibrium, if no plan of either seat does better than its mix."""
        values = []
        for seat, totals in enumerate((self.totals[0], self.totals[1].T)):
            rival = mixes[1 - seat]
            worths = totals[:, list(rival)] @ np.array(list(rival.values()), object)
            best = max(worths)
            if any(worths[plan] != best for plan in mixes[seat]):
                return None
            values.append(best * self._unit)
        return Equilibrium(mixes, (values[0], values[1]))


@dataclass(frozen=True)
class NormalForm:
    matrix: Matrix
    kept: tuple[list[int], list[int]]  # each seat's plans that are not set aside
    method: str
    equilibria: list[Equilibrium]


def _undominated(own: Array, rival: Array) -> list[int]:
    """Rows of the two seats' payoffs. A tie stays if it matters to the rival."""
    kept: list[int] = []
    # Whatever dominates a row has a larger sum, and so has been met already.
    for row in np.argsort(-own.sum(axis=1), kind="stable").tolist():
        no_worse = (own[kept] >= own[row]).all(axis=1)
        is_better = (own[kept] > own[row]).any(axis=1)
        if not (no_worse & (is_better | (rival[kept] == rival[row]).all(axis=1))).any():
            kept.append(row)
    return sorted(kept)


def _reduce(matrix: Matrix) -> tuple[list[int], list[int]]:
    rows, columns = (list(range(len(own))) for own in matrix.plans)
    while True:
        first, second = (own[np.ix_(rows, columns)] for own in matrix.totals)
        kept_rows = _undominated(first, second)
        kept_columns = _undominated(second[kept_rows].T, first[kept_rows].T)
        if (len(kept_rows), len(kept_columns)) == first.shape:
            return rows, columns
        rows, columns = [rows[r] for r in kept_rows], [columns[c] for c in kept_columns]


def _as_mix(plans: Sequence[int], chances: Array) -> Mix:
    exact = [Fraction(float(chance)).limit_denominator(_MAX_DENOMINATOR) for chance in chances]
    used = {plan: chance for plan, chance in zip(plans, exact, strict=True) if chance > 0}
    return {plan: chance / sum(used.values()) for plan, chance in used.items()}


def solve_normal_form(rules: Rules, objective: ObjectiveLike = "points") -> NormalForm:
    if (rules.players, rules.cards) != (2, 1):
        raise InputError(f"The normal form is for two players with one card each. Try {_EXAMPLE}.")
    if rules.is_forehead:
        raise InputError(
            f"There is no normal form for a hand in which {rules.reshapings['forehead']}. Try "
            "solve, or export --as efg."
        )
    matrix = Matrix(rules, parse_objective(objective))
    rows, columns = _reduce(matrix)
    import nashpy

    remaining = [own[np.ix_(rows, columns)] for own in matrix.totals]
    largest = max(abs(own).max() for own in remaining) or 1
    game = nashpy.Game(*((own / largest).astype(float) for own in remaining))

    def confirm(candidates: Sequence[tuple[Array, Array]]) -> list[Equilibrium]:
        found = []
        for row_chances, column_chances in candidates:
            mixes = _as_mix(rows, row_chances), _as_mix(columns, column_chances)
            if all(mixes) and (each := matrix.confirmed(mixes)) and each not in found:
                found.append(each)
        return found

    method, equilibria = "support enumeration", []
    if len(rows) + len(columns) <= MAX_ENUMERATED:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of ties, which every report mentions anyway
            equilibria = confirm(list(game.support_enumeration()))
    elif not matrix.objective.is_zero_sum:
        raise TooLargeError(
            f"Ties leave {len(rows)} by {len(columns)} plans that nothing dominates, and the limit "
            f"is {MAX_ENUMERATED} in all. Try fewer ranks, or another scoring."
        )
    if not equilibria and matrix.objective.is_zero_sum:
        method, equilibria = "linear programming", confirm([game.linear_program()])
    return NormalForm(matrix, (rows, columns), method, equilibria)
