"""The networks' layers in whole numbers, by each of the processor's ways to multiply them."""

from math import inf

import numba
import numpy as np
import pytest

from solver.search.kernel import layers
from solver.search.kernel.data import records

INPUTS, WIDTH = 14, 48
PARTS = np.dtype(
    [
        *((name, np.float32, WIDTH) for name in ("sums", "start")),
        ("weights", np.int16, (INPUTS // 2, WIDTH, 2)),
        ("inputs", np.float32, INPUTS),
    ]
)


def random_layer():
    random, it = np.random.default_rng(0), records(PARTS)[0]
    weights = random.normal(0, 1, (INPUTS, WIDTH))
    it.start, it.inputs = random.normal(0, 1, WIDTH), random.normal(0, 2, INPUTS)
    it.weights = layers.packed(weights)
    return it, weights


def test_rounding_changes_little():
    it, weights = random_layer()
    layers.layer(it.sums, it.start, it.weights, it.inputs, -inf)
    assert it.sums == pytest.approx(it.start + it.inputs @ weights, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("feature", [*layers._PAIRED, None])
def test_every_instruction_gives_exactly_the_plain_sums(feature, monkeypatch):
    """Without the feature, a processor takes the portable way."""
    monkeypatch.setattr(
        layers, "_PAIRED", {k: v for k, v in layers._PAIRED.items() if k == feature}
    )
    fresh = numba.extending.intrinsic(layers._layer)
    compiled = numba.njit(lambda it: fresh(it.sums, it.start, it.weights, it.inputs, 0.0))
    (it, _), expected = random_layer(), np.zeros(WIDTH, np.float32)
    it.inputs[:2] = 40, -40  # out of range
    compiled(it)
    layers.layer(expected, it.start, it.weights, it.inputs, 0.0)
    assert (it.sums == expected).all() and 0 < np.count_nonzero(expected) < WIDTH
