"""Sizes up a two-card job, says what it will take, and solves it."""

from gametree.errors import TooLargeError
from solver.job import Job, Progress
from solver.machine import available_memory, thread_count
from solver.solution import Solution
from solver.training import Control, train
from solver.two_card.size import estimate
from solver.two_card.strategy import two_card_strategy
from solver.units import byte_size, duration


def solve_two_cards(job: Job, control: Control, start: Solution | None) -> Solution:
    size, threads = estimate(job, start is not None), thread_count()
    if size.is_large and size.memory > (free := available_memory()):
        raise TooLargeError(
            f"This solve needs about {byte_size(size.memory)} of memory, and {byte_size(free)} is "
            "free. Try fewer players, or a smaller deck such as --ranks 7."
        )
    habits = " with habits" if job.locks else ""
    control.listener(
        f"Solving {job.rules.describe()}{habits}: about {duration(size.seconds)} and "
        f"{byte_size(size.memory)} on {threads} core{'s' * (threads > 1)}."
    )
    control.listener(Progress("solving", 0.0, None, size.seconds))
    from solver.compiling import announcing_compiles
    from solver.two_card.responding import best_response
    from solver.two_card.trainer import TwoCardTrainer

    warm = two_card_strategy(start).profile if start else None
    with announcing_compiles(control.listener):
        if warm and job.responder is not None:
            return best_response(job, warm)
        trainer = TwoCardTrainer(job, warm)
        if job.is_all_locked:
            strategy, certificate = trainer.certify(latest=True)
            return Solution(job, certificate, strategy)
        return train(job, trainer, control)
