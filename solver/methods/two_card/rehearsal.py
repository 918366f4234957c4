"""A start for a large game, from a few iterations of the same game with half the ranks."""

from dataclasses import dataclass, replace

import numpy as np

from gametree.public_tree import Ints, PublicTree, public_tree
from gametree.rules import Rules
from solver.core.job import Job
from solver.methods.two_card.play import StoredPlay
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import Tables
from solver.methods.two_card.trainer import TwoCardTrainer
from solver.methods.two_card.tuning import is_rehearsed, tuning
from solver.runtime.arrays import Array

_ITERATIONS = 8  # the smaller deck then errs more than the smaller solve does


def rehearsed(job: Job) -> Profile | None:
    """None where a rehearsal would not pay for itself."""
    if job.locks or not is_rehearsed(job):
        return None
    small = replace(job, rules=replace(job.rules, ranks=job.rules.ranks // 2, turned=None))
    settings = tuning(small, may_store_dealer=False)._replace(steadied=range(0))
    play = StoredPlay(small, None, settings=settings)
    trainer = TwoCardTrainer(small, None, play)
    for iteration in range(1, _ITERATIONS + 1):
        trainer.step(iteration)
    return stretched(trainer.profile, job.rules)


def stretched(profile: Profile, rules: Rules) -> Profile:
    """The same strategy for more ranks. The dealer must answer on demand."""
    tree, small = public_tree(rules), public_tree(profile.rules)
    hands = np.argwhere(np.tril(np.outer(tree.layout.dealt, tree.layout.dealt), -1)).T
    classes, like = tree.layout.hand_class[*hands], _squeezed(hands, tree, small)
    _, first = np.unique(classes, return_index=True)
    bids = profile.bids[:, :, small.layout.hand_class[*like[:, first]]]
    slots = [_like_slots(seat, tree, small) for seat in range(rules.players - 1)]
    tables = _StretchedTables(profile.tables, np.concatenate(slots, dtype=np.int32))
    return replace(profile, rules=rules, bids=bids, tables=tables)


@dataclass
class _StretchedTables:
    small: Tables
    slots: Array  # [row]: see `_like_slots`

    def __getitem__(self, block: int) -> Array:
        first = self.small[block]
        both = np.stack([first, 1 - first], axis=1).reshape(-1, first.shape[1])
        return np.append(both, np.full_like(first[:1], 0.5), axis=0)[self.slots]


def _squeezed(cards: Ints, tree: PublicTree, small: PublicTree) -> Ints:
    """[card of a set, set]: like cards in the small deck, still distinct and in the same order."""
    suits, ranks = np.divmod(cards, tree.rules.ranks)
    is_suited = suits[:, None] == suits
    others, lower = is_suited.sum(axis=1) - 1, (is_suited & (ranks[:, None] > ranks)).sum(axis=1)
    # Only the ranks that the set's other cards leave free are scaled.
    free = (ranks - lower + 0.5) * (small.rules.ranks - others) / (tree.rules.ranks - others)
    return suits * small.rules.ranks + lower + free.astype(np.int64)


def _turns(tree: PublicTree, seat: int) -> tuple[Ints, Ints]:
    """The seat's nodes, and [earlier seat, node] the cards that were played to get there."""
    nodes = tree.layout.nodes
    *_, own = levels = [np.flatnonzero(nodes["seat"] == each) for each in range(seat + 1)]
    above = [level[np.searchsorted(level, own, "right") - 1] for level in levels[1:]]
    return own, nodes["card"][np.array(above, np.int64).reshape(seat, len(own))]


def _like_slots(seat: int, tree: PublicTree, small: PublicTree) -> Ints:
    """[row of the seat's]: twice the like row of the small table, plus 1 if its cards are swapped.

    It is -1 where the two cards become twins.
    """
    layout, (own, played) = tree.layout, _turns(tree, seat)
    contexts = layout.nodes["context"][own]
    is_row = np.arange(layout.slot_cards.shape[1]) < layout.slot_counts[contexts, None]
    turn, slot = np.nonzero(is_row)
    cards = np.vstack([played[:, turn], layout.slot_cards[contexts[turn], slot].T])
    *before, first, second = _squeezed(cards, tree, small)
    small_own, small_played = _turns(small, seat)
    node_after = np.zeros([len(small.cards)] * seat, np.int64)
    node_after[*small_played] = small_own if seat else 0
    like = small.layout.nodes[node_after[*before]]
    slots = small.layout.slots[like["context"], first, second]
    return np.where(slots < 0, -1, 2 * like["row"] + slots)
