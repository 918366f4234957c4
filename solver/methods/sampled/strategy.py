"""A finished sampled strategy, answering at any information set."""

from collections.abc import Iterator, Mapping, Sequence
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
from solver.core.situations import Arrivals
from solver.core.solution import Solution
from solver.methods.sampled.arrivals import ReachSampler
from solver.methods.sampled.game import BIDS, NONE, Game, Habits, build_game, build_habits
from solver.methods.sampled.tables import (
    CONTEXTS,
    PRICE_SQUARED,
    Chances,
    Prices,
    Visits,
    context_of,
    even_chances,
    price_shape,
)
from solver.runtime.arrays import Array


class Frequencies(NamedTuple):
    """Chances per hand dealt, as sampled."""

    bids: Array  # [seat, context, bid]
    made: Array  # [seat]: of making the bid


class Safeguards(NamedTuple):
    """What a file of version 2 lacks. Its strategy also plays by its cells alone, unguarded."""

    visits: Visits
    prices: Sequence[Prices]  # [seat]


class SampledStrategy:
    def __init__(
        self, job: Job, chances: Chances, frequencies: Frequencies, safeguards: Safeguards | None
    ) -> None:
        self.chances, self.frequencies, self.safeguards = chances, frequencies, safeguards
        self._job, self._plain_game = job, build_game(job.rules, job.objective)
        self._number, self._classes = numbering(job.rules).number, hand_classes(job.rules)
        hands = tuple(self._numbered(self._classes.hands).T)
        self._squares = self._plain_game.hands["square"][hands]

    @cached_property
    def game(self) -> Game:
        from solver.methods.sampled.guarding import guarded_game  # loads numba

        job = self._job
        return guarded_game(job.rules, job.objective) if self.safeguards else self._plain_game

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

    def bid_deals(self, bids: Bids) -> list[int | None]:
        """[hand class]: the deals that taught its bid. None for a habit or an old file."""
        if not self.safeguards or len(bids) not in self._job.free_seats(True):
            return [None] * len(self._squares)
        by_square = self.safeguards.visits.bids[len(bids)].reshape(CONTEXTS, -1)[context_of(bids)]
        return by_square[self._squares].tolist()

    def _plays(self, history: History, hands: Sequence[Hand]) -> tuple[Array, Array]:
        from solver.methods.sampled.views import play_chances  # loads numba, which bids do not need

        bids, played = np.array(history.bids, np.int64), self._numbered([history.played])[0]
        found, cells = np.zeros(len(hands)), np.zeros(len(hands), np.int64)
        if hands:
            pairs = self._numbered(hands)
            play_chances(self.game, self.habits, self.chances, bids, played, pairs, found, cells)
        return found, cells

    def play_chances(self, history: History, hands: Sequence[Hand]) -> Array:
        """[hand]: the chance that the seat to act in the first trick plays the card named first."""
        return self._plays(history, hands)[0]

    def play_deals(self, history: History, hands: Sequence[Hand]) -> list[int | None]:
        """[hand]: as `bid_deals`. Nothing is learned for side cards of equal rank, either."""
        if not self.safeguards or history.seat not in self._job.free_seats(False):
            return [None] * len(hands)
        deals = self.safeguards.visits.plays[history.seat]
        return [
            None if cell == NONE else int(deals[cell]) for cell in self._plays(history, hands)[1]
        ]

    def policy(self, info: InfoSet) -> dict[Action, float]:
        history, hand = info
        if history.is_bidding:
            chances = self.bid_chances(history.bids)[:, self._classes.index(hand)]
            return {bid: float(chances[bid]) for bid in history.rules.legal_bids(history.bids)}
        if len(info.legal_actions) == 1:
            return {info.legal_actions[0]: 1.0}
        chances = self.play_chances(history, [hand, hand[::-1]])
        return dict(zip(hand, chances.tolist(), strict=True))

    def arrivals(self) -> Iterator[Arrivals]:
        sampler = ReachSampler(self._job.rules, self, self._job.seed)
        yield from sampler.bids()
        yield from sampler.cards()

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError("A sampled solution keeps no values of single situations. Use advise.")

    assess = bid_values = hand_reach = worst_bid = card_losses = _refuse

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        arrays = dict(zip(_MEMBERS, (*self.chances, *self.frequencies), strict=True))
        if not self.safeguards:
            return {}, arrays
        arrays |= zip(_VISITS, self.safeguards.visits, strict=True)
        for seat, prices in enumerate(self.safeguards.prices):
            arrays |= {f"runs/{seat}": prices.runs, f"prices/{seat}": prices.sums}
        return {"version": 3, "guarded": True}, arrays


_MEMBERS = "bids", "play", "bid_rates", "made"
_VISITS = "bid_deals", "play_deals"


def _read_prices(job: Job, arrays: Mapping[str, Array], seat: int) -> Prices:
    count = np.size(arrays.get(f"runs/{seat}", ()))
    runs = checked_array(arrays, f"runs/{seat}", (count,), np.int64, most=BIDS**seat - 1)
    shape = price_shape(job.rules, CONTEXTS + count)
    sums = checked_array(arrays, f"prices/{seat}", shape, np.float32)
    if not np.isfinite(sums).all() or sums[..., PRICE_SQUARED:].min() < 0:
        raise ValueError("its prices of bids are not sums over deals.")
    return Prices(runs, sums)


def _read_safeguards(job: Job, arrays: Mapping[str, Array], even: Chances) -> Safeguards:
    visits = (
        checked_array(arrays, name, like.shape[:2], np.int32, most=np.inf)
        for name, like in zip(_VISITS, even, strict=True)
    )
    prices = [_read_prices(job, arrays, seat) for seat in range(job.rules.players)]
    return Safeguards(Visits(*visits), prices)


def restore(job: Job, meta: dict[str, Any], arrays: Mapping[str, Array]) -> SampledStrategy:
    even, players = even_chances(job.rules), job.rules.players
    likes = *even, np.zeros((players, CONTEXTS, BIDS)), np.zeros(players)
    found = [
        checked_array(arrays, name, like.shape, like.dtype.type, most=1 + 1e-6)
        for name, like in zip(_MEMBERS, likes, strict=True)
    ]
    check_bid_chances(found[0], even.bids > 0, axis=2, tolerance=1e-4)
    safeguards = _read_safeguards(job, arrays, even) if meta.get("guarded") else None
    return SampledStrategy(job, Chances(*found[:2]), Frequencies(*found[2:]), safeguards)


def sampled_strategy(solution: Solution) -> SampledStrategy:
    assert isinstance(solution.strategy, SampledStrategy)
    return solution.strategy
