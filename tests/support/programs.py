"""Programs that some tests run, and that pip does not install."""

import os
import shutil

import pytest

# With these, Chromium asks nothing of any network.
OFFLINE_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def program(required_by, *names):
    """Without any of these on PATH the test is skipped, or fails if that variable is set."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        stop = pytest.fail if os.environ.get(required_by) else pytest.skip
        stop(f"This test runs {names[0]}, and there is none on PATH.")
    return found


def chromium_path():
    return program("CUTTHROAT_REQUIRE_BROWSER", "chromium", "chromium-browser")
