"""Runs the compiled walk over a whole game, on every core."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gametree.objective import Objective
from gametree.public_tree import Ints, Layout, public_tree
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.scale import payoff_scale
from solver.methods.two_card.kernel.data import JUDGED, Learner, Options, Scratch, Trick, Views
from solver.methods.two_card.kernel.walk import walk
from solver.methods.two_card.planes import (
    LOSS_COUNTS,
    MADE,
    SCORE,
    STYLES_SHAPE,
    hand_planes,
)
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.stakes import build_stakes
from solver.methods.two_card.steps import NO_STEPS, ROOT_ALONE, units
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count, from_lanes, lane_zeros
from solver.runtime.scope import in_parallel

_PLANES = SCORE + 1


class Pass(NamedTuple):
    """What a walk is to do in one block."""

    views: Views
    learner: Learner
    options: Options


class Sums(NamedTuple):
    totals: Array  # [seat, plane, hand class, lane]
    styles: Array  # [seat, *STYLES_SHAPE, lane]
    losses: Array  # [seat, count, lane]: see `count_losses`


Plan = Callable[[int], Pass]  # by block


def _new_scratch(rules: Rules, dtype: type) -> Scratch:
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
        partners=zeros(3, suits, groups),
        lower_partners=zeros(3, groups),
        touching=zeros(2, cards, groups),
        off_ladder=zeros(2, ways, groups),
        on_ladder=zeros(2, ways, groups),
        dealer_beaten=zeros(2, ways, ranks, groups),
        wins_above=zeros(ranks + 1, groups),
        results=zeros(_PLANES, cards, seats),
    )
    return Scratch(
        live=np.zeros(cards, bool),
        path=np.zeros(players, np.int64),
        chances=zeros(JUDGED + 1, players, cards, cards),
        ranges=zeros(JUDGED + 1, seats, cards),
        outcomes=zeros(players, _PLANES, cards, cards),
        trick=trick,
    )


class Walker:
    """Walks one game in one precision.

    A *unit* of work is one block of lanes under a few opening leads. The units and the order in
    which their sums are added depend only on the game, so any number of threads gives equal bits.
    """

    def __init__(
        self, rules: Rules, objective: Objective, dtype: type, layout: Layout | None = None
    ) -> None:
        """`layout` is for tables whose rows are not in the public tree's order."""
        self.rules, self.dtype = rules, dtype
        self._scale, self._needs_scores = payoff_scale(rules, objective), objective.is_chance
        self._tree = public_tree(rules)
        self._layout = layout or self._tree.layout
        self._stakes = build_stakes(rules, objective, dtype)
        self._leaves = len(bid_tree(rules).leaves)
        self._blocks = block_count(self._leaves)
        cards = len(self._tree.cards)
        # [block, plane, played, kept]: the first seat's outcomes in the latest walk
        self.leads = lane_zeros((self._blocks, _PLANES, cards, cards), dtype)
        self._sum_shapes = [
            (rules.players, *shape, LANES)
            for shape in (
                (hand_planes(objective), len(hand_classes(rules))),
                STYLES_SHAPE,
                (LOSS_COUNTS,),
            )
        ]
        self._local = threading.local()
        self._units = units(self._tree)
        self.is_threaded = len(self._units) > 1
        self._whole_tree = np.append(self._units[0], ~0)  # if it is all one unit
        self._earlier_seats = tuple(range(rules.players - 1))
        self.idle = Learner(
            np.zeros(rules.players, bool),
            np.zeros((0,) * 3, np.float32),
            np.zeros((0,) * 2, np.float32),
            np.zeros((0,) * 3, dtype),
            np.zeros((0,) * 2, dtype),
            *[0.0] * 4,
        )

    @property
    def scratch(self) -> Scratch:
        """This thread's working space, as its latest walk left it."""
        if not hasattr(self._local, "scratch"):
            self._local.scratch = _new_scratch(self.rules, self.dtype)
        return self._local.scratch

    def plan(self, profile: Profile, trembling: bool) -> Plan:
        return self._plan(profile, trembling, (MADE + 1, True, self._scale, 0.0))

    def plan_learning(
        self, profile: Profile, learners: Callable[[int], Learner], reach: Array | None = None
    ) -> Plan:
        """Trembles, and leaves out what only reports need. `reach` saves working that out again."""
        return self._plan(profile, True, (MADE, False, 0.0, 0.0), learners=learners, reach=reach)

    def plan_judging(self, judged: Profile, against: Profile, matters: float = 0.0) -> Plan:
        """Values each seat's play in `judged` against the other seats of `against`.

        With `matters`, in points, it also counts the styles in which the two differ.
        """
        return self._plan(against, False, (MADE, bool(matters), 0.0, matters), judged=judged)

    def _plan(
        self,
        profile: Profile,
        trembling: bool,
        outputs: tuple[int, bool, float, float],
        learners: Callable[[int], Learner] | None = None,
        judged: Profile | None = None,
        reach: Array | None = None,
    ) -> Plan:
        believes = profile.answers_on_demand and (profile.believed is not None or not trembling)
        actual = profile.views(self.dtype, trembling, reach)
        believed = (profile.believed or profile).views(self.dtype, True) if believes else actual
        judged_views = judged.views(self.dtype, True) if judged else actual
        options = Options(self._earlier_seats, (True, believes, judged is not None), *outputs)
        if self._needs_scores:
            options = options._replace(planes=SCORE + 1)

        def for_block(block: int) -> Pass:
            views = actual(block), believed(block), judged_views(block)
            return Pass(views, learners(block) if learners else self.idle, options)

        return for_block

    def _zero_sums(self, *blocks: int) -> Sums:
        return Sums(*(np.zeros((*blocks, *shape), self.dtype) for shape in self._sum_shapes))

    def take_steps(self, plan: Plan, block: int, steps: Ints, sums: Sums | None = None) -> Sums:
        """Adds the nodes that are left to one block's `sums`, and returns those."""
        sums = sums or self._zero_sums()
        stakes, task, leads = self._stakes[block], plan(block), self.leads[block]
        walk(steps, self._layout, *stakes, *task, self.scratch, leads, *sums)  # type: ignore[arg-type]
        return sums

    def compile(self, plan: Plan, block: int = 0) -> None:
        """Gets compiling done in this thread, where Ctrl-C is heard, and before any timing."""
        self.take_steps(plan, block, NO_STEPS)

    def _walk_blocks(
        self, plan: Plan, blocks: Sequence[int] | None, parts: Iterable[Sums] | None
    ) -> Sums:
        blocks = range(self._blocks) if blocks is None else blocks
        sums = self._zero_sums(self._blocks)
        by_block = list(map(Sums, *sums))
        if parts is None and not self.is_threaded:
            for block in blocks:
                self.take_steps(plan, block, self._whole_tree, by_block[block])
            return sums
        jobs = [(block, steps) for block in blocks for steps in self._units]
        if parts is None:
            self.compile(plan, blocks[0])
            parts = in_parallel(lambda job: self.take_steps(plan, *job), jobs)
        for (block, steps), part in zip(jobs, parts, strict=True):
            for total, addition in zip(by_block[block], part, strict=True):
                total += addition
            if steps is self._units[-1]:  # the lead is judged once every opening has been walked
                self.take_steps(plan, block, ROOT_ALONE, by_block[block])
        return sums

    def run(
        self, plan: Plan, blocks: Sequence[int] | None = None, parts: Iterable[Sums] | None = None
    ) -> Array:
        """Totals [leaf, seat, plane, hand class], weighted by the other seats' ranges.

        `parts` are the sums of units walked elsewhere, in order, each with its `leads` filled in.
        """
        return from_lanes(self._walk_blocks(plan, blocks, parts).totals, self._leaves)

    def run_in_full(
        self, plan: Plan, blocks: Sequence[int] | None = None, parts: Iterable[Sums] | None = None
    ) -> Sums:
        """All the sums, each with an axis of leaves first in place of its lanes."""
        sums = self._walk_blocks(plan, blocks, parts)
        return Sums(*(from_lanes(part, self._leaves) for part in sums))
