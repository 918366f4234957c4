"""Runs a solve on the explicit tree."""

import time

from solver.cfr.experiments import run_textbook
from solver.cfr.training import train
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.explicit import size
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.forecasting import Forecasting
from solver.methods.explicit.passes import compile_kernel, threads_for
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.responding import best_response
from solver.methods.explicit.textbook import ExplicitTextbook
from solver.methods.explicit.trainer import ExplicitTrainer
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import relaying, report, warn_if_late
from solver.runtime.units import number_of


def solve(job: Job, control: Control, start: ExplicitProfile | None) -> Solution:
    started = time.monotonic()
    report(Progress("listing the game", 0.0))
    if job.algorithm:
        return run_textbook(job, ExplicitTextbook(job), control)
    threads, step = threads_for(job), size.step_seconds(job)
    compile_kernel()
    warn_if_late("a first certificate", size.FEWEST_STEPS * step / threads)
    game = job.rules.describe() + ", with habits" * bool(job.locks)
    report(Starting(f"Solving {game}, on {number_of(threads, 'core')}."))
    report(Progress("solving", 0.0))
    if start and job.responder is not None:
        return best_response(job, start)
    if job.is_all_locked:
        return certify_profile(job, ExplicitProfile.locked(job))
    trainer = Forecasting(job, ExplicitTrainer(job, start), control, started)
    with relaying(trainer.amended):
        return train(job, trainer, control)
