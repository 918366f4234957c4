"""The limits of Linux's control groups, of versions 1 and 2. Other systems have none.

SLURM and systemd put a process deep in a tree of groups, and the limit of any group above it binds.
Libraries look only at the root, which suits a container, or only at the process's own group.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_PROCESS = Path("/proc/self")
# The files of limits, the file of usage, and the prefix of the statistics that count subgroups.
_MEMORY_FILES = [
    (["memory.max", "memory.high"], "memory.current", ""),  # above `high`, work all but stops
    (["memory.limit_in_bytes"], "memory.usage_in_bytes", "total_"),
]
_FILE_AGES = "active", "inactive"


def _text(file: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(file.read_bytes())
    return ""


def _numbers(folder: Path, *names: str) -> list[int]:
    """A missing file gives none. Nor do `max` and -1, which both mean that there is no limit."""
    return [int(word) for name in names for word in _text(folder / name).split() if word.isdigit()]


@cache
def _groups(process: Path, controller: str) -> list[Path]:
    """The folders of the process's group and of all those above it that can be seen."""
    own: dict[str, PurePosixPath] = {}  # by controller, or under "" for version 2
    for line in _text(process / "cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        own |= dict.fromkeys(controllers.split(","), PurePosixPath(group))
    folders = []
    for line in _text(process / "mountinfo").splitlines():
        fields = line.split(" ")
        (root, place), (kind, _, options) = fields[3:5], fields[-3:]
        if kind == "cgroup2" or (kind == "cgroup" and controller in options.split(",")):
            path = own.get(controller if kind == "cgroup" else "")
            # A container may see only a branch of the tree, and a process may be outside it.
            inside = path.relative_to(root) if path and path.is_relative_to(root) else None
            steps = [inside, *inside.parents] if inside and ".." not in inside.parts else ["."]
            folders += [Path(place, step) for step in steps]
    return folders


def core_quotas() -> Iterator[int]:
    """In whole cores, rounded up."""
    for folder in _groups(_PROCESS, "cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def memory_left() -> dict[Path, int]:
    """Bytes, for each group with a limit. Cached files count as free, as the kernel drops them."""
    left = {}
    for folder in _groups(_PROCESS, "memory"):
        for limit_files, usage_file, prefix in _MEMORY_FILES:
            if limits := _numbers(folder, *limit_files):
                counts = dict(map(str.split, _text(folder / "memory.stat").splitlines()))
                cached = sum(int(counts.get(f"{prefix}{age}_file", 0)) for age in _FILE_AGES)
                used = max(sum(_numbers(folder, usage_file)) - cached, 0)
                left[folder] = max(min(limits) - used, 0)
    return left
