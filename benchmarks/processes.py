"""Runs a worker in a fresh process, and measures it from outside."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measurement import Failure

ROOT = Path(__file__).resolve().parent.parent
_TIMEOUT_SECONDS = 3600  # only so that a hung worker cannot hold up the other rows for ever
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Finished(NamedTuple):
    seconds: float
    memory: int  # bytes
    out: str
    err: str
    report: Any  # what the worker wrote


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]


def run_worker(
    script: str,
    arguments: Sequence[object],
    settings: Mapping[str, object],
    good_statuses: Sequence[int] = (0,),
    root: Path = ROOT,
) -> Finished:
    """`settings` are added to the environment. The script is that of the revision in `root`."""
    with tempfile.TemporaryDirectory() as name:
        out, err, report = (Path(name, file) for file in ("out", "err", "report.json"))
        command = [sys.executable, "-P", root / "benchmarks/workers" / script, report, *arguments]
        environment = os.environ | {key: str(value) for key, value in settings.items()}
        with out.open("w") as stdout, err.open("w") as stderr:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), stdout=stdout, stderr=stderr, env=environment
            )
            memory = _wait(process)
            seconds = time.perf_counter() - started
        if process.returncode not in good_statuses:
            raise Failure(f"exit status {process.returncode}. {last_line(err.read_text())}")
        return Finished(
            seconds, memory, out.read_text(), err.read_text(), json.loads(report.read_text())
        )


def _wait(process: subprocess.Popen[bytes]) -> int:
    """Returns the peak memory, which `Popen.wait` throws away."""
    watchdog = threading.Timer(_TIMEOUT_SECONDS, process.kill)
    watchdog.start()
    try:
        _, status, usage = os.wait4(process.pid, 0)
    except BaseException:
        process.kill()
        process.wait()
        raise
    finally:
        watchdog.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * _RSS_UNIT
