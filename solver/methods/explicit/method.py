"""CFR on the explicit tree, for any hand size and rules that fit its limit."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from gametree.errors import TooLargeError
from gametree.explicit.size import (
    MAX_SOLVED_ENDINGS,
    is_solvable,
    rough,
    smaller_game,
    unlike_endings,
)
from gametree.rules import Rules
from solver.core.control import Checkpoint, Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.core.tree_listing import listed_trees, listing_seconds
from solver.methods.explicit import size, strategy
from solver.methods.method import Comparison, Method


class Explicit(Method):
    name, title = "explicit", "CFR"
    most_players: ClassVar[Mapping[int, int]] = {}
    takes_small_decks = True
    can_continue, summarises_play, advises_unasked = True, False, False
    runs_experiments = True
    honours = frozenset({"first_lead", "bidding"})

    def takes_table(self, rules: Rules) -> bool:
        return is_solvable(rules)

    def covers(self, job: Job) -> bool:
        return True

    def can_follow(self, rules: Rules, seat: int) -> bool:
        return True

    def builds_on_equilibrium(self, job: Job) -> bool:
        """Starting from it changes only what the habit changes."""
        return job.responder is not None or (bool(job.locks) and not job.is_all_locked)

    def check(self, job: Job) -> None:
        if not is_solvable(job.rules):
            raise TooLargeError(
                f"This game is too large for method explicit: it has up to "
                f"{rough(unlike_endings(job.rules))} endings that differ by more than the names of "
                f"suits, and the limit is {MAX_SOLVED_ENDINGS:,}. Try method auto, or "
                f"{smaller_game(job.rules, is_solvable)}."
            )

    def core_seconds(self, job: Job) -> float:
        return listing_seconds(job.rules) + size.typical_steps(job) * size.rough_step_seconds(job)

    def least_seconds(self, job: Job) -> float:
        steps = size.FEWEST_STEPS * size.rough_step_seconds(job)
        if self.builds_on_equilibrium(job) and not job.algorithm:  # that has listed the game
            return steps
        return size.LOADING_SECONDS + listing_seconds(job.rules) + steps

    def comparing_seconds(self, job: Job, seats: int) -> float:
        return size.comparing_seconds(job, seats)

    def advising_seconds(self, job: Job) -> float:
        return size.advising_seconds(job)

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        from solver.methods.explicit.solve import solve  # loads numba

        return solve(job, control, strategy.explicit_profile(start) if start else None)

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        listed_trees(job.rules)  # for its note, if that would pass a time limit
        return strategy.restore(job, arrays)

    def compare(
        self, answer: Solution, usual: Solution, seats: Sequence[int], kept: Checkpoint | None
    ) -> Comparison:
        from solver.methods.explicit.comparing import value_alone  # loads numba

        alone = [value_alone(seat, answer, usual) for seat in seats]
        return Comparison(alone, [value_alone(seat, usual, answer) for seat in seats])


METHODS = (Explicit(),)
