"""How long a solve will take. The costs were measured on one core of a recent machine."""

from math import comb

from gametree.explicit.play_tree import play_trees
from gametree.objective import POINTS
from gametree.symmetry import has_whole_cycle, suit_symmetries
from solver.cfr.bidding import bid_tree
from solver.cfr.training import typical_iterations
from solver.core.job import Job
from solver.core.tree_listing import rough_lines

FEWEST_STEPS = 3  # one iteration, and a certificate
_LINE_SECONDS, _SEQUENCE_SECONDS = 3.5e-9, 16e-9  # in one seat's pass, after one run of bids
LOADING_SECONDS = 0.7  # numba and the compiled kernel
_COMPARING_STEPS = 4  # for each seat, with the search for the cards that change
_ADVISED_LINE_SECONDS = 8e-6  # for each line of the hand that asks, with the reasons
_CERTIFYING = 1.4  # the whole solve, over its steps
# Seats that play against each other mix more. Under All-Trump with all four suits, every seat does.
_RIVALS_SLOWDOWN, _WHOLE_CYCLE_SLOWDOWN = 3, 20
_SLOWDOWN_PER_CARD = 2.5  # against hands of three


def rough_step_seconds(job: Job) -> float:
    return 2 * rough_lines(job.rules) * job.rules.players * _LINE_SECONDS


def step_seconds(job: Job) -> float:
    """It lists the tree."""
    trees = list(map(play_trees(job.rules).after, bid_tree(job.rules).leaves))
    lines, sequences = sum(len(t.layout.ends) for t in trees), sum(t.size for t in trees)
    return job.rules.players * (lines * _LINE_SECONDS + sequences * _SEQUENCE_SECONDS)


def comparing_seconds(job: Job, seats: int) -> float:
    return _COMPARING_STEPS * seats * rough_step_seconds(job)


def advising_seconds(job: Job) -> float:
    """Advice lists one hand's lines afresh, with the twins apart."""
    rules = job.rules
    lines = rough_lines(rules) * len(suit_symmetries(rules)) / comb(len(rules.deck), rules.cards)
    return lines * _ADVISED_LINE_SECONDS


def typical_steps(job: Job) -> float:
    """With the certificates counted in. It is a guess: see `forecasting` for a better one."""
    if job.responder is not None or job.is_all_locked:
        return FEWEST_STEPS
    if job.iterations:
        return job.iterations + FEWEST_STEPS
    steps = typical_iterations(job.target / job.scale) * _CERTIFYING
    steps *= _SLOWDOWN_PER_CARD ** (max(job.rules.cards, 2) - 3)
    if has_whole_cycle(job.rules) and job.rules.cards > 2:
        return steps * _WHOLE_CYCLE_SLOWDOWN
    return steps * (1 if job.objective == POINTS else _RIVALS_SLOWDOWN)
