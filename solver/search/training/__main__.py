"""Trains the instant policy afresh, and replaces its weights."""

import argparse
import sys
from pathlib import Path

import numpy as np

from gametree.files.saving import replacing
from solver.runtime.arrays import Array
from solver.search.tables import WEIGHTS
from solver.search.training.train import STEPS, train

_TABLES = 4000


def main() -> None:
    parser = argparse.ArgumentParser("make model", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS, metavar="FILE")
    options = parser.parse_args()

    def watch(step: int, _: dict[str, Array]) -> None:
        if step % 1000 == 0:
            print(f"Step {step:,} of {options.steps:,}", file=sys.stderr, flush=True)

    with replacing(options.out) as file:
        weights = train(options.steps, options.seed, _TABLES, watch)
        np.savez(file, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
