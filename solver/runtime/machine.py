"""The cores and memory that this process may use."""

import os
import platform
from functools import cache

from gametree.errors import InputError, quoted
from solver.runtime import cgroups

MAX_THREADS = 1024


@cache
def usable_cores() -> int:
    """Those that affinity and quotas allow. Finding out takes a tenth of a small solve."""
    from loky import cpu_count  # slow to load

    return min([cpu_count(), *cgroups.core_quotas()])


def usual_threads() -> int:
    """Every usable core, unless CUTTHROAT_THREADS says otherwise."""
    setting = os.environ.get("CUTTHROAT_THREADS", "").strip()
    if not setting:
        return usable_cores()
    if not (setting.isascii() and setting.isdigit() and 1 <= int(setting) <= MAX_THREADS):
        raise InputError(
            f"CUTTHROAT_THREADS must be from 1 to {MAX_THREADS}, not {quoted(setting)}."
        )
    return int(setting)


def _memory_pools() -> dict[str, int]:
    """The bytes free on the machine, and in each of its groups that holds this process."""
    import psutil

    machine = platform.node()
    groups = {f"{machine} (in {folder})": left for folder, left in cgroups.memory_left().items()}
    return {machine: psutil.virtual_memory().available} | groups


def memory_pool() -> str:
    """Names the memory that will run out first. Processes that give the same name share it."""
    pools = _memory_pools()
    return min(pools, key=pools.__getitem__)


def available_memory() -> int:
    """Bytes, within any limit that a container, a scheduler or `ulimit -v` sets."""
    import psutil

    limits = list(_memory_pools().values())
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        ceiling = process.rlimit(psutil.RLIMIT_AS)[0]
        if ceiling != psutil.RLIM_INFINITY:
            limits.append(max(0, ceiling - process.memory_info().vms))
    return int(min(limits))
