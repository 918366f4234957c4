"""How long and how large a two-card solve will be, known before anything is allocated."""

from math import prod
from typing import NamedTuple

from gametree.public_tree import public_tree
from solver.job import Job
from solver.lanes import LANES
from solver.machine import thread_count
from solver.training import CERTIFICATE_STEPS, typical_iterations
from solver.two_card.tables import table_shape
from solver.two_card.tuning import BYTES_PER_CHOICE, stores_dealer, tuning

_LIBRARY_BYTES = 300e6  # Python, numpy and the compiler
# Measured per dealer's node, block and pair of cards, on one core of a recent machine.
_SECONDS = {2: 20e-9, 3: 12e-9, 4: 11e-9}
_MARGIN_SLOWDOWN = 3.5


class Size(NamedTuple):
    seconds: float
    memory: float  # bytes

    @property
    def is_large(self) -> bool:
        """False for games that are solved in milliseconds, and need next to no memory."""
        return self.seconds > 0.02


def estimate(job: Job, starts_warm: bool) -> Size:
    rules, tree, settings = job.rules, public_tree(job.rules), tuning(job)
    blocks, rows = table_shape(rules, stores_dealer(rules))
    dealer_nodes = int((tree.layout.nodes["seat"] == rules.players - 1).sum())
    step = prod((dealer_nodes, blocks, len(tree.cards) ** 2, _SECONDS[rules.players]))
    step *= (_MARGIN_SLOWDOWN if job.objective == "margin" else 1) / thread_count()
    # Beside the learning state: two finished strategies, and two blocks unpacked.
    per_choice = BYTES_PER_CHOICE + 2 * (1 if settings.in_bytes else 4) + 2 * 4 / blocks
    iterations = typical_iterations(job.target / settings.scale) / (2 if starts_warm else 1)
    if job.responder is not None or job.is_all_locked:
        iterations = 2
    return Size(
        seconds=step * (iterations + CERTIFICATE_STEPS),
        memory=_LIBRARY_BYTES + blocks * rows * LANES * per_choice,
    )
