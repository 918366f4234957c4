"""Trains the instant policy further, and replaces its weights."""

import argparse
import sys
from pathlib import Path

from solver.search.tables import WEIGHTS, read_weights, write_weights
from solver.search.training.curriculum import practice_tables
from solver.search.training.networks import Weights, fresh_weights
from solver.search.training.train import train

_TABLES = 3000


def main() -> None:
    parser = argparse.ArgumentParser("make model", description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--steps", type=int, default=25_000)
    parser.add_argument("--rate", type=float, default=0.003, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS, metavar="FILE")
    options = parser.parse_args()
    if options.steps < 1 or options.seed < 0 or not options.rate > 0:
        parser.error("--steps and --rate must be positive, and --seed must not be negative")
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")

    def watch(step: int, _: Weights) -> None:
        if step % 1000 == 0:
            print(f"Step {step:,} of {options.steps:,}", file=sys.stderr, flush=True)

    start = fresh_weights(options.seed) if options.afresh else read_weights(WEIGHTS)
    curriculum = practice_tables(_TABLES, options.seed)
    weights = train(start, curriculum, options.steps, options.rate, options.seed, watch)
    write_weights(options.out, weights)


if __name__ == "__main__":
    main()
