"""Starts or joins a dask cluster, and calls functions on its workers.

Most calls go by `Client.run`, not as tasks. They change arrays that live on one worker, so dask
must never move or repeat them, and a dead worker has to raise an error, not leave a task waiting.
"""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, LocalCluster

from solver.methods.cluster.address import LOCAL, ClusterError
from solver.runtime.events import Note
from solver.runtime.scope import check_cancelled, report, thread_count
from solver.runtime.sources import ROOT

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # for a first worker, or for all the local ones
RETURN_SECONDS = 10  # for a lost worker's replacement
_POLL_SECONDS = 0.05
_ACTIVITY_SECONDS = 0.5  # between the tasks that show a scheduler that it is in use
_BROKEN = (OSError, CancelledError)  # what a closed connection raises


class WorkerLost(Exception):
    """A worker has gone, and its part of the learning state with it."""


@contextmanager
def _shielding_children() -> Iterator[dict[str, Any]]:
    """Yields the settings for a process that must outlive a request to stop, to write a checkpoint.

    Ctrl-C reaches all of a terminal's processes, and SLURM's or systemd's SIGTERM all of a job's.
    """
    if sys.platform == "win32":
        yield {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])  # children inherit the mask
    try:
        yield {"start_new_session": True}
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class _LocalWorkers:
    """One-thread workers as plain subprocesses.

    Dask's own would import the caller's script again, which fails unless that script has a guard,
    and would die of the terminal's Ctrl-C before they could write a checkpoint.
    """

    def __init__(self, scheduler: str, folder: Path) -> None:
        self.count, self._log = thread_count(), folder / "workers.log"
        self._processes: list[subprocess.Popen[bytes]] = []
        self._command = [
            sys.executable, "-P", "-m", "distributed.cli.dask_worker", scheduler,
            "--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0",
            "--no-nanny", "--nthreads", "1", "--memory-limit", "0",
            "--death-timeout", str(WORKER_SECONDS), "--local-directory", str(folder),
        ]  # fmt: skip

    def replenish(self) -> None:
        path = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
            "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
        }
        self._processes = [process for process in self._processes if process.poll() is None]
        with self._log.open("ab") as log, _shielding_children() as shield:
            while len(self._processes) < self.count:
                process = subprocess.Popen(
                    self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                    env=environment, **shield,
                )  # fmt: skip
                self._processes.append(process)

    def check_started(self) -> None:
        if all(process.poll() is not None for process in self._processes):
            reason = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise ClusterError(f"The local workers could not start: {reason}")

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()


class Cluster:
    def __init__(self, client: Any, name: str, local: _LocalWorkers | None) -> None:
        self._client, self.name, self._local = client, name, local
        self.owner: str = client.id  # tells this solve's arrays from others' on a shared worker

    def _ask_scheduler(self, question: Callable[[], Any]) -> Any:
        try:
            if self._client.status == "running":
                return question()
        except _BROKEN:
            pass
        raise ClusterError(
            f"Lost the connection to {self.name}. With a cache, the same command resumes from the "
            "last checkpoint."
        )

    def workers(self) -> dict[str, int]:
        """Each worker's threads, by its address."""
        return dict(sorted(self._ask_scheduler(self._client.nthreads).items()))

    def owners(self) -> list[str]:
        """Every client that is still connected."""
        ask = self._client.run_on_scheduler
        return self._ask_scheduler(lambda: ask(lambda dask_scheduler: list(dask_scheduler.clients)))

    def wait_for_workers(self, hoped_for: int = 1) -> dict[str, int]:
        """At least one. Those that a scheduler has just lost get a little time to come back."""
        started, patience = time.monotonic(), RETURN_SECONDS
        if self._local:
            self._local.replenish()
            hoped_for, patience = self._local.count, WORKER_SECONDS
        elif not self.workers():
            report(Note(f"Waiting up to {WORKER_SECONDS} s for a worker to join {self.name}."))
        while len(workers := self.workers()) < hoped_for:
            if time.monotonic() - started > (patience if workers else WORKER_SECONDS):
                break
            if self._local:
                self._local.check_started()
            check_cancelled()
            time.sleep(_POLL_SECONDS)
        if not workers:
            raise ClusterError(f"There are no workers on {self.name}. Start some, and run again.")
        return workers

    def call(self, workers: Iterable[str], function: Any, *arguments: object) -> dict[str, Any]:
        """Runs the function on all these workers at once. Returns the results by worker."""
        workers = list(workers)
        if missing := set(workers) - self.workers().keys():
            raise WorkerLost(min(missing))
        results = self._ask_scheduler(
            lambda: self._client.run(function, *arguments, workers=workers, on_error="return")
        )
        for worker, result in results.items():
            if isinstance(result, (*_BROKEN, WorkerLost)):
                raise WorkerLost(worker)
            if isinstance(result, ImportError):
                raise ClusterError(
                    f"The worker {worker} cannot load the solver ({result}). Install the same "
                    "release of cutthroat-solver on every worker."
                )
            if isinstance(result, MemoryError):
                raise ClusterError(f"The worker {worker} ran out of memory. Add more workers.")
            if isinstance(result, Exception):
                raise result
        return results

    def map(
        self, function: Callable[[Any], Any], items: Sequence[Any], ahead: int
    ) -> Iterator[Any]:
        """As tasks, for a function that changes nothing. Only `ahead` are under way at once."""
        waiting, running = deque(items), deque[Any]()
        while waiting or running:
            while waiting and len(running) < ahead:
                submit = partial(self._client.submit, function, waiting.popleft(), pure=False)
                running.append(self._ask_scheduler(submit))
            while not running[0].done():
                self.wait_for_workers()
                check_cancelled()
                time.sleep(_POLL_SECONDS)
            try:
                result = self._ask_scheduler(running.popleft().result)
            except (KilledWorker, MemoryError):
                raise ClusterError(
                    "Workers keep dying on one piece of the work. Their logs may say why: too "
                    "little memory is the usual cause."
                ) from None
            yield result


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for every broken connection, which is reported here in one line."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


@contextmanager
def _showing_activity(client: Any) -> Iterator[None]:
    """Only tasks put off a scheduler's `--idle-timeout`, so a thread keeps sending empty ones."""
    is_over = threading.Event()

    def send_tasks() -> None:
        with suppress(Exception):  # the solve's own next call reports a lost scheduler
            while not is_over.is_set():
                task = client.submit(int, pure=False)
                is_over.wait(_ACTIVITY_SECONDS)
                task.release()

    sender = threading.Thread(target=send_tasks, daemon=True)
    sender.start()
    try:
        yield
    finally:
        is_over.set()
        sender.join()


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    with _quiet_dask(), ExitStack() as stack:
        name, local = f"the scheduler at {address}", None
        if address == LOCAL:
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="cutthroat-", ignore_cleanup_errors=True)
            )
            # With no host, dask would find its own address by aiming a socket at a public one.
            # The scheduler always serves a few status pages, even with its dashboard off.
            scheduler = LocalCluster(
                n_workers=0, host=LOOPBACK, protocol="tcp", silence_logs=False,
                scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
            )  # fmt: skip
            name, address = "the local cluster", stack.enter_context(scheduler).scheduler_address
            local = _LocalWorkers(address, Path(folder))
            stack.callback(local.close)
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (*_BROKEN, TypeError) as error:  # TypeError: tls:// without certificates
            reason = f"no answer in {CONNECT_SECONDS} s" if isinstance(error, _BROKEN) else error
            raise ClusterError(
                f"Cannot reach {name} ({reason}). Check the address, and that it is running."
            ) from None
        stack.callback(client.close)
        stack.enter_context(_showing_activity(client))
        yield Cluster(client, name, local)
