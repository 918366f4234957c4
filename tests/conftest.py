import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from cutthroat import cli


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's own cache."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("CUTTHROAT_CACHE", str(folder))
    return folder


# (players, objective, precision). Four players train under points only, and five never meet margin.
KERNELS = [
    kernel
    for kernel in product((2, 3, 4), ("points", "margin"), (np.float32, np.float64))
    if kernel != (4, "margin", np.float32)
] + [(5, "points", np.float32), (5, "points", np.float64)]


@pytest.fixture(scope="session", autouse=True)
def share_the_compiling():
    """Compiling is most of a first run, and parallel workers would each do all of it."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return
    from solver.methods.two_card.precompiling import compile_kernel

    worker = int(os.environ["PYTEST_XDIST_WORKER"].removeprefix("gw"))
    for players, objective, dtype in KERNELS[
        worker :: int(os.environ["PYTEST_XDIST_WORKER_COUNT"])
    ]:
        compile_kernel(players, objective == "margin", dtype)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command():
    """Runs the command line in this process. The text splits on spaces; the rest stay whole."""

    def run(text, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            status = cli.run([*text.split(), *map(str, arguments)])
        return Outcome(status, out.getvalue(), err.getvalue())

    return run
