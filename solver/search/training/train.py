"""The loop of self-play. One thread, so that a seed fixes the result on a given machine."""

from collections.abc import Callable
from math import cos, pi

import numpy as np

from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.search.kernel.data import LAYERS
from solver.search.kernel.practice import Lessons, practise
from solver.search.tables import knowledge_of, new_context, set_weights
from solver.search.training.curriculum import practice_tables
from solver.search.training.networks import Network

STEPS = 30_000

_ROWS = {"bid": 1024, "play": 2048}  # the most in one step
_RATE = 0.004
# At the first step and the last.
_ENTROPY, _STRAYING = (0.03, 0.004), (0.3, 0.04)


def _lessons(name: str) -> Lessons:
    inputs, *_, outputs = LAYERS[name]
    rows = (np.zeros((_ROWS[name], width), np.float32) for width in (inputs, outputs))
    return Lessons(next(rows), next(rows), np.zeros(1, np.int64))


def train(
    steps: int, seed: int, tables: int, watch: Callable[[int, dict[str, Array]], None]
) -> dict[str, Array]:
    """Returns the weights. `watch` is shown them after every step."""
    random = np.random.default_rng(seed)
    networks = {name: Network(name, random) for name in LAYERS}
    weights = networks["bid"].weights | networks["play"].weights  # updated in place
    lessons = {name: _lessons(name) for name in LAYERS}
    curriculum, clauses = practice_tables(tables, seed)
    context = new_context(curriculum[0], knowledge_of(weights), clauses)
    context.desk.random = random_state(seed)
    for step in range(steps):
        done = step / steps
        entropy, straying = (
            first * (last / first) ** done for first, last in (_ENTROPY, _STRAYING)
        )
        practise(context, curriculum, lessons["bid"], lessons["play"], entropy, straying)
        rate = _RATE * min((step + 1) / 100, 0.01 + (1 + cos(pi * done)) / 2)
        for name, (inputs, gradients, filled) in lessons.items():
            networks[name].learn(inputs[: filled[0]], gradients[: filled[0]], rate)
            gradients[:] = filled[0] = 0
        set_weights(context.knowledge, weights)
        watch(step + 1, weights)
    return weights
