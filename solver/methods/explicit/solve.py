"""Runs a solve on the explicit tree, and says how long it will take."""

import time
from collections.abc import Callable

from solver.cfr.experiments import run_textbook
from solver.cfr.training import train
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.explicit import size
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.passes import compile_kernel, threads_for
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.responding import best_response
from solver.methods.explicit.textbook import ExplicitTextbook
from solver.methods.explicit.trainer import ExplicitTrainer
from solver.runtime.events import Event, Progress, Starting
from solver.runtime.scope import relaying, report, warn_if_late
from solver.runtime.units import duration, number_of

_OUTDATED = 1.5  # times the announced time
_BRIEF = 2  # seconds: a shorter forecast is not worth correcting


def _revising(seconds: float) -> Callable[[Event], Event]:
    """How many iterations a game needs shows only as it goes, so a forecast may be raised."""
    started, announced = time.monotonic(), max(seconds, _BRIEF)

    def revise(event: Event) -> Event:
        nonlocal announced
        if isinstance(event, Progress) and event.seconds_left is not None:
            total = time.monotonic() - started + event.seconds_left
            if total > _OUTDATED * announced:
                announced = total
                note = f"This is slower than expected, and needs {duration(total)} or more in all."
                return Starting(note)
        return event

    return revise


def solve(job: Job, control: Control, start: ExplicitProfile | None) -> Solution:
    report(Progress("listing the game", 0.0))
    if job.algorithm:
        return run_textbook(job, ExplicitTextbook(job), control)
    threads, step = threads_for(job), size.step_seconds(job)
    compile_kernel()
    warn_if_late("a first certificate", size.FEWEST_STEPS * step / threads)
    seconds = size.typical_steps(job) * step / threads
    game = job.rules.describe() + ", with habits" * bool(job.locks)
    cores = number_of(threads, "core")
    report(Starting(f"Solving {game}. This needs about {duration(seconds)} on {cores}."))
    report(Progress("solving", 0.0, None, seconds))
    if start and job.responder is not None:
        return best_response(job, start)
    if job.is_all_locked:
        return certify_profile(job, ExplicitProfile.locked(job))
    with relaying(_revising(seconds)):
        return train(job, ExplicitTrainer(job, start), control)
