"""What numba cannot say for itself. Each has a plain twin, which runs when compiling is off.

The arrays are fields of records, so their shapes are known while compiling.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from solver.runtime.arrays import Array

CALLBACK = ctypes.CFUNCTYPE(None, ctypes.c_int64)

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_IN_FLIGHT = 64  # floats being summed at once, enough to hide the latency of each addition


def layer(sums: Array, start: Array, weights: Array, inputs: Array, floor: float) -> None:
    """One layer of a network. A `floor` of 0 rectifies it."""
    sums[:] = np.maximum(start + inputs @ weights, floor)


def put(array: Array, start: int, values: tuple[Any, ...]) -> int:
    """Writes up to 30 numbers of any types, and returns where they end."""
    array[start : start + len(values)] = values
    return start + len(values)


def call_python(address: int, argument: int) -> None:
    CALLBACK(int(address))(argument)


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _layer(_: Any, sums: Any, start: Any, weights: Any, inputs: Any, floor: Any) -> Any:
    count, width = weights.shape
    assert sums.shape == start.shape == (width,) and inputs.shape == (count,)
    vector = ir.VectorType(_FLOAT, width)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        out, biases, rows, values = (
            _data(context, builder, kind, array)
            for kind, array in zip(signature.args[:4], args, strict=False)
        )

        def row(data: Any, index: int) -> Any:
            return builder.bitcast(builder.gep(data, [_INDEX(index * width)]), vector.as_pointer())

        def spread(number: Any) -> Any:
            first = builder.insert_element(vector(ir.Undefined), number, _INDEX(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, width)([0] * width))

        strands = min(max(_IN_FLIGHT // width, 1), 8)
        totals = [builder.load(row(biases, 0), align=4), *[vector([0.0] * width)] * (strands - 1)]
        for index in range(count):
            value = spread(builder.load(builder.gep(values, [_INDEX(index)])))
            term = builder.fmul(value, builder.load(row(rows, index), align=4), flags=["contract"])
            strand = index % strands
            totals[strand] = builder.fadd(totals[strand], term, flags=["contract"])
        total, least = totals[0], spread(args[4])
        for other in totals[1:]:
            total = builder.fadd(total, other)
        raised = builder.select(builder.fcmp_ordered(">", total, least), total, least)
        builder.store(raised, row(out, 0), align=4)

    return types.void(sums, start, weights, inputs, types.float32), emit


def _put(_: Any, array: Any, start: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = builder.gep(_data(context, builder, array, args[0]), [args[1]])
        for index, value in enumerate(cgutils.unpack_tuple(builder, args[2])):
            converted = context.cast(builder, value, values[index], array.dtype)
            builder.store(converted, builder.gep(data, [_INDEX(index)]))
        return builder.add(args[1], args[1].type(len(values)))

    return types.int64(array, types.int64, values), emit


def _call_python(_: Any, address: Any, argument: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [ir.IntType(64)])
        builder.call(builder.inttoptr(args[0], kind.as_pointer()), [args[1]])

    return types.void(types.int64, types.int64), emit


def _compile_as(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    def choose(*_: Any) -> Callable[..., Any]:
        return compiled

    options = {"_nrt": False, "forceinline": True}
    overload(plain, jit_options=options, strict=False)(choose)


_LAYER, _PUT, _CALL = intrinsic(_layer), intrinsic(_put), intrinsic(_call_python)
_compile_as(
    layer, lambda sums, start, rows, inputs, floor: _LAYER(sums, start, rows, inputs, floor)
)
_compile_as(put, lambda array, start, values: _PUT(array, start, values))
_compile_as(call_python, lambda address, argument: _CALL(address, argument))
