"""What schedulers do to a running solve. Every process is started here, on the loopback address."""

import socket
import time

import dask
import pytest

import cutthroat as ct
from solver.cfr import training
from solver.methods.cluster import connection
from tests.solver.methods.test_cluster import before_step
from tests.support.platforms import on_posix

pytestmark = pytest.mark.slow

TINY = ct.Rules(2, 2, trump="NT", ranks=3)
TARGET = 1e-5


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    monkeypatch.setenv("CUTTHROAT_THREADS", "1")


@pytest.fixture
def alone():
    return ct.solve(TINY, target=TARGET, cache=False)


def free_port():
    with socket.socket() as probe:
        probe.bind((connection.LOOPBACK, 0))
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_worker_restarted_at_its_address_is_a_lost_worker(monkeypatch, alone):
    with connection.connect("local") as cluster:
        cluster._local._command += ["--worker-port", str(free_port())]
        (address,) = cluster.wait_for_workers()

        def restart_once(iteration):
            monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1 if iteration == 2 else 1000)
            if iteration == 4 and begun.count(4) == 1:
                cluster._local.close()
                wait_until(lambda: not cluster.workers())
                assert list(cluster.wait_for_workers()) == [address]

        begun, notes = before_step(monkeypatch, restart_once), []
        scheduler = cluster._client.scheduler.address
        solution = ct.solve(TINY, target=TARGET, cluster=scheduler, progress=notes.append)
    assert f"Lost the worker {address}. Going back to the last checkpoint." in notes
    assert begun[:6] == [1, 2, 3, 4, 3, 4]
    assert solution.reached_target and solution.values == pytest.approx(alone.values, abs=1e-4)


def test_a_scheduler_does_not_time_out_during_a_solve(monkeypatch, alone):
    """One iteration outlasts the timeout, as those of a large solve do."""
    before_step(monkeypatch, lambda iteration: iteration == 2 and time.sleep(4))
    with dask.config.set({"distributed.scheduler.idle-timeout": "3s"}):
        solution = ct.solve(TINY, target=TARGET, cluster="local")
    assert solution.reached_target and solution.values == pytest.approx(alone.values, abs=1e-4)


@on_posix
def test_local_workers_outlive_a_sigterm_to_the_whole_job(monkeypatch):
    """They have to, as they write their own part of the checkpoint."""
    with connection.connect("local") as cluster:
        cluster.wait_for_workers()
        scheduler = cluster._client.scheduler.address

        def stop_everything(iteration):
            if iteration == 4:
                cluster._local._processes[0].terminate()
                time.sleep(0.5)  # for a worker that heard it to leave
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            before_step(patch, stop_everything)
            ct.solve(TINY, target=TARGET, cluster=scheduler)
        notes = []
        assert cluster.workers()
        ct.solve(TINY, target=TARGET, cluster=scheduler, progress=notes.append)
    assert "Resuming from iteration 3." in notes
