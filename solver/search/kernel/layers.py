"""One layer of a network, in 16-bit whole numbers.

They take half the cache of floats, and x86 multiplies them twice as fast. Their sums are exact, so
every processor gets the same ones.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from solver.runtime.arrays import Array
from solver.search.kernel.instructions import compile_as, data_of

_INPUT_STEPS, _WEIGHT_STEPS = 1024, 4096  # in 1, so inputs reach 32 and weights reach 8
_MOST = np.iinfo(np.int16).max
MOST_WEIGHT = _MOST / _WEIGHT_STEPS
_STEP = 1 / (_INPUT_STEPS * _WEIGHT_STEPS)  # of a sum

_SHORT, _INT, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
# By the processor's feature: the instruction that multiplies pairs and adds them, and its sums.
_PAIRED = {
    "+avx512bw": ("llvm.x86.avx512.pmaddw.d.512", 16),
    "+avx2": ("llvm.x86.avx2.pmadd.wd", 8),
    "+sse2": ("llvm.x86.sse2.pmadd.wd", 4),
}
_PLAIN_LANES = 4
_IN_FLIGHT = 8  # registers being summed at once, enough to hide the latency of each addition


def packed(weights: Array) -> Array:
    """[input, output] to [pair of inputs, output, input of the pair]."""
    steps = np.clip(np.rint(weights * _WEIGHT_STEPS), -_MOST, _MOST).astype(np.int16)
    return steps.reshape(len(weights) // 2, 2, -1).swapaxes(1, 2)


def layer(sums: Array, start: Array, weights: Array, inputs: Array, floor: float) -> None:
    """The `weights` are `packed`. A `floor` of 0 rectifies the layer."""
    steps = np.rint(np.clip(inputs * _INPUT_STEPS, -_MOST, _MOST)).astype(np.int32)
    totals = np.einsum("pi,poi->o", steps.reshape(-1, 2), weights).astype(np.float32)
    sums[:] = np.maximum(start + totals * _STEP, floor)


def _at(builder: Any, data: Any, index: Any, kind: Any) -> Any:
    """The address of an element, if `data` is taken as an array of that kind."""
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [index])


def _spread(builder: Any, number: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(number.type, count)(None), number, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, count)(None))


def _limited(builder: Any, values: Any, comparison: str, limit: Any) -> Any:
    limits = _spread(builder, limit, values.type.count)
    return builder.select(builder.fcmp_ordered(comparison, values, limits), values, limits)


def _in_steps(builder: Any, data: Any, count: int) -> Any:
    """The address of the inputs, as whole numbers."""
    floats, shorts = ir.VectorType(_FLOAT, count), ir.VectorType(_SHORT, count)
    values = builder.load(builder.bitcast(data, floats.as_pointer()), align=4)
    values = builder.fmul(values, _spread(builder, _FLOAT(_INPUT_STEPS), count))
    values = _limited(builder, _limited(builder, values, "<", _FLOAT(_MOST)), ">", _FLOAT(-_MOST))
    # Adding this rounds a float, and leaves the whole number in its lowest bits.
    values = builder.fadd(values, _spread(builder, _FLOAT(1.5 * 2**23), count))
    steps = builder.trunc(builder.bitcast(values, ir.VectorType(_INT, count)), shorts)
    builder.store(steps, place := cgutils.alloca_once(builder, shorts))
    return place


def _paired_sums(builder: Any, name: str | None, one: Any, other: Any) -> Any:
    count = one.type.count
    if name:
        kind = ir.FunctionType(ir.VectorType(_INT, count // 2), [one.type] * 2)
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, name), [one, other]
        )
    wide, half = ir.VectorType(_INT, count), ir.VectorType(_INT, count // 2)
    both = builder.mul(builder.sext(one, wide), builder.sext(other, wide))
    picks = (half(list(range(first, count, 2))) for first in range(2))
    return builder.add(*(builder.shuffle_vector(both, both, pick) for pick in picks))


def _totals(
    builder: Any, name: str | None, lanes: int, steps: Any, rows: Any, shape: Any, columns: range
) -> list[Any]:
    """The sums for some `columns`, each of which is a register wide."""
    (pairs, width, _), sums = shape, ir.VectorType(_INT, lanes)
    shorts = ir.VectorType(_SHORT, 2 * lanes)
    strands = max(n for n in range(1, _IN_FLIGHT // len(columns) + 1) if pairs % n == 0)
    running = [
        [cgutils.alloca_once_value(builder, sums(None)) for _ in columns] for _ in range(strands)
    ]
    with cgutils.for_range(builder, _INT(pairs // strands), intp=_INT) as loop:
        for strand, places in enumerate(running):
            pair = builder.add(builder.mul(loop.index, _INT(strands)), _INT(strand))
            two = _spread(builder, builder.load(_at(builder, steps, pair, _INT)), lanes)
            row = builder.mul(pair, _INT(width // lanes))
            for column, place in zip(columns, places, strict=True):
                weights = _at(builder, rows, builder.add(row, _INT(column)), shorts)
                factors = builder.bitcast(two, shorts), builder.load(weights, align=2)
                term = _paired_sums(builder, name, *factors)
                builder.store(builder.add(builder.load(place), term), place)
    totals = [builder.load(place) for place in running[0]]
    for places in running[1:]:
        totals = [builder.add(a, builder.load(b)) for a, b in zip(totals, places, strict=True)]
    return totals


def _layer(_: Any, sums: Any, start: Any, weights: Any, inputs: Any, floor: Any) -> Any:
    pairs, width, _ = weights.shape
    assert sums.shape == start.shape == (width,) and inputs.shape == (2 * pairs,)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        out, biases, rows, values = (
            data_of(context, builder, kind, array)
            for kind, array in zip(signature.args[:4], args, strict=False)
        )
        features = context.codegen().magic_tuple()[-1].split(",")
        found = (choice for feature, choice in _PAIRED.items() if feature in features)
        name, lanes = next(found, (None, _PLAIN_LANES))
        assert width % lanes == 0
        floats, steps = ir.VectorType(_FLOAT, lanes), _in_steps(builder, values, 2 * pairs)
        for first in range(0, width // lanes, _IN_FLIGHT):
            columns = range(first, min(first + _IN_FLIGHT, width // lanes))
            totals = _totals(builder, name, lanes, steps, rows, weights.shape, columns)
            for column, total in zip(map(_INT, columns), totals, strict=True):
                step = _spread(builder, _FLOAT(_STEP), lanes)
                bias = builder.load(_at(builder, biases, column, floats), align=4)
                value = builder.fadd(builder.fmul(builder.sitofp(total, floats), step), bias)
                raised = _limited(builder, value, ">", args[4])
                builder.store(raised, _at(builder, out, column, floats), align=4)

    return types.void(sums, start, weights, inputs, types.float32), emit


_LAYER = intrinsic(_layer)
compile_as(layer, lambda sums, start, rows, inputs, floor: _LAYER(sums, start, rows, inputs, floor))
