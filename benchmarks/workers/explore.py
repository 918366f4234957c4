"""Times what the screen Explore asks of a live server, at every turn of a few solved hands.

explore.py REPORT RULES
"""

import json
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx

import cutthroat as ct
from cutthroat.web import serving
from cutthroat.web.access import Access
from cutthroat.web.app import create_app
from solver.analysis.exploring.walk import sampled_turns

_HANDS = 5


def _positions(rules: dict[str, int], seed: int) -> Iterator[dict[str, Any]]:
    solution = ct.solve(ct.Rules(rules["players"], rules["cards"], ranks=rules["ranks"]))
    chance = Random(seed)
    table = {"rules": {key: str(value) for key, value in rules.items()}}
    for history, hand in (turn for _ in range(_HANDS) for turn in sampled_turns(solution, chance)):
        bids, played, held = (",".join(map(str, it)) for it in (history.bids, history.played, hand))
        yield {"table": table, "bids": bids, "played": played, "hands": {history.seat + 1: held}}


def _seconds(client: httpx.Client, position: dict[str, Any]) -> float:
    """For the grid, the values and the beliefs. The explanation follows them on the page."""
    start = time.perf_counter()
    for path, body in ("table", position["table"]), ("position", position), ("advice", position):
        response = client.post(f"/api/explore/{path}", json=body)
        while response.status_code == 202:
            response = client.get(f"/api/jobs/{response.json()['job']}")
        response.raise_for_status()
    return time.perf_counter() - start


def main(rules: dict[str, int]) -> dict[str, list[float]]:
    with TemporaryDirectory() as games, serving.listen(None, 0) as listener:
        server = serving.server_for(create_app(Path(games), Access()))
        threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
        address = f"http://{serving.LOOPBACK}:{listener.getsockname()[1]}"
        with httpx.Client(base_url=address, trust_env=False, timeout=None) as client:
            for position in _positions(rules, seed=0):  # these load the solution and the kernels
                _seconds(client, position)
            positions = list(_positions(rules, seed=1))
            return {visit: [_seconds(client, it) for it in positions] for visit in ("new", "again")}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(main(json.loads(sys.argv[2]))))
