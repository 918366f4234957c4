"""Times the open-hand solver or DDS on seeded whole deals, in CPU seconds on one thread.

bridge.py REPORT tricks|analysis|dds STRAINS DEALS
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from cutthroat import bridge
from gametree.bridge.deals import SEATS, random_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import parse_strain

Solver = Callable[[Position], int]  # North-South's tricks


def tricks() -> Solver:
    from solver.bridge.open_hands import OpenHands

    return OpenHands().value


def analysis() -> Solver:
    return lambda p: bridge.solve(str(p.deal), p.strain.name, SEATS[p.leader]).ns_tricks


def dds() -> Solver:
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    def solve(position: Position) -> int:
        deal = Deal(str(position.deal), Player(position.leader), Denom.find(position.strain.name))
        best = max(count for _, count in solve_board(deal, SolveMode.OptimalOne))
        return position.tricks_of(position.leader, best)

    return solve


if __name__ == "__main__":
    report, mode, names, count = sys.argv[1:]
    solve = {"tricks": tricks, "analysis": analysis, "dds": dds}[mode]()
    random, strains = Random(1), [parse_strain(name) for name in names.split(",")]
    solve(Position.opening(random_deal(Random(0), 4), strains[0], 0))  # loads compiled code
    seconds, found = [], []
    for number in range(int(count)):
        strain, leader = strains[number % len(strains)], number % len(SEATS)
        position = Position.opening(random_deal(random), strain, leader)
        started = time.process_time()
        found.append(solve(position))
        seconds.append(time.process_time() - started)
    Path(report).write_text(json.dumps({"seconds": seconds, "tricks": found}))
