"""The sampled estimate from which a compact strategy starts."""

from dataclasses import replace

from gametree.cards import RANK_LETTERS, SUITS
from solver.core.job import Job
from solver.methods.sampled.method import Sampled

_LEAST_EFFORT = 0.01


def sampling_job(job: Job) -> Job:
    """On the full deck it is the job that gives the default estimate. A small deck needs less."""
    share = job.rules.suits * job.rules.ranks / (len(SUITS) * len(RANK_LETTERS))
    effort = max(share**3, _LEAST_EFFORT)
    return replace(job, method=Sampled.name, is_sampled=True, effort=effort, is_by_seat=False)
