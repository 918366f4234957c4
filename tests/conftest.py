import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from cutthroat import cli


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's own cache."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("CUTTHROAT_CACHE", str(folder))
    return folder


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
