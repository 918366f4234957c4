"""Refits one column of solver/bridge/weights.py, and prints it.

    python -m benchmarks.bridge_weights STRAIN CARDS STEPS

Each step solves a fresh deal twice, with all the weights nudged in opposite directions, and moves
towards the side that took fewer nodes (Spall's simultaneous perturbation).
"""

import math
import sys
from random import Random

import numpy as np

from gametree.bridge.deals import random_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import Strain, parse_strain
from solver.bridge.kernel.ordering import Feature
from solver.bridge.open_hands import OpenHands
from solver.bridge.weights import ordering_weights
from solver.runtime.arrays import Array

_NUDGE, _LENGTH_NUDGE, _FIRST_RATE = 8, 2, 0.08
_TABLE_BYTES = 2**25


def _log_nodes(position: Position, weights: Array) -> float:
    solver = OpenHands(table_bytes=_TABLE_BYTES, weights=lambda _: weights.round().tolist())
    solver.value(position)
    return math.log(solver.nodes + 1000)  # a trivial deal should count for little


def fit(strain: Strain, cards: int, steps: int) -> list[int]:
    random, weights = Random(0), np.array(ordering_weights(strain), float)
    sizes = np.array([_LENGTH_NUDGE if "LENGTH" in each.name else _NUDGE for each in Feature])
    for step in range(steps):
        position = Position.opening(random_deal(random, cards), strain, 0)
        nudge = sizes * [random.choice((-1, 1)) for _ in Feature]
        saving = _log_nodes(position, weights - nudge) - _log_nodes(position, weights + nudge)
        weights += _FIRST_RATE * (1 - step / steps) * np.clip(saving, -1, 1) * nudge
    return [round(weight) for weight in weights]


if __name__ == "__main__":
    print(fit(parse_strain(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
