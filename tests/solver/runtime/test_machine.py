"""Limits on cores and memory, read from trees of files laid out as Linux lays them out."""

from types import SimpleNamespace

import pytest

from solver.runtime import cgroups, machine

GB = 10**9
JOB = "system.slice/slurmstepd.scope/job_7"
TASK = f"{JOB}/step_0/user/task_0"


@pytest.fixture
def linux(tmp_path, monkeypatch):
    """A machine with 64 cores and 500 GB free. A mount is (root, folder, kind, options)."""
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=500 * GB))
    monkeypatch.delattr("psutil.RLIMIT_AS", raising=False)
    monkeypatch.delenv("CUTTHROAT_THREADS", raising=False)

    def lay_out(groups, mounts, files, process="self"):
        lines = ["22 1 8:1 / / rw,relatime shared:1 - ext4  rw"] + [
            f"30 22 0:26 {root} {tmp_path / folder} rw,nosuid shared:4 - {kind} {kind} {options}"
            for root, folder, kind, options in mounts
        ]
        own = {f"{process}/cgroup": "\n".join(groups), f"{process}/mountinfo": "\n".join(lines)}
        for name, text in (files | own).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(cgroups, "_PROCESS", tmp_path / process)
        machine.usable_cores.cache_clear()

    yield lay_out
    machine.usable_cores.cache_clear()


def limits():
    return machine.usual_threads(), machine.available_memory() / GB


def test_the_limits_of_a_job_bind_the_tasks_inside_it(linux):
    files = {
        f"v2/{TASK}/cpu.max": "max 100000",
        f"v2/{TASK}/memory.max": "max",
        f"v2/{JOB}/step_0/cpu.max": "800000 100000",
        f"v2/{JOB}/step_0/memory.max": 40 * GB,
        f"v2/{JOB}/cpu.max": "250000 100000",
        f"v2/{JOB}/memory.max": 16 * GB,
        f"v2/{JOB}/memory.current": 9 * GB,
        f"v2/{JOB}/memory.stat": f"file {6 * GB}\nactive_file {2 * GB}\ninactive_file {3 * GB}",
        "v2/system.slice/other.service/cpu.max": "100000 100000",
        "v2/system.slice/other.service/memory.max": GB,
    }
    linux([f"0::/{TASK}"], [("/", "v2", "cgroup2", "rw")], files)
    assert limits() == (3, 12)


def test_version_one_beside_version_two(linux):
    files = {
        "cpu/slurm/cpu.cfs_quota_us": 200000,
        "cpu/slurm/cpu.cfs_period_us": 50000,
        "cpu/slurm/job/cpu.cfs_quota_us": -1,
        "cpu/slurm/job/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 9223372036854771712,
        "memory/job/memory.limit_in_bytes": 8 * GB,
        "memory/job/memory.usage_in_bytes": 3 * GB,
        "memory/job/memory.stat": f"inactive_file 0\ntotal_inactive_file {GB}",
    }
    mounts = [
        ("/", "cpuset", "cgroup", "rw,cpuset"),
        ("/", "cpu", "cgroup", "rw,cpu,cpuacct"),
        ("/", "memory", "cgroup", "rw,memory"),
        ("/", "unified", "cgroup2", "rw"),
    ]
    linux(["4:memory:/job/step", "3:cpuset:/", "2:cpu,cpuacct:/slurm/job", "0::/"], mounts, files)
    assert limits() == (4, 6)


@pytest.mark.parametrize(
    ("group", "root", "expected"),
    [
        ("/", "/", (2, 4)),
        ("/docker/abc", "/docker/abc", (2, 4)),
        ("/docker/abc/inner", "/docker/abc", (1, 3)),
        ("/elsewhere", "/docker/abc", (2, 4)),
        ("/../inner", "/", (2, 4)),
    ],
)
def test_a_container_sees_only_its_branch(linux, group, root, expected):
    files = {
        "v2/cpu.max": "200000 100000",
        "v2/memory.max": 4 * GB,
        "v2/inner/cpu.max": "50000 100000",
        "v2/inner/memory.max": "max",
        "v2/inner/memory.high": 3 * GB,
        "inner/memory.max": GB,
    }
    linux([f"0::{group}"], [(root, "v2", "cgroup2", "rw")], files)
    assert limits() == expected


def test_other_systems_have_no_groups(linux, tmp_path, monkeypatch):
    monkeypatch.setattr(cgroups, "_PROCESS", tmp_path / "absent")
    assert limits() == (64, 500)


def test_two_jobs_on_one_machine_share_memory_only_if_the_machine_is_the_limit(linux):
    def pool(job, limit):
        files = {f"v2/{job}/memory.max": limit}
        linux([f"0::/{job}/task"], [("/", "v2", "cgroup2", "rw")], files, process=job)
        return machine.memory_pool()

    assert pool("a", 48 * GB) != pool("b", 48 * GB)
    assert pool("a", 900 * GB) == pool("b", "max")


def test_this_machine_can_be_read():
    assert machine.usable_cores() >= 1 and machine.available_memory() > 0
