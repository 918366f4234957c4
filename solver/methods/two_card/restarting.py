"""Other equilibria of a solved game, reached by breaking ties between cards another way."""

from dataclasses import replace

import numpy as np

from solver.core.control import Control
from solver.core.solution import Solution
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.tables import PackedTables
from solver.methods.two_card.trainer import learn


def solve_leaning(equilibrium: Solution, lean: float) -> Solution:
    """Learns afresh from the equilibrium's bids, with chance `lean` on the first card of each pair.

    A choice moves only for a gain, so a seat that has nothing to gain keeps the lean.
    """
    job, usual = equilibrium.job, two_card_strategy(equilibrium).profile
    table = np.full_like(usual.tables[0], lean)
    start = replace(usual, tables=PackedTables(lambda _: table))
    return learn(job, Control(), start)
