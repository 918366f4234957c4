"""How a whole table bids in a forehead hand, and what one seat can work out from that."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import numpy as np

from gametree.errors import InputError
from gametree.forehead import Guesses, card_numbers
from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Bids, Rules
from gametree.situation import NO_CHOICE_AFTER_BIDS
from gametree.symmetry import Hand
from solver.core.payoffs import payoffs_by_winners, scores_by_winners
from solver.core.strategy import Assessment
from solver.runtime.arrays import Array, Number

# A habit's chance of bidding 1, after each run of earlier bids of each seat that has one.
BlindBids = Mapping[Bids, Fraction]

_TIE = 1e-12  # as a share of the largest score


def ignores_later_bids(rules: Rules, objective: Objective) -> bool:
    """Whether a seat's payoff depends only on its own bid and the deal."""
    return objective == POINTS and not rules.leader_needs_bids


def prefers_one(rules: Rules, wins: tuple[Array, Array], deals: Array | int) -> Array:
    """For points, where so many of the `deals` take the trick after each bid. A tie bids 0."""
    scores = np.array(rules.scores, float)
    zero, one = ((deals - won) * s[0] + won * s[1] for won, s in zip(wins, scores, strict=True))
    return one - zero > _TIE * abs(scores).max()


def guesses_at(turn: InfoSet) -> Guesses:
    if not turn.sees_others:
        raise InputError(NO_CHOICE_AFTER_BIDS)
    rules = turn.history.rules
    return Guesses(rules, turn.history.seat, card_numbers(rules, turn.hand))


class Prospects(NamedTuple):
    """What one bid leads to."""

    value: float
    made: float
    points: float
    others_made: float  # how many other seats make their bids


class Bidders(ABC):
    """Every seat's way of bidding, which all the seats know."""

    def __init__(self, rules: Rules, blind: BlindBids) -> None:
        self.rules, self.blind = rules, blind

    @abstractmethod
    def _free_ones(self, bids: Bids, guesses: Guesses) -> Array:
        """`ones`, for a seat that has a choice and no habit."""

    def fixed_one(self, bids: Bids) -> Fraction | None:
        """The chance that the next seat bids 1, if the hook or a habit sets it."""
        legal = self.rules.legal_bids(bids)
        return Fraction(*legal) if len(legal) == 1 else self.blind.get(self.rules.as_heard(bids))

    def ones(self, bids: Bids, guesses: Guesses) -> Array:
        """The chance that the next seat bids 1, in each of the deals that another seat guesses."""
        if (fixed := self.fixed_one(bids)) is not None:
            return np.array(float(fixed))
        return self._free_ones(self.rules.as_heard(bids), guesses)

    def clues(self, bids: Bids, guesses: Guesses) -> dict[int, Array]:
        """By seat: the chance of its bid, for the bids that were heard and depend on the cards."""
        seats = range(len(self.rules.heard(bids)))
        ones = {s: self.ones(bids[:s], guesses) for s in seats if self.fixed_one(bids[:s]) is None}
        return {seat: one if bids[seat] else 1 - one for seat, one in ones.items()}

    def blind_chance(self, bids: Bids) -> Fraction:
        """The chance of the rest of the bids that were heard."""
        chance = Fraction(1)
        for seat, bid in enumerate(self.rules.heard(bids)):
            if (one := self.fixed_one(bids[:seat])) is not None:
                chance *= one if bid else 1 - one
        return chance

    def beliefs(self, bids: Bids, guesses: Guesses) -> tuple[Array, Array]:
        """A weight for each guess, and for each view the number of bids that must be slips.

        Where no card fits every bid, those that need the fewest slips are believed.
        """
        clues = self.clues(bids, guesses).values()
        slips = sum((clue == 0 for clue in clues), np.where(guesses.possible, 0, len(bids) + 1))
        fewest = slips.min(axis=-1, keepdims=True)
        chances = (np.where(clue > 0, clue, 1) for clue in clues)
        return reduce(np.multiply, chances, (slips == fewest) * 1.0), fewest[..., 0]

    def endings(self, bids: Bids, guesses: Guesses, weights: Array) -> Iterator[tuple[Bids, Array]]:
        """Each way that the bidding goes on, with its weights. The guessing seat tries each bid."""
        if len(bids) == self.rules.players:
            yield bids, weights
            return
        one = None if len(bids) == guesses.seat else self.ones(bids, guesses)
        for bid in self.rules.legal_bids(bids):
            after = weights if one is None else weights * (one if bid else 1 - one)
            if after.any():
                yield from self.endings((*bids, bid), guesses, after)

    def prospects(self, turn: InfoSet, objective: Objective) -> dict[int, Prospects]:
        """By legal bid."""
        rules, guesses, seat = self.rules, guesses_at(turn), turn.history.seat
        weights, _ = self.beliefs(turn.history.bids, guesses)
        ends = dict(self.endings(turn.history.shown_bids, guesses, weights / weights.sum()))
        runs, seats = np.array(list(ends)), range(rules.players)
        takes = np.array(  # [run, winner]
            [
                np.bincount(guesses.winners(rules.first_leader(run)), chances, rules.players)
                for run, chances in ends.items()
            ]
        )
        made = runs[:, None] == np.equal.outer(seats, seats)  # [run, winner, seat]
        figures = (
            payoffs_by_winners(rules, objective, list(ends))[..., seat],
            made[..., seat],
            scores_by_winners(rules, list(ends))[..., seat],
            made.sum(axis=-1) - made[..., seat],
        )
        return {
            bid: Prospects(*(float((takes * it)[runs[:, seat] == bid].sum()) for it in figures))
            for bid in rules.legal_bids(turn.history.bids)
        }

    def assessed(self, turn: InfoSet, objective: Objective, is_exact: bool = False) -> Assessment:
        """`is_exact` asks for fractions, from a table at which only habits mix their bids."""
        rules, guesses, bids = self.rules, guesses_at(turn), turn.history.bids
        weights, slips = self.beliefs(bids, guesses)
        values: dict[Action, Number] = {}
        made: dict[Action, Number] = {}
        points: dict[Action, Number] = {}
        if ignores_later_bids(rules, objective):
            won, total = weights @ guesses.wins(rules.first_leader(())), weights.sum()
            win = Fraction(int(won), int(total)) if is_exact else float(won / total)
            for bid in rules.legal_bids(bids):
                missed, taken = rules.scores[bid]
                values[bid], made[bid] = missed + win * (taken - missed), win if bid else 1 - win
        else:
            for bid, found in self.prospects(turn, objective).items():
                values[bid], made[bid], points[bid], _ = found
        own: dict[Hand, float] = {
            (card,): weight / weights.sum()
            for card, weight in zip(rules.deck, weights, strict=True)
            if weight
        }
        is_off_path = bool(slips) or not self.blind_chance(bids)
        tie_breaks = points if objective.is_chance else None
        return Assessment(values, made, values, is_off_path, {guesses.seat: own}, tie_breaks)
