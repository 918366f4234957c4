"""Grades two cards with the solver's own walk, asking the policies as it reaches each node.

Nothing is stored for a node once it has been left, so the size of the game costs only time. Unless
every policy is known to treat twins alike, the walk visits every real node and hand.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gametree.explicit.twins import twins_of
from gametree.objective import Objective
from gametree.public_tree import Layout, PublicTree, public_tree
from solver.cfr.bidding import bid_tree
from solver.core.batches import TurnBatch, every_hand
from solver.core.payoffs import payoff_range
from solver.grading.asking import Asker
from solver.grading.costliest import Costliest, Finding
from solver.grading.pace import Pace
from solver.grading.sums import BidSums, bids_that_matter, shared_among_twins
from solver.methods.two_card.kernel.data import Scratch
from solver.methods.two_card.planes import BEST, VALUE, WEIGHT, hand_planes
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.scratch import new_scratch
from solver.methods.two_card.slots import SlotHands, slot_hands
from solver.methods.two_card.steps import NO_STEPS, subtree_steps
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count, from_lanes, lane_zeros

_QUICKER = "A bot that answers in batches is graded sooner, and method estimate sooner still."


class _Block(Walker):
    """One block of runs. The blocks take each step together, so each keeps its own place."""

    def __init__(self, profile: Profile, objective: Objective, layout: Layout, number: int) -> None:
        super().__init__(profile.rules, objective, np.float64, layout)
        self.number, self.table = number, profile.tables[number]
        self.runs = slice(number * LANES, (number + 1) * LANES)
        # With a tremble of 0, the bids that no hand makes get no stand-ins.
        self._plan_here = {number: self.plan_showing(profile, True)(number)}.__getitem__
        shape = self.rules.players, hand_planes(objective), profile.bids.shape[2]
        self.sums = self.zero_sums()._replace(totals=lane_zeros(shape, np.float64))

    @cached_property
    def scratch(self) -> Scratch:
        return new_scratch(self.rules, self.dtype)

    def take(self, steps: Array) -> None:
        self.take_steps(self._plan_here, self.number, steps, self.sums)

    @cached_property
    def outcomes(self) -> list[Array]:
        """By seat, [plane, played, kept, lane] at its node that has just been left."""
        return [self.leads[self.number], *self.scratch.hands.outcomes[1:]]


class _Choices(NamedTuple):
    """Those of one node."""

    batch: TurnBatch
    numbers: Array  # [hand, 2]
    chances: Array  # [run, hand]: of playing the first of those
    reach: Array  # [run, hand]: the chance of the seat's own bid


class GradingWalk:
    def __init__(self, asker: Asker, objective: Objective, cards: Costliest) -> None:
        self._rules = rules = asker.rules
        self._asker, self._objective, self._costliest = asker, objective, cards
        self._merges = asker.treats_twins_alike
        self._tree = public_tree(rules) if self._merges else PublicTree(rules, merges_twins=False)
        self._runs, self._hands = bid_tree(rules).leaves, every_hand(rules)
        self._chances = asker.bids(self._hands)
        self._reach = bids_that_matter(rules, self._chances)
        least, most = payoff_range(rules, objective)
        self._swing = float((most - least).max())
        layout, numbers = self._tree.layout, np.array([self._tree.number[it] for it in rules.deck])
        hand_of, (one, other) = np.zeros_like(layout.hand_class), numbers[self._hands].T
        hand_of[one, other] = hand_of[other, one] = range(len(self._hands))
        self._slots = slot_hands(self._tree)
        nodes = layout.nodes.copy()
        nodes["row"] = 0  # one node's chances are read before the next one's are written
        self._layout = layout._replace(nodes=nodes, hand_class=hand_of)
        self._tables = lane_zeros((block_count(len(self._runs)), len(self._hands)), np.float32)

    def sums(self) -> BidSums:
        rules, bidding = self._rules, bid_tree(self._rules)
        profile = Profile(rules, {}, self._chances, self._tables, tremble=0.0)
        blocks = [
            _Block(profile, self._objective, self._layout, number)
            for number in range(len(self._tables))
        ]
        blocks[0].take(NO_STEPS)  # compiles
        pace = Pace("grading", _QUICKER * (not self._asker.answers_in_batches))
        for done in self._walk([block for block in blocks if self._reach[block.runs].any()]):
            pace.reached(done)
        by_leaf = from_lanes(np.array([block.sums.totals for block in blocks]), len(self._runs))
        totals = bidding.sum_by_move(by_leaf)
        if self._merges:  # the hands that were visited have their twins' sums too
            classes = twins_of(rules).classes
            totals = shared_among_twins(rules, totals @ np.eye(classes.max() + 1)[classes])
        planes = (totals[:, :, plane] for plane in (VALUE, BEST, WEIGHT))
        return BidSums(self._hands, self._chances, *planes)

    def _walk(self, blocks: list[_Block]) -> Iterator[float]:
        """Yields the share done."""
        steps, nodes = subtree_steps(self._tree, 0), self._layout.nodes
        cards, contexts = nodes["card"].tolist(), nodes["context"].tolist()
        played, open_nodes = list[int](), list[_Choices]()
        # A node's work goes by its choices, which are few where trumps are led.
        work = np.cumsum(self._layout.slot_counts[nodes["context"]] + len(self._hands) / 4)
        taken = 0
        for place, step in enumerate(steps.tolist()):
            if step >= 0:
                played += [cards[step]] * (step > 0)
                open_nodes.append(self._ask(self._slots[contexts[step]], played))
                yield float(work[step] / work[-1])
                if len(open_nodes) == self._rules.players:
                    continue  # the dealer's node is entered and left in one call
            for block in blocks:
                block.take(steps[taken : place + 1])
                if step < 0:
                    self._offer(block, open_nodes[-1])
            taken = place + 1
            if step < 0:
                del open_nodes[-1], played[-1:]

    def _ask(self, slots: SlotHands, played: list[int]) -> _Choices:
        """Also writes the answers where the walk reads them."""
        live = slots.without(played)
        numbers = slots.numbers[live]
        reach = self._reach[:, len(played)].take(self._layout.hand_class[*numbers.T], axis=1)
        cards = tuple(self._tree.cards[number] for number in played)
        batch = TurnBatch(self._rules, self._runs, cards, slots.cards[live], reach > 0)
        chances = np.zeros((len(self._tables) * LANES, len(live)), np.float32)
        if batch.needed.any():
            chances[: len(self._runs)] = slots.of_first(self._asker.ask(batch), live)
        self._tables[:, live] = chances.reshape(len(self._tables), LANES, len(live)).swapaxes(1, 2)
        return _Choices(batch, numbers, chances[: len(self._runs)], reach)

    def _offer(self, block: _Block, choices: _Choices) -> None:
        batch, outcomes = choices.batch, block.outcomes[len(choices.batch.played)]
        if outcomes[WEIGHT].max() * self._swing <= self._costliest.bar:
            return
        chances, (first, second) = choices.chances[block.runs].T, choices.numbers.T
        outcomes = outcomes[..., : chances.shape[1]]
        lead = outcomes[VALUE][first, second] - outcomes[VALUE][second, first]
        losses, deals = np.maximum(lead, 0) - chances * lead, outcomes[WEIGHT][first, second]

        def find(hand: int, lane: int) -> Finding:
            pair, chance = choices.numbers[hand], float(chances[hand, lane])
            cards = [self._tree.cards[number] for number in pair]
            values = (outcomes[VALUE, pair, pair[::-1], lane] / deals[hand, lane]).tolist()
            by_card = (dict(zip(cards, it, strict=True)) for it in ([chance, 1 - chance], values))
            return Finding(batch.turn(block.runs.start + lane, hand), *by_card)

        self._costliest.offer(losses, deals, choices.reach[block.runs].T, find)
