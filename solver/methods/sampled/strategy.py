"""A finished sampled strategy, answering at any information set."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np

from gametree.errors import InputError
from gametree.hand import Action, History, InfoSet
from gametree.numbering import numbering
from gametree.rules import Bids
from gametree.symmetry import Hand, hand_classes
from solver.core.job import Job
from solver.core.records import check_bid_chances, checked_array
from solver.core.solution import Solution
from solver.methods.sampled.game import BIDS, Habits, build_game, build_habits
from solver.methods.sampled.tables import CONTEXTS, Chances, context_of, even_chances
from solver.runtime.arrays import Array


class Frequencies(NamedTuple):
    """Chances per hand dealt, as sampled."""

    bids: Array  # [seat, context, bid]
    made: Array  # [seat]: of making the bid


class SampledStrategy:
    def __init__(self, job: Job, chances: Chances, frequencies: Frequencies) -> None:
        self.chances, self.frequencies = chances, frequencies
        self._job, self.game = job, build_game(job.rules, job.objective)
        self._number, self._classes = numbering(job.rules).number, hand_classes(job.rules)
        self._squares = self.game.hands["square"][tuple(self._numbered(self._classes.hands).T)]

    @cached_property
    def habits(self) -> Habits:
        return build_habits(self._job)

    def _numbered(self, hands: Sequence[Hand]) -> Array:
        return np.array([[self._number[card] for card in hand] for hand in hands], np.int64)

    def bid_chances(self, bids: Bids) -> Array:
        lock = self._job.locks.get(len(bids))
        if lock and lock.bids is not None:
            run = np.ravel_multi_index(bids, [BIDS] * len(bids)) if bids else 0
            return np.array(lock.mixes, float)[lock.bids[run]].T
        by_square = self.chances.bids[len(bids)].reshape(CONTEXTS, -1, BIDS)[context_of(bids)]
        chances = by_square[self._squares].T.astype(float)
        return chances / chances.sum(axis=0)

    def play_chances(self, history: History, hands: Sequence[Hand]) -> Array:
        """[hand]: the chance that the seat to act in the first trick plays the card named first."""
        from solver.methods.sampled.views import play_chances  # loads numba, which bids do not need

        bids, played = np.array(history.bids, np.int64), self._numbered([history.played])[0]
        found = np.zeros(len(hands))
        if hands:
            pairs = self._numbered(hands)
            play_chances(self.game, self.habits, self.chances, bids, played, pairs, found)
        return found

    def policy(self, info: InfoSet) -> dict[Action, float]:
        history, hand = info
        if history.is_bidding:
            chances = self.bid_chances(history.bids)[:, self._classes.index(hand)]
            return {bid: float(chances[bid]) for bid in history.rules.legal_bids(history.bids)}
        if len(info.legal_actions) == 1:
            return {info.legal_actions[0]: 1.0}
        chances = self.play_chances(history, [hand, hand[::-1]])
        return dict(zip(hand, chances.tolist(), strict=True))

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError("A sampled solution keeps no values of single situations. Use advise.")

    assess = bid_values = hand_reach = worst_bid = card_losses = _refuse

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        return {}, dict(zip(_MEMBERS, (*self.chances, *self.frequencies), strict=True))


_MEMBERS = "bids", "play", "bid_rates", "made"


def restore(job: Job, arrays: Mapping[str, Array]) -> SampledStrategy:
    even, players = even_chances(job.rules), job.rules.players
    likes = *even, np.zeros((players, CONTEXTS, BIDS)), np.zeros(players)
    found = [
        checked_array(arrays, name, like.shape, like.dtype.type, most=1 + 1e-6)
        for name, like in zip(_MEMBERS, likes, strict=True)
    ]
    check_bid_chances(found[0], even.bids > 0, axis=2, tolerance=1e-4)
    return SampledStrategy(job, Chances(*found[:2]), Frequencies(*found[2:]))


def sampled_strategy(solution: Solution) -> SampledStrategy:
    assert isinstance(solution.strategy, SampledStrategy)
    return solution.strategy
