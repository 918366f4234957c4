"""The compact method, in this process."""

from typing import Any

from gametree.cards import ALL_TRUMP
from gametree.errors import InputError
from gametree.objective import POINTS
from gametree.public_tree import public_tree
from solver.core.control import Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.compact import strategy
from solver.methods.compact.sampling import sampling_job
from solver.methods.method import MAX_TWO_CARD_PLAYERS, Method, check_two_card_players
from solver.methods.sampled.method import Sampled
from solver.methods.two_card.size import check_room, pass_seconds
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report, thread_count
from solver.runtime.units import byte_size, duration, number_of

_WALK_STEPS = 1.2  # about what a walk costs, in iterations of CFR
# Measured on the full deck, and shared out over the dealer's nodes.
_LEAST_BYTES, _NODE_BYTES = 700e6, 900


class Compact(Method):
    name, title = "compact", "sampled CFR"
    most_players, seat_target = {2: MAX_TWO_CARD_PLAYERS}, 0.005

    def is_usual(self, job: Job) -> bool:
        return False

    def check(self, job: Job) -> None:
        has_fixed_trump = job.rules.trump != ALL_TRUMP
        if not (self.covers(job) and has_fixed_trump and job.objective == POINTS) or job.locks:
            raise InputError(
                "The compact method solves two cards for points, with a fixed trump or none, and "
                "with no habits. Try method auto."
            )
        check_two_card_players(job, MAX_TWO_CARD_PLAYERS)

    def _walk_seconds(self, job: Job) -> float:
        return _WALK_STEPS * pass_seconds(job)

    def core_seconds(self, job: Job) -> float:
        """With one certificate."""
        return Sampled().core_seconds(sampling_job(job)) + self._walk_seconds(job)

    def least_seconds(self, job: Job) -> float:
        return self.core_seconds(job) / thread_count()

    def announce(self, job: Job, threads: int, place: str) -> None:
        memory = _LEAST_BYTES + _NODE_BYTES * public_tree(job.rules).node_counts[-1]
        check_room(memory)
        seconds = self._walk_seconds(job) / threads
        note = (
            f"Solving {job.rules.describe()}. This needs about {byte_size(memory)}, and each "
            f"certificate takes about {duration(seconds)} on {place}. One usually suffices."
        )
        report(Starting(note))
        report(Progress("learning", 0.0))

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        threads = thread_count()
        self.announce(job, threads, number_of(threads, "core"))
        from solver.methods.compact.solve import solve_compact  # these load numba
        from solver.methods.compact.walking import walk_here

        return solve_compact(job, control, walk_here)

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        return strategy.restore(job, meta, arrays)


METHODS = (Compact(),)
