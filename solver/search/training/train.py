"""The loop of self-play: the kernel plays with the latest weights, and JAX improves them."""

from collections import deque
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import optax

from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.search.kernel.layers import MOST_WEIGHT
from solver.search.kernel.practice import BID_ROW, CARD_ROW, Lessons, practise
from solver.search.tables import knowledge_of, new_context, set_weights
from solver.search.training.networks import Weights, loss

_BID_ROWS, _CARD_ROWS = 768, 2048  # in one step
_CURIOSITY = 0.04  # in `table.unit`: a card worth this much less is compared 1/e as often
_STRAYING = 0.15
_REMEMBERED = 200  # steps
_DECAY = 0.01
_PACES = {"play_weights_2": 0.5, "bid_weights_2": 0.5}  # shares of the learning rate


def _lessons(rows: int, width: int) -> Lessons:
    return Lessons(np.zeros((rows, width), np.float32), np.zeros(1, np.int64))


def train(
    start: Weights,
    curriculum: tuple[Array, Array],
    steps: int,
    rate: float,
    seed: int,
    watch: Callable[[int, Weights], None],
) -> Weights:
    """`rate` is the highest learning rate. `watch` is shown the weights after every step."""
    updates = 2 * steps
    schedule = optax.warmup_cosine_decay_schedule(0, rate, updates // 50, updates, rate / 100)
    optimiser = optax.contrib.muon(schedule, beta=0.9, consistent_rms=0.2, weight_decay=_DECAY)

    def update(weights: Weights, state: Any, bids: Array, cards: Array) -> tuple[Weights, Any]:
        changes, state = optimiser.update(jax.grad(loss)(weights, bids, cards), state, weights)
        changes = {name: change * _PACES.get(name, 1.0) for name, change in changes.items()}
        weights = optax.apply_updates(weights, changes)
        return {name: it.clip(-MOST_WEIGHT, MOST_WEIGHT) for name, it in weights.items()}, state

    learn = jax.jit(update)
    (tables, clauses), weights, state = curriculum, start, optimiser.init(start)
    context = new_context(tables[0], knowledge_of(weights), clauses)
    picking, context.desk.random = random_state(seed, count=2)[:, None]
    learned, recent = weights, deque[tuple[Array, Array]](maxlen=_REMEMBERED)
    for step in range(steps):
        bids, cards = _lessons(_BID_ROWS + 1, BID_ROW), _lessons(_CARD_ROWS, CARD_ROW)
        practise(context, tables, picking, bids, cards, _CURIOSITY, _STRAYING)
        recent.append((bids.rows[:-1], cards.rows))
        # Playing costs more than learning, so each lesson is used twice.
        for lessons in recent[0], recent[-1]:
            learned, state = learn(learned, state, *lessons)
        weights = {name: np.asarray(array) for name, array in learned.items()}
        set_weights(context.knowledge, weights)
        watch(step + 1, weights)
    return weights
