"""Sizes up a two-card job, says what it will take, and solves it."""

from typing import TYPE_CHECKING

from gametree.errors import TooLargeError
from solver.cfr.training import Control, train
from solver.core.job import Job, Listener, Progress
from solver.core.solution import Solution
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.size import Size, estimate
from solver.runtime.machine import available_memory, thread_count
from solver.runtime.units import byte_size, duration

if TYPE_CHECKING:
    from solver.methods.two_card.play import Play


def announce(job: Job, listener: Listener, size: Size, place: str) -> None:
    habits = " with habits" if job.locks else ""
    listener(f"Solving {job.rules.describe()}{habits}: about {duration(size.seconds)} and {place}.")
    listener(Progress("solving", 0.0, None, size.seconds))


def learn(
    job: Job, control: Control, start: Profile | None, play: "Play | None" = None
) -> Solution:
    from solver.methods.two_card.trainer import TwoCardTrainer

    trainer = TwoCardTrainer(job, start, play)
    if job.is_all_locked:
        strategy, certificate = trainer.certify(latest=True)
        return Solution(job, certificate, strategy)
    return train(job, trainer, control)


def solve_two_cards(job: Job, control: Control, start: Profile | None) -> Solution:
    size, threads = estimate(job, start is not None), thread_count()
    if size.is_large and size.memory > (free := available_memory()):
        raise TooLargeError(
            f"This solve needs about {byte_size(size.memory)} of memory, and {byte_size(free)} is "
            "free. Try fewer players, a smaller deck such as --ranks 7, or solve with --cluster."
        )
    cores = f"{threads} core{'s' * (threads > 1)}"
    announce(job, control.listener, size, f"{byte_size(size.memory)} on {cores}")
    from solver.methods.two_card.responding import best_response
    from solver.runtime.compiling import announcing_compiles

    with announcing_compiles(control.listener):
        if start and job.responder is not None:
            return best_response(job, start)
        return learn(job, control, start)
