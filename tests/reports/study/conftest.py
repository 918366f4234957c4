import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def chromium():
    """Opens a file in a headless browser that has no network."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if not found:
        stop = pytest.fail if os.environ.get("CUTTHROAT_REQUIRE_BROWSER") else pytest.skip
        stop("The page is tested in Chromium, and there is none on PATH.")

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
