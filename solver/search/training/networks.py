"""The kernel's two networks again, in JAX, with the loss of each on its lessons."""

from collections.abc import Mapping
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
import optax

from solver.runtime.arrays import Array
from solver.search.kernel import policy
from solver.search.kernel.data import BID_INPUTS, CARD_INPUTS, COUNTS, LAYERS, TURN_INPUTS
from solver.search.kernel.practice import FAVOUR, RESULT

Weights = Mapping[str, Array]

_FAVOUR_WEIGHT = 0.7  # what a card does for the others matters less


def fresh_weights(seed: int) -> dict[str, Array]:
    """Both networks start by giving 0 for everything."""
    random, weights = np.random.default_rng(seed), {}
    for name, widths in LAYERS.items():
        for depth, (inputs, outputs) in enumerate(pairwise(widths)):
            size = np.sqrt(2 / inputs) if depth < 2 else 0.0  # He et al., 2015
            weights[f"{name}_weights_{depth}"] = random.normal(0, size, (inputs, outputs))
            weights[f"{name}_biases_{depth}"] = np.zeros(outputs)
    return {key: array.astype(np.float32) for key, array in weights.items()}


def _outputs(weights: Weights, name: str, first_sums: Array) -> Array:
    values = first_sums + weights[f"{name}_biases_0"]
    for depth in 1, 2:
        values = jax.nn.relu(values) @ weights[f"{name}_weights_{depth}"]
        values += weights[f"{name}_biases_{depth}"]
    return values


def card_gains(weights: Weights, rows: Array) -> Array:
    """[row, output]: how much more the other card is worth than the one played, to the seat and to
    each of the others."""
    turn_weights, card_weights = jnp.split(weights["play_weights_0"], [TURN_INPUTS])
    turn_sums = rows[:, :TURN_INPUTS] @ turn_weights
    played, other = (
        _outputs(weights, "play", turn_sums + rows[:, start : start + CARD_INPUTS] @ card_weights)
        for start in (TURN_INPUTS, TURN_INPUTS + CARD_INPUTS)
    )
    return policy.PLAY_SCALE * (other - played)


def trick_odds(weights: Weights, rows: Array) -> Array:
    """[row, tricks]: the log odds of `policy.forecast`."""
    sums = rows[:, :BID_INPUTS] @ weights["bid_weights_0"]
    outputs = _outputs(weights, "bid", sums)
    term = jnp.split(outputs, outputs.shape[1], axis=1)
    bid, cards, at_0, at_1, excess, claims_lead = jnp.split(rows[:, BID_INPUTS:-2], 6, axis=1)
    tricks = jnp.arange(COUNTS, dtype=rows.dtype)
    away = at_0 + (at_1 - at_0) * tricks
    pull, tilt = (
        jnp.clip(term[place], -policy.MOST_PULL, policy.MOST_PULL)
        for place in (policy.PULL, policy.LEAD)
    )
    hit = term[policy.HIT] + term[policy.HIT_SLOPE] * (at_0 + (at_1 - at_0) * bid)
    hit += term[policy.HIT_OVERBID] * (excess > 0) + term[policy.HIT_EVEN] * (excess == 0)
    hit += term[policy.HIT_LEAD] * claims_lead
    hit += sum(term[policy.HIT_EXACTLY + few] * (bid == few) for few in range(3))
    odds = term[policy.SLOPE] * away - (1 + term[policy.CURVE]) * away * away / 2
    odds += jnp.pad(outputs[:, policy.EXACTLY : policy.EXACTLY + 3], ((0, 0), (0, COUNTS - 3)))
    odds += hit * (tricks == bid) - pull * abs(tricks - bid) + tilt * claims_lead * tricks
    return jnp.where(tricks <= cards, odds, -1e9)


def loss(weights: Weights, bids: Array, cards: Array) -> Array:
    """The two networks share no weights, so one sum trains both."""
    taken = bids[:, -1].astype(int)
    surprise = optax.softmax_cross_entropy_with_integer_labels(trick_odds(weights, bids), taken)
    errors = optax.squared_error(card_gains(weights, cards), cards[:, [RESULT, FAVOUR]])
    return surprise.mean() + (errors[:, 0] + _FAVOUR_WEIGHT * errors[:, 1]).mean()
