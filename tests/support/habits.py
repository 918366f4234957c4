"""Builds one seat's lock, and reads it back as a policy."""

from functools import cache

from gametree.hand import InfoSet
from gametree.objective import POINTS
from gametree.parsing import parse_cards
from gametree.public_tree import public_tree
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.habits.locking import build_locks
from solver.methods.one_card.exact import solve_exact
from tests.support.paths import ROOT

EXAMPLES = ROOT / "examples" / "habits"


def no_solve():
    raise AssertionError("Nothing here should need the equilibrium.")


@cache
def exact_equilibrium(rules):
    return solve_exact(Job(rules, POINTS, "exact", 0))


def lock_of(rules, habit, seat=1, equilibrium=no_solve):
    return build_locks(rules, {seat: habit}, equilibrium)[seat - 1]


def bid_mix(rules, lock, hand, bids=()):
    history = list(rules.bid_histories(len(bids))).index(tuple(bids))
    return lock.mixes[lock.bids[history, hand_classes(rules).index(parse_cards(hand))]]


def play_chances(lock, info: InfoSet):
    history = info.history
    tree, trick = public_tree(history.rules), history.trick
    led = tree.suits.index(history.led) + 1 if trick else 0
    winning = tree.number[trick[history.rules.trick_winner(trick)]] + 1 if trick else 0
    table = lock.play[history.bids[history.seat], led, winning]
    return {
        card: table[tree.number[card], tree.number[kept]]
        for card, kept in (info.hand, info.hand[::-1])
    }
