"""Runs the compiled walk over a whole game, on every core."""

import copy
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gametree.objective import Objective
from gametree.public_tree import Ints, Layout, public_tree
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.scale import payoff_scale
from solver.methods.two_card.kernel.data import (
    ACTUAL,
    BELIEVED,
    JUDGED,
    Codes,
    Learner,
    Options,
    Scratch,
    Sums,
    View,
    Views,
)
from solver.methods.two_card.kernel.walk import walk
from solver.methods.two_card.pairing import BlockPair, has_room_for_pairs
from solver.methods.two_card.planes import (
    CARD_PLANES,
    LOSS_COUNTS,
    MADE,
    SCORE,
    STYLES_SHAPE,
    hand_planes,
)
from solver.methods.two_card.profile import Coder, Profile
from solver.methods.two_card.scratch import own_scratch
from solver.methods.two_card.stakes import build_stakes
from solver.methods.two_card.steps import NO_STEPS, ROOT_ALONE, codes_for, units
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count, from_lanes, lane_zeros
from solver.runtime.scope import in_parallel


class Pass(NamedTuple):
    """What a walk is to do in one block."""

    views: Views
    learner: Learner
    options: Options
    coder: Coder | None


Plan = Callable[[int], Pass]  # by block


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
        self.has_rivals = self._stakes[0][1] is not None
        self._leaves = len(bid_tree(rules).leaves)
        self._blocks = block_count(self._leaves)
        # [block, plane, played, kept]: the first seat's outcomes in the latest walk
        cards = len(self._tree.cards)
        self.leads = lane_zeros((self._blocks, CARD_PLANES, cards, cards), dtype)
        self._sum_shapes = [
            (rules.players, *shape, LANES)
            for shape in (
                (hand_planes(objective), len(hand_classes(rules))),
                STYLES_SHAPE,
                (LOSS_COUNTS,),
            )
        ]
        self._units = units(self._tree)
        self.is_threaded = len(self._units) > 1
        self.walks_pairs = (
            self.is_threaded and self._blocks > 1 and dtype == np.float32 and has_room_for_pairs()
        )
        self._whole_tree = np.append(self._units[0], ~0)  # if it is all one unit
        self._earlier_seats = tuple(range(rules.players - 1))
        self.idle = Learner(
            np.zeros(rules.players, bool),
            np.zeros((0,) * 3, np.float32),
            np.zeros((0,) * 2, np.float32),
            np.zeros((0,) * 3, dtype),
            np.zeros((0,) * 2, dtype),
            *(0.0, 0.0, 0.0, 0.0),
        )

    @property
    def scratch(self) -> Scratch:
        """This thread's working space, as its latest walk of this game left it."""
        return own_scratch(self.rules, self.dtype)

    def plan(self, profile: Profile, trembling: bool) -> Plan:
        return self._plan(profile, trembling, (MADE + 1, True, self._scale, 0.0))

    def plan_summing(self, profile: Profile) -> Plan:
        """Leaves out the counts of losses, which float32 would blur."""
        return self._plan(profile, False, (MADE + 1, True, 0.0, 0.0))

    def plan_showing(self, profile: Profile, trembling: bool) -> Plan:
        """Leaves the outcomes of the last nodes in the scratch space."""
        return self._plan(profile, trembling, (MADE + 1, False, 0.0, 0.0, True))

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
        outputs: tuple[Any, ...],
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
            return Pass(views, learners(block) if learners else self.idle, options, profile.coder)

        return for_block

    def zero_sums(self, *blocks: int, dtype: type | None = None) -> Sums:
        shapes = ((*blocks, *shape) for shape in self._sum_shapes)
        return Sums(*(np.zeros(shape, dtype or self.dtype) for shape in shapes))

    def take_steps(
        self,
        plan: Plan,
        block: int,
        steps: Ints,
        sums: Sums | None = None,
        codes: Codes | None = None,
    ) -> Sums:
        """Adds the nodes that are left to one block's `sums`, and returns those."""
        sums = sums or self.zero_sums()
        stakes, (*task, coder), leads = self._stakes[block], plan(block), self.leads[block]
        codes = codes or codes_for(steps, coder)
        walk(steps, codes, self._layout, *stakes, *task, self.scratch, leads, sums)  # type: ignore[arg-type,call-arg]
        return sums

    def compile(self, plan: Plan, block: int = 0) -> None:
        """Gets compiling done in this thread, where Ctrl-C is heard, and before any timing."""
        if self.walks_pairs:
            self.pair(plan, [block]).take(NO_STEPS)
        else:
            self.take_steps(plan, block, NO_STEPS)

    def pair(self, plan: Plan, blocks: Sequence[int]) -> BlockPair:
        """One or two blocks, to be walked together if the walker `walks_pairs`."""
        halves = [(*self._stakes[block], *plan(block)) for block in blocks]
        return BlockPair(self.rules, self._layout, halves, self.leads.shape[1:], self._sum_shapes)

    def _judge_lead(self, plan: Plan, block: int, sums: Sums) -> None:
        if self.walks_pairs:  # which saves compiling for single blocks too
            pair = self.pair(plan, [block])
            pair.leads[0][:] = pair.leads[1][:] = self.leads[block]
            sums.add(pair.take(ROOT_ALONE)[0])
        else:
            self.take_steps(plan, block, ROOT_ALONE, sums)

    def _walk_pairs(self, plan: Plan, blocks: Sequence[int], by_block: list[Sums]) -> None:
        """The root comes last, once every opening has been walked."""
        self.compile(plan, blocks[0])
        for first in range(0, len(blocks), 2):
            pair = self.pair(plan, both := blocks[first : first + 2])
            for parts in chain(in_parallel(pair.take, self._units), map(pair.take, [ROOT_ALONE])):
                for block, part in zip(both, parts, strict=False):
                    by_block[block].add(part)

    def _walk_blocks(
        self, plan: Plan, blocks: Sequence[int] | None, parts: Iterable[Sums] | None
    ) -> Sums:
        blocks = range(self._blocks) if blocks is None else blocks
        sums = self.zero_sums(self._blocks)
        by_block = list(map(Sums, *sums))
        if parts is None and not self.is_threaded:
            for block in blocks:
                self.take_steps(plan, block, self._whole_tree, by_block[block])
            return sums
        if parts is None and self.walks_pairs:
            self._walk_pairs(plan, blocks, by_block)
            return sums
        jobs = [(block, steps) for block in blocks for steps in self._units]
        if parts is None:
            self.compile(plan, blocks[0])
            parts = in_parallel(lambda job: self.take_steps(plan, *job), jobs)
        for (block, steps), part in zip(jobs, parts, strict=True):
            by_block[block].add(part)
            if steps is self._units[-1]:  # the lead is judged once every opening has been walked
                self._judge_lead(plan, block, by_block[block])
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

    def run_leaves(self, plan: Plan, leaves: Ints) -> Sums:
        """`run_in_full` for just these leaves, packed into as few blocks as will hold them."""
        groups = np.split(leaves, range(LANES, len(leaves), LANES))
        found = [self._run_group(plan, group) for group in groups]
        return Sums(*map(np.concatenate, zip(*found, strict=True)))

    def _run_group(self, plan: Plan, leaves: Ints) -> list[Array]:
        blocks, lanes = np.divmod(leaves, LANES)

        def view(side: int, *fields: str) -> View:
            return _packed((plan(block).views[side] for block in blocks), lanes, *fields)

        actual = view(ACTUAL, "reach", "table")
        task = plan(blocks[-1])
        others = [  # a table is large, so it is packed only once
            view(side, "reach")._replace(table=actual.table)
            if task.views[side].table is task.views[ACTUAL].table
            else view(side, "reach", "table")
            for side in (BELIEVED, JUDGED)
        ]
        task, walker = task._replace(views=(actual, others[0], others[1])), copy.copy(self)
        own, rivals = zip(*(self._stakes[block] for block in blocks), strict=True)
        walker._stakes = [(_packed(own, lanes), rivals[0] and _packed(rivals, lanes))]
        return [part[: len(leaves)] for part in walker.run_in_full(lambda _: task, [0])]


def _packed(sources: Iterable[Any], lanes: Ints, *fields: str) -> Any:
    """One record with a lane from each source, in the named fields or else in all."""
    arrays: dict[str, Array] = {}
    for place, (source, lane) in enumerate(zip(sources, lanes, strict=True)):
        for field in fields or source._fields:
            array = getattr(source, field)
            if not place:
                arrays[field] = lane_zeros(array.shape[:-1], array.dtype)
            arrays[field][..., place] = array[..., lane]
    return source._replace(**arrays)
