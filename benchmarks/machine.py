"""The hardware and software that the figures belong to."""

import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from solver.runtime.machine import usable_cores

_PACKAGES = "numba", "numpy", "LiteEFG", "open_spiel"


def cores() -> int:
    return usable_cores()


def installed_version(package: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(package)
    return None


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()


def describe_machine() -> str:
    versions = [f"{name} {version}" for name in _PACKAGES if (version := installed_version(name))]
    software = ", ".join([f"Python {platform.python_version()}", *versions])
    return f"{_processor()}, {cores()} cores, {platform.system()}. {software}."
