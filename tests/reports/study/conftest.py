import os
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.support.programs import OFFLINE_CHROMIUM, chromium_path, program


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
    found = chromium_path()

    def run(file, *actions):
        flags = ["--headless", *OFFLINE_CHROMIUM, f"--user-data-dir={file.parent / 'profile'}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium will not start as root otherwise
        command = [found, *flags, *actions, file.as_uri()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)

    return run


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE_CHROMIUM)
