"""The settings of a two-card solve. They follow from the job alone, never from the machine."""

import math
from typing import NamedTuple

import numpy as np

from gametree.rules import Rules
from solver.cfr.training import typical_iterations
from solver.cfr.updates import INERTIA
from solver.core.job import Job
from solver.methods.two_card.tables import BYTE_STEPS, table_shape, to_bytes
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES

BYTES_PER_CHOICE = 16  # float32: the strategy, its average and two regrets
BEST_BID_VALUE = 5  # Cutthroat points, roughly: turns points into a share of a weighted value
_SMALL_DECK = 24
_FEW_PLAYERS = 3  # on a small deck, so few can afford to train in float64 too
_MAX_STORED_BYTES = 400e6
_MENDABLE_TURNS = 4
# A rehearsed game always starts warm. It can afford few iterations, and its play is soon sound.
_REHEARSED_INERTIA, _REHEARSED_MENDABLE_TURNS = 0.05, 12
_REHEARSAL_DECK = 16  # the fewest cards that are enough like a larger deck
# Where the dealer answers on demand. Brakes speed up the first iterations, and slow later ones.
_FIRST_AVERAGED, _STEADIED = 5, range(4, 21)
_MANY_ROWS = 100_000  # rounding to bytes blurs a small game's mixes, and saves it little


class Tuning(NamedTuple):
    scale: float  # the size of this game's payoffs, against Cutthroat's
    dtype: type  # of training passes
    tie: float  # points
    # Of single passes whose results are shown. On a small deck, card removal cancels so much that
    # float32 would blur the choices off the path.
    shown_dtype: type
    tremble: float
    # An on-demand dealer reads rare cards from tiny weights, and its answers jump unless sizeable
    # trembles steady them. Those also bias the result, so they fade if the run is a long one.
    early_tremble: float
    early_iterations: int
    band: float | None  # None if the dealer's play is stored
    inertia: float  # Cutthroat points of regret behind a warm start
    # In the largest games an iteration costs more than mending this many turns to bid.
    mendable_turns: int
    # Added to a seat's own reach when averaging, so that play after a bid that it has given up
    # keeps improving: the certificate counts a return to that bid.
    average_floor: float
    averaged_from: int  # a solve that ends before this iteration needs no memory for the average
    steadied: range  # the iterations in which choices that turn back are braked
    in_bytes: bool  # whether finished tables are rounded to bytes
    negligible: float  # smaller chances are published as 0
    # Where payoffs are no sum over seats, many more choices mix. Regrets then need more room, and
    # the average strategy, mended, gets there before the latest one does.
    mixes_much: bool

    def tremble_at(self, iteration: int) -> float:
        fading = min(1, self.early_iterations / iteration) ** 2
        return max(self.tremble, self.early_tremble * fading)


def published(table: Array, settings: Tuning) -> Array:
    if settings.in_bytes:
        return to_bytes(table)
    return np.where(np.minimum(table, 1 - table) < settings.negligible, np.rint(table), table)


def stores_dealer(rules: Rules) -> bool:
    """Storing converges further than answering on demand, so it is used wherever it fits."""
    return math.prod(table_shape(rules, True)) * LANES * BYTES_PER_CHOICE <= _MAX_STORED_BYTES


def is_rehearsed(job: Job) -> bool:
    """Whether a solve with no other start takes one from the game with half the ranks."""
    rules = job.rules
    is_large = rules.players == 4 and rules.suits * (rules.ranks // 2) >= _REHEARSAL_DECK
    return is_large and not stores_dealer(rules)


def tuning(job: Job, may_store_dealer: bool = True) -> Tuning:
    scale = job.scale
    target = job.target / scale
    noise = 1e-5 * job.size
    is_fine = job.target < 3 * noise
    # Mixing within the band costs about its square.
    band = scale * min(0.05, 1.6 * math.sqrt(target))
    is_stored = may_store_dealer and stores_dealer(job.rules)
    is_small = len(job.rules.deck) < _SMALL_DECK
    rivalry = job.objective.rivalry(job.rules.players)
    return Tuning(
        scale=scale,
        dtype=np.float64
        if is_fine or (is_small and job.rules.players <= _FEW_PLAYERS)
        else np.float32,
        shown_dtype=np.float64 if is_fine or is_small else np.float32,
        tie=job.target / 1000 if is_fine else noise,
        tremble=min(1e-5, target / 300),
        early_tremble=0.0 if is_stored else min(2e-3, target / 2),
        early_iterations=3 * typical_iterations(target),
        band=None if is_stored else band,
        # Rivals mix many more choices, and would overshoot with so little.
        inertia=_REHEARSED_INERTIA if is_rehearsed(job) and rivalry == 0 else INERTIA,
        mendable_turns=_REHEARSED_MENDABLE_TURNS if is_rehearsed(job) else _MENDABLE_TURNS,
        average_floor=min(0.03, 10 * target),
        averaged_from=1 if is_stored else _FIRST_AVERAGED,
        steadied=range(0) if is_stored else _STEADIED,
        in_bytes=target >= 3e-4 and math.prod(table_shape(job.rules, is_stored)) >= _MANY_ROWS,
        negligible=min(0.5 / BYTE_STEPS, 2 * target),
        mixes_much=rivalry is None,
    )
