"""The cores and memory that this process may use."""

import os
from contextlib import suppress
from pathlib import Path

from gametree.errors import InputError, quoted

MAX_THREADS = 1024
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usual_threads() -> int:
    """Every core that affinity and quotas allow, unless CUTTHROAT_THREADS says otherwise."""
    setting = os.environ.get("CUTTHROAT_THREADS", "").strip()
    if not setting:
        from loky import cpu_count  # slow to load

        return cpu_count()
    if not (setting.isascii() and setting.isdigit() and 1 <= int(setting) <= MAX_THREADS):
        raise InputError(
            f"CUTTHROAT_THREADS must be from 1 to {MAX_THREADS}, not {quoted(setting)}."
        )
    return int(setting)


def available_memory() -> int:
    """Bytes, within any limit that a container or `ulimit -v` sets."""
    import psutil

    limits = [psutil.virtual_memory().available]
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):  # no such file, or "max"
            limits.append(int(Path(path).read_text()))
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        ceiling = process.rlimit(psutil.RLIMIT_AS)[0]
        if ceiling != psutil.RLIM_INFINITY:
            limits.append(max(0, ceiling - process.memory_info().vms))
    return int(min(limits))
