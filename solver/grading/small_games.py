"""Grades a game on its explicit tree, with twins kept apart wherever the tree then still fits."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gametree.explicit.play_tree import PlayTree, PlayTrees, play_trees
from gametree.explicit.size import MAX_SOLVED_ENDINGS, most_endings
from gametree.explicit.twins import Twins, twins_of
from gametree.hand import Action
from gametree.objective import Objective
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree
from solver.core.batches import every_hand
from solver.core.tree_batches import tree_batches
from solver.grading.asking import Asker
from solver.grading.costliest import Costliest, Finding
from solver.grading.pace import Pace
from solver.grading.sums import BidSums, bids_that_matter, shared_among_twins
from solver.methods.explicit.kernel import PassSums, evaluate
from solver.methods.explicit.stakes import BEST, DEALS, VALUE
from solver.runtime.arrays import Array
from solver.runtime.events import Progress
from solver.runtime.scope import check_cancelled, report


class SmallGame:
    def __init__(self, asker: Asker, objective: Objective, cards: Costliest) -> None:
        self._rules = rules = asker.rules
        self._asker, self._objective, self._costliest = asker, objective, cards
        self._merges = asker.treats_twins_alike or most_endings(rules) > MAX_SOLVED_ENDINGS
        self._twins = twins_of(rules) if self._merges else Twins(rules, merges=False)
        self._hands = every_hand(rules)

    def sums(self) -> BidSums:
        rules, bidding = self._rules, bid_tree(self._rules)
        chances = self._asker.bids(self._hands, checks_twins=self._merges)
        examples = np.unique(self._twins.classes, return_index=True)[1]
        reach = bids_that_matter(rules, chances)[:, :, examples].reshape(len(bidding.leaves), -1)
        report(Progress("listing the game", 0.0))
        trees = play_trees(rules) if self._merges else PlayTrees(rules, self._twins)
        by_leaf, pace = np.zeros((len(reach), rules.players, 3, len(examples))), Pace("grading")
        for place, tree in enumerate(trees.trees):
            leaves = [
                leaf
                for leaf, run in enumerate(bidding.leaves)
                if trees.after(run) is tree and reach[leaf].any()
            ]
            runs = [bidding.leaves[leaf] for leaf in leaves]
            tables = np.ones((len(runs), tree.size), np.float32)
            for done in self._fill(tree, runs, reach[leaves], tables) if runs else ():
                pace.reached((place + done) / len(trees.trees))
            sums = PassSums.empty(tree.size)
            for leaf, run, table in zip(leaves, runs, tables, strict=True):
                check_cancelled()
                paid = self._objective.pay(np.array(rules.scores, float)[run, tree.tricks])
                evaluate(tree.layout, table, reach[leaf], paid, 0.0, (0, rules.players), sums)
                by_leaf[leaf] = (
                    sums.totals[: tree.roots].reshape(rules.players, -1, 3).swapaxes(1, 2)
                )
                self._offer(tree, run, sums.cut_to(tree))
        totals = bidding.sum_by_move(by_leaf)
        totals = shared_among_twins(rules, totals) if self._merges else totals
        return BidSums(self._hands, chances, *(totals[:, :, it] for it in (VALUE, BEST, DEALS)))

    def _fill(
        self, tree: PlayTree, runs: list[Bids], reach: Array, tables: Array
    ) -> Iterator[float]:
        """Asks wherever the seat's own earlier actions can lead, and yields the share done."""
        ask = self._asker.ask_for_twins if self._merges else self._asker.ask
        arises, parents = np.zeros(tables.shape, bool), tree.layout.parents
        arises[:, : tree.roots] = reach > 0
        for each in tree_batches(self._rules, tree, runs):
            if (needed := arises[:, parents[each.choices]]).any():
                part = each.table_part(tree, ask(replace(each.batch, needed=needed)))
                tables[:, each.moves] = np.where(needed[:, each.hands], part, 1)
                arises[:, each.moves] = needed[:, each.hands] & (part > 0)
            yield each.choices.stop / len(parents)

    def _offer(self, tree: PlayTree, run: Bids, sums: PassSums) -> None:
        layout = tree.layout

        def find(choice: int) -> Finding:
            ((turn, _),) = tree.turns(run, np.array([choice]))
            legal = [card for card in turn.hand if card in turn.legal_actions]
            actions = list[Action](legal)
            moves = tree.moves_at(turn, legal)
            parts = sums.chances[moves], sums.totals[moves, BEST] / sums.deals[choice]
            by_card = (
                zip(actions, (it * layout.shares[moves]).tolist(), strict=True) for it in parts
            )
            return Finding(turn, *map(dict, by_card))

        losses, deals = sums.losses / layout.twins, sums.deals / layout.twins
        self._costliest.offer(losses, deals, sums.reach[layout.parents], find)
