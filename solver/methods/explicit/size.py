"""How long a solve will take. The costs were measured on one core of a recent machine."""

from math import perm

from gametree.explicit.play_tree import play_trees
from gametree.explicit.size import unlike_endings
from gametree.objective import POINTS
from gametree.symmetry import has_whole_cycle, suit_symmetries
from solver.cfr.bidding import bid_tree
from solver.cfr.training import typical_iterations
from solver.core.job import Job

FEWEST_STEPS = 3  # one iteration, and a certificate
_LINE_SECONDS, _SEQUENCE_SECONDS = 3.5e-9, 16e-9  # in one seat's pass, after one run of bids
_LISTED_CARD_SECONDS, _LISTED_TRICK_SECONDS = 0.3e-6, 10e-6
_LEGAL_SHARE = 0.4  # of the ways to play that the limit counts, where seats must follow suit
_CERTIFYING = 1.4  # the whole solve, over its steps
# Seats that play against each other mix more. Under All-Trump with all four suits, every seat does.
_RIVALS_SLOWDOWN, _WHOLE_CYCLE_SLOWDOWN = 3, 20
_SLOWDOWN_PER_CARD = 2.5  # against hands of three


def _rough_lines(job: Job) -> float:
    """Those of all runs of bids, before the tree is listed."""
    must_follow = job.rules.cards > 1 and job.rules.suits > 1
    return unlike_endings(job.rules) * (_LEGAL_SHARE if must_follow else 1)


def listing_seconds(job: Job) -> float:
    rules = job.rules
    cards = _rough_lines(job) / len(bid_tree(rules).leaves) * rules.players * rules.cards
    tricks = perm(len(rules.deck), rules.players) / len(suit_symmetries(rules))
    return cards * _LISTED_CARD_SECONDS + tricks * _LISTED_TRICK_SECONDS


def rough_step_seconds(job: Job) -> float:
    return 2 * _rough_lines(job) * job.rules.players * _LINE_SECONDS


def step_seconds(job: Job) -> float:
    """It lists the tree."""
    trees = list(map(play_trees(job.rules).after, bid_tree(job.rules).leaves))
    lines, sequences = sum(len(t.layout.ends) for t in trees), sum(t.size for t in trees)
    return job.rules.players * (lines * _LINE_SECONDS + sequences * _SEQUENCE_SECONDS)


def typical_steps(job: Job) -> float:
    """With the certificates counted in."""
    if job.responder is not None or job.is_all_locked:
        return FEWEST_STEPS
    if job.iterations:
        return job.iterations + FEWEST_STEPS
    steps = typical_iterations(job.target / job.scale) * _CERTIFYING
    steps *= _SLOWDOWN_PER_CARD ** (max(job.rules.cards, 2) - 3)
    if has_whole_cycle(job.rules) and job.rules.cards > 2:
        return steps * _WHOLE_CYCLE_SLOWDOWN
    return steps * (1 if job.objective == POINTS else _RIVALS_SLOWDOWN)
