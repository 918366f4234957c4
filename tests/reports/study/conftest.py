import os
import shutil
import subprocess

import pytest


def program(required_by, *names):
    """Without any of these on PATH the test is skipped, or fails if that variable is set."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        stop = pytest.fail if os.environ.get(required_by) else pytest.skip
        stop(f"This test runs {names[0]}, and there is none on PATH.")
    return found


@pytest.fixture(scope="session")
def pdflatex():
    """Compiles a paper until its references settle, and returns the last log."""
    command = [program("CUTTHROAT_REQUIRE_TEX", "pdflatex"), "-halt-on-error", "-no-shell-escape"]

    def run(file):
        for _ in range(3):
            done = subprocess.run(
                [*command, "-interaction=nonstopmode", file.name],
                cwd=file.parent,
                capture_output=True,
                encoding="latin-1",
                timeout=300,
            )
            assert done.returncode == 0, done.stdout[-2000:]
        return file.with_suffix(".log").read_text("latin-1")

    return run


@pytest.fixture(scope="session")
def chromium():
    """Opens a file in a headless browser that has no network."""
    found = program("CUTTHROAT_REQUIRE_BROWSER", "chromium", "chromium-browser")

    def run(file, *actions):
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={file.parent / 'profile'}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium will not start as root otherwise
        command = [found, *flags, *actions, file.as_uri()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)

    return run
