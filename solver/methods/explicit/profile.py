"""Every seat's bids and play as tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.numbering import numbering
from gametree.rules import Bids, Rules
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.locks import Lock
from solver.core.policy import Policy
from solver.core.tree_batches import tree_batches
from solver.core.turns import PlayTurn, habit_turn
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled


def play_size(rules: Rules) -> int:
    return sum(play_trees(rules).after(bids).size for bids in bid_tree(rules).leaves)


def by_run(rules: Rules, play: Array) -> dict[Bids, Array]:
    """Views of a table that holds one run of bids after another, each over its own sequences."""
    runs = bid_tree(rules).leaves
    ends = np.cumsum([play_trees(rules).after(bids).size for bids in runs])
    return dict(zip(runs, np.split(play, ends[:-1]), strict=True))


@dataclass(frozen=True, eq=False)
class ExplicitProfile:
    rules: Rules
    bids: Array  # [node, bid, hand class]
    play: Array  # float32, as `by_run` divides it: in proportion to the chance of each move

    @classmethod
    def locked(cls, job: Job, start: Self | None = None) -> Self:
        """A copy of `start`, or else even choices, with the job's habits filled in."""
        rules = job.rules
        _, bids = bid_tree(rules).locked(job.locks, start.bids if start else None)
        play = start.play.copy() if start else np.ones(play_size(rules), np.float32)
        profile = cls(rules, bids, play)
        for seat, lock in job.locks.items():
            if lock.play is not None:
                for run, chances in _habit_chances(rules, seat, lock):
                    profile.take_play(run, seat, chances)
            if lock.player:
                profile._follow(seat, lock.player)
        return profile

    def _follow(self, seat: int, player: Policy) -> None:
        trees = play_trees(self.rules)
        for tree in trees.trees:
            runs = [run for run in self.tables if trees.after(run) is tree]
            for each in tree_batches(self.rules, tree, runs):
                check_cancelled()
                if tree.layout.seats[each.choices.start] == seat:
                    parts = each.table_part(tree, player.batch_chances(each.batch))
                    for run, part in zip(runs, parts, strict=True):
                        self.tables[run][each.moves] = part.clip(max=1)

    @cached_property
    def tables(self) -> dict[Bids, Array]:
        return by_run(self.rules, self.play)

    def take_play(self, bids: Bids, seat: int, table: Array) -> None:
        tree = play_trees(self.rules).after(bids)
        np.copyto(self.tables[bids], table, where=tree.by_sequence(tree.layout.seats == seat))

    def with_seat_of(self, other: Self, seat: int) -> "ExplicitProfile":
        is_own = (bid_tree(self.rules).seat_of == seat)[:, None, None]
        mixed = ExplicitProfile(
            self.rules, np.where(is_own, other.bids, self.bids), self.play.copy()
        )
        for bids, table in other.tables.items():
            mixed.take_play(bids, seat, table)
        return mixed


def chances_of(tree: PlayTree, table: Array) -> Array:
    """[sequence]: the table scaled so that the moves of each choice add up to 1."""
    table = table.astype(float)
    table[tree.roots :] /= tree.by_sequence(tree.sum_by_choice(table))[tree.roots :]
    return table


def _habit_chances(rules: Rules, seat: int, lock: Lock) -> Iterator[tuple[Bids, Array]]:
    trees, play = play_trees(rules), lock.play
    assert play is not None

    @cache
    def first_of_two(tree: PlayTree) -> Array:
        """[own bid, sequence], from the table that the other two-card methods read."""
        (suits, _, number), table = numbering(rules), np.zeros((len(play), tree.size))
        for turn, moves in tree.turns(tree.bids, np.flatnonzero(tree.layout.seats == seat)):
            seen = habit_turn(turn)
            assert isinstance(seen, PlayTurn)
            led = suits.index(seen.led) + 1 if seen.led else 0
            winning = number[seen.winning] + 1 if seen.winning else 0
            for card, move in moves.items():
                (kept,) = set(turn.hand) - {card}
                table[:, move] = play[:, led, winning, number[card], number[kept]]
        return table / tree.layout.shares

    for bids in rules.bid_histories(rules.players):
        table = first_of_two(trees.after(bids)) if rules.cards == 2 else play[:, trees.span(bids)]
        yield bids, table[bids[seat]]
