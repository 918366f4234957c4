"""What numba cannot say for itself. Each has a plain twin, which runs when compiling is off.

The arrays are fields of records, so their shapes are known while compiling.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from solver.runtime.arrays import Array

CALLBACK = ctypes.CFUNCTYPE(None, ctypes.c_int64)

_INDEX = ir.IntType(32)


def put(array: Array, start: int, values: tuple[Any, ...]) -> int:
    """Writes up to 30 numbers of any types, and returns where they end."""
    array[start : start + len(values)] = values
    return start + len(values)


def call_python(address: int, argument: int) -> None:
    CALLBACK(int(address))(argument)


def data_of(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _put(_: Any, array: Any, start: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = builder.gep(data_of(context, builder, array, args[0]), [args[1]])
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


def compile_as(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    def choose(*_: Any) -> Callable[..., Any]:
        return compiled

    options = {"_nrt": False, "forceinline": True}
    overload(plain, jit_options=options, strict=False)(choose)


_PUT, _CALL = intrinsic(_put), intrinsic(_call_python)
compile_as(put, lambda array, start, values: _PUT(array, start, values))
compile_as(call_python, lambda address, argument: _CALL(address, argument))
