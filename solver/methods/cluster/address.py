"""Checks where a solve is asked to run, before any work and without loading dask."""

import re
from importlib.util import find_spec

from gametree.errors import InputError, quoted

LOCAL = "local"
_SCHEDULER = re.compile(r"(tcp|tls)://([a-z0-9._-]+|\[[0-9a-f:]+\]):(?P<port>[0-9]{1,5})/?")
_LAST_PORT = 65535


class ClusterError(InputError):
    """The cluster cannot do the job."""


def parse_cluster(cluster: object) -> str:
    """LOCAL, or a scheduler's address."""
    address = cluster.strip().lower() if isinstance(cluster, str) else ""
    scheduler = _SCHEDULER.fullmatch(address)
    if address != LOCAL and not (scheduler and 0 < int(scheduler["port"]) <= _LAST_PORT):
        raise InputError(
            f"{quoted(cluster)} is not a cluster. Give {LOCAL} to start workers here, or a dask "
            "scheduler's address, as in tcp://HOST:8786."
        )
    if find_spec("distributed") is None:
        raise ClusterError(
            "A cluster needs dask.distributed. Install it with: "
            "pip install 'cutthroat-solver[cluster]'"
        )
    return address.rstrip("/")
