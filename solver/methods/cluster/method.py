"""The two-card solves on dask workers. Their answers are those of one process, to the bit."""

from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.compact.method import Compact
from solver.methods.two_card.method import TwoCardCfr
from solver.methods.two_card.strategy import two_card_strategy


class ClusterCfr(TwoCardCfr):
    uses_cluster, runs_experiments = True, False

    def covers(self, job: Job) -> bool:
        return super().covers(job) and job.cluster is not None and job.responder is None

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        from solver.methods.cluster.solve import solve_on_cluster  # loads dask and numba

        return solve_on_cluster(job, control, two_card_strategy(start).profile if start else None)


class ClusterCompact(Compact):
    uses_cluster = True

    def covers(self, job: Job) -> bool:
        return super().covers(job) and job.cluster is not None

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        from solver.methods.cluster.compact import solve_compact_on_cluster  # loads dask and numba

        return solve_compact_on_cluster(self, job, control)


METHODS = (ClusterCfr(), ClusterCompact())
