"""Names and extracts git revisions, leaving the working tree alone."""

import subprocess
from pathlib import Path

from benchmarks.measurement import Failure
from benchmarks.processes import ROOT, last_line


def _git(*arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)
    except OSError as error:
        raise Failure(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        raise Failure(last_line(done.stderr.decode(errors="replace")))
    return done.stdout


def current_revision() -> str:
    try:
        return _git("describe", "--always", "--dirty").decode().strip()
    except Failure:
        return "outside git"


def extract(revision: str, folder: Path) -> str:
    """Writes the revision's files into `folder`, and returns its short hash."""
    name = _git("rev-parse", "--short", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    commit = name.decode().strip()
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=_git("archive", commit), check=True)
    return commit
