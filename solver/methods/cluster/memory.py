"""Refuses a job that the workers or the client could not hold, before anything is allocated."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gametree.errors import TooLargeError
from solver.methods.two_card.size import Size
from solver.runtime.units import byte_size

_DASK_BYTES = 100e6


class Room(NamedTuple):
    """Where one worker runs."""

    threads: int
    host: str  # its machine, or the part of it that a scheduler allots
    host_memory: float  # bytes free there
    memory: float  # bytes left under its own limit


def client_need(size: Size) -> float:
    return size.process + _DASK_BYTES + size.finished


def worker_need(size: Size, threads: int, all_threads: int) -> float:
    """Its share of the learning state, and a piece for each thread to read, write or unpack."""
    tables = threads * (size.learning / all_threads + 2 * size.piece)
    return size.process + _DASK_BYTES + tables


def check_memory(size: Size, rooms: Mapping[str, Room], client: Room) -> float:
    """Returns the bytes that all the workers need."""
    threads = sum(room.threads for room in rooms.values())
    needs = {worker: worker_need(size, room.threads, threads) for worker, room in rooms.items()}
    total = sum(needs.values())
    by_host = defaultdict(float, {client.host: client_need(size)})
    for worker, room in rooms.items():
        by_host[room.host] += needs[worker]
    places = [
        (f"the machine {room.host}", by_host[room.host], room.host_memory)
        for room in rooms.values()
    ]
    places += [(f"the worker {name}", needs[name], room.memory) for name, room in rooms.items()]
    places.append(("this machine", client_need(size), client.host_memory))
    for place, need, free in places:
        if need > free:
            raise TooLargeError(
                f"This solve needs about {byte_size(total)} of memory on its workers and "
                f"{byte_size(client_need(size))} here. That puts {byte_size(need)} on {place}, "
                f"which has {byte_size(free)} free. Add memory or machines, or try a smaller deck "
                "such as --ranks 7."
            )
    return total
