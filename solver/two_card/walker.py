"""Runs the compiled walk over a whole game, on every core."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from gametree.public_tree import Ints, PublicTree, public_tree
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.bidding import bid_tree
from solver.lanes import LANES, block_count, from_lanes, lane_zeros
from solver.machine import thread_count
from solver.strategy import Array
from solver.two_card.kernel.data import (
    BEST,
    MADE,
    ON_DEMAND,
    Learner,
    Options,
    Scratch,
    Trick,
    View,
)
from solver.two_card.kernel.walk import walk
from solver.two_card.profile import Profile
from solver.two_card.stakes import build_stakes

_PLANES = MADE + 1
_UNIT_SIZE = 200_000  # dealer's nodes times cards squared: a few milliseconds, worth a thread


class Pass(NamedTuple):
    """What one walk is to do."""

    views: tuple[View, View]
    learner: Learner
    options: Options


def subtree_steps(tree: PublicTree, top: int) -> Ints:
    """Enters and leaves every node from `top` down, depth first."""
    nodes = np.arange(top, tree.layout.nodes["end"][top])
    ends = tree.layout.nodes["end"][nodes]
    # A node is left just before the next one outside it is entered, the deepest first.
    times = np.concatenate([2 * nodes + 1, 2 * ends])
    steps = np.concatenate([nodes, ~nodes])
    return steps[np.lexsort((steps, times))]


def _new_scratch(rules: Rules, dtype: DTypeLike) -> Scratch:
    def zeros(*shape: int) -> Array:
        return lane_zeros(shape, dtype)

    players, suits, ranks = rules.players, rules.suits, rules.ranks
    cards, seats, groups = suits * ranks, players - 1, 2 ** (players - 1)
    ways = len(public_tree(rules).layout.ladders)
    trick = Trick(
        weights=zeros(cards, seats),
        removal=zeros(cards, groups),
        suit_counts=zeros(suits, groups),
        whole=zeros(1, groups),
        beaten=zeros(2, ways, ranks, groups),
        plays=zeros(cards, cards),
        kept_sums=zeros(suits, groups),
        played_sums=zeros(suits, groups),
        touching=zeros(cards, groups),
        off_ladder=zeros(ways, groups),
        on_ladder=zeros(ways, groups),
        dealer_beaten=zeros(2, ways, ranks, groups),
        wins_above=zeros(ranks + 1, groups),
        results=zeros(_PLANES, cards, seats),
    )
    return Scratch(
        live=np.zeros(cards, bool),
        path=np.zeros(players, np.int64),
        chances=zeros(2, players, cards, cards),
        ranges=zeros(2, seats, cards),
        outcomes=zeros(players, _PLANES, cards, cards),
        trick=trick,
    )


class Walker:
    """Walks one game in one precision.

    A *unit* of work is one block of lanes under a few opening leads. The units and the order in
    which their sums are added depend only on the game, so any number of threads gives equal bits.
    """

    def __init__(self, rules: Rules, objective: str, dtype: DTypeLike) -> None:
        self.rules, self.dtype = rules, dtype
        self._tree = public_tree(rules)
        self._stakes = build_stakes(rules, objective, dtype)
        self._leaves = len(bid_tree(rules).leaves)
        self._blocks = block_count(self._leaves)
        cards = len(self._tree.cards)
        # [block, plane, played, kept]: the first seat's outcomes in the latest walk
        self.leads = lane_zeros((self._blocks, _PLANES, cards, cards), dtype)
        self._totals_shape = (rules.players, BEST + 1, len(hand_classes(rules)), LANES)
        self._local = threading.local()
        self._units = self._split_leads()

    def _split_leads(self) -> list[Ints]:
        tree, leads = self._tree, list(self._tree.children(0))
        size = len(tree.layout.nodes) * len(tree.cards) ** 2
        groups = np.array_split(leads, min(len(leads), 1 + size // _UNIT_SIZE))
        return [np.concatenate([[0], *(subtree_steps(tree, lead) for lead in g)]) for g in groups]

    @property
    def scratch(self) -> Scratch:
        """This thread's working space, as its latest walk left it."""
        if not hasattr(self._local, "scratch"):
            self._local.scratch = _new_scratch(self.rules, self.dtype)
        return self._local.scratch

    def plan(self, profile: Profile, trembling: bool, learner: Learner | None = None) -> Pass:
        """A pass that learns leaves out the planes that only reports need."""
        actual = profile.view(self.dtype, trembling)
        on_demand = actual.sources[-1] == ON_DEMAND
        believes_otherwise = bool(on_demand) and (profile.believed is not None or not trembling)
        believed = actual
        if believes_otherwise:
            believed = (profile.believed or profile).view(self.dtype, trembling=True)
        options = Options(
            earlier_seats=tuple(range(self.rules.players - 1)),
            band=profile.band or 0.0,
            believes_otherwise=believes_otherwise,
            planes=_PLANES if learner is None else MADE,
        )
        return Pass((actual, believed), learner or self._idle_learner(), options)

    def _idle_learner(self) -> Learner:
        return Learner(
            np.zeros(self.rules.players, bool),
            np.zeros((0,) * 4, np.float32),
            np.zeros((0,) * 3, np.float32),
            np.zeros((0,) * 4, self.dtype),
            *[0.0] * 4,
        )

    def take_steps(self, plan: Pass, block: int, steps: Ints) -> Array:
        """Returns the totals [seat, plane, hand class, lane] of the nodes that were left."""
        totals = np.zeros(self._totals_shape, self.dtype)
        walk(
            steps, block, self._tree.layout, plan.views, *self._stakes, plan.learner, plan.options,
            self.scratch, self.leads[block], totals,
        )  # fmt: skip
        return totals

    def run(self, plan: Pass, blocks: Sequence[int] | None = None) -> Array:
        """Totals [leaf, seat, plane, hand class], weighted by the other seats' ranges."""
        blocks = range(self._blocks) if blocks is None else blocks
        totals = np.zeros((self._blocks, *self._totals_shape), self.dtype)
        jobs = [(block, steps) for block in blocks for steps in self._units]
        for (block, _), part in zip(jobs, self._take_all(plan, jobs), strict=True):
            totals[block] += part
        for block in blocks:  # the lead is judged once every opening has been walked
            totals[block] += self.take_steps(plan, block, _ROOT_ALONE)
        return from_lanes(totals, self._leaves)

    def _take_all(self, plan: Pass, jobs: list[tuple[int, Ints]]) -> Iterable[Array]:
        threads = thread_count() if len(self._units) > 1 else 1
        if threads == 1:
            yield from (self.take_steps(plan, *job) for job in jobs)
            return
        pool = ThreadPoolExecutor(threads)
        try:
            yield from pool.map(lambda job: self.take_steps(plan, *job), jobs)
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C waits for one unit at most


_ROOT_ALONE = np.array([0, ~0])
