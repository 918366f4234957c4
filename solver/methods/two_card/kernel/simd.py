"""SIMD values for numba, so that kernels read as scalar code and are vectorised by construction.

A *pack* is a few rows of LANES numbers, held in vector registers. Arithmetic on packs broadcasts
as numpy's does on arrays of shape (rows, LANES). With NUMBA_DISABLE_JIT=1 packs are such arrays,
and every index is checked.

Numba's types do not hold an array's shape, so rows of twice as many lanes are marked by the dtype
DOUBLED. A pair of float32 arrays can be read and written as one such array, side by side.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partialmethod
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from solver.runtime.lanes import LANES

Pack: TypeAlias = Any
DOUBLED = np.complex64  # stands for two float32 lanes. No arithmetic is complex.

_FLAGS = ("contract", "nsz")  # fused multiply-add, but sums keep their order
_INT32 = ir.IntType(32)


class PackType(types.Type):
    def __init__(self, dtype: Any, rows: int) -> None:
        self.dtype, self.rows = dtype, rows
        super().__init__(name=f"Pack({dtype}, {rows})")


def _lane_type(dtype: Any) -> Any:
    return types.float32 if dtype == types.complex64 else dtype


def _vector_type(dtype: Any) -> Any:
    lanes = 2 * LANES if dtype == types.complex64 else LANES
    return ir.VectorType(ir.DoubleType() if dtype == types.float64 else ir.FloatType(), lanes)


def _shuffled(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INT32, len(lanes))(list(lanes)))


@register_model(PackType)
class _PackModel(models.PrimitiveModel):
    def __init__(self, manager: Any, pack: PackType) -> None:
        super().__init__(manager, pack, ir.ArrayType(_vector_type(pack.dtype), pack.rows))


def _rows(context: Any, builder: Any, value: Any, kind: Any, dtype: Any) -> list[Any]:
    """The vectors of a pack, or a number spread over one vector."""
    if isinstance(kind, PackType):
        return [builder.extract_value(value, row) for row in range(kind.rows)]
    blank = ir.Constant(_vector_type(dtype), ir.Undefined)
    number = context.cast(builder, value, kind, _lane_type(dtype))
    first = builder.insert_element(blank, number, _INT32(0))
    return [_shuffled(builder, first, blank, [0] * blank.type.count)]


def _pick(comparison: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FLAGS)


def _one_if_greater(builder: Any, a: Any, b: Any) -> Any:
    return builder.uitofp(builder.fcmp_ordered(">", a, b), a.type)


def _define(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """Teaches numba a two-argument `function` on packs, or on a pack and a number."""

    def result_type(a: Any, b: Any) -> PackType | None:
        packs = [kind for kind in (a, b) if isinstance(kind, PackType)]
        return max(packs, key=lambda pack: pack.rows, default=None)

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pack = signature.return_type
        left, right = (
            _rows(context, builder, value, kind, pack.dtype)
            for value, kind in zip(arguments, signature.args, strict=True)
        )
        rows = [emit(builder, left[i % len(left)], right[i % len(right)]) for i in range(pack.rows)]
        return cgutils.pack_array(builder, rows)

    type_callable(function)(lambda context: result_type)
    for kinds in ((PackType, PackType), (PackType, types.Number), (types.Number, PackType)):
        lower_builtin(function, *kinds)(lower)


def maximum(a: Pack, b: Pack) -> Pack:
    return np.maximum(a, b)


def minimum(a: Pack, b: Pack) -> Pack:
    return np.minimum(a, b)


def exceeds(a: Pack, b: Pack) -> Pack:
    """1 in the lanes where a > b, and 0 in the rest."""
    return np.greater(a, b).astype(np.result_type(a, b))


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _arithmetic(_instruction))
    _define(getattr(operator, f"i{_name}"), _arithmetic(_instruction))
_define(maximum, _pick(">"))
_define(minimum, _pick("<"))
_define(exceeds, _one_if_greater)


def _pointer(
    context: Any, builder: Any, kind: Any, array: Any, index_kinds: Any, index: Any
) -> Any:
    """The address of `array[index]` as vectors. The array is contiguous, with lanes last."""
    view = context.make_array(kind)(context, builder, array)
    shape = cgutils.unpack_tuple(builder, view.shape)
    places = cgutils.unpack_tuple(builder, index)
    offset = context.get_constant(types.intp, 0)
    for axis in range(kind.ndim - 1):
        offset = builder.mul(offset, shape[axis])
        if axis < len(places):
            place = context.cast(builder, places[axis], index_kinds[axis], types.intp)
            offset = builder.add(offset, place)
    return builder.gep(builder.bitcast(view.data, _vector_type(kind.dtype).as_pointer()), [offset])


def _converted(builder: Any, vector: Any, source: Any, target: Any) -> Any:
    if source == target:
        return vector
    convert = builder.fpext if target == types.float64 else builder.fptrunc
    return convert(vector, _vector_type(target))


def _halves(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The addresses of one row in each of a pair of arrays."""
    (pair, index_kinds), (arrays, index) = signature.args[-2:], arguments[-2:]
    return [
        _pointer(context, builder, pair.dtype, array, index_kinds, index)
        for array in cgutils.unpack_tuple(builder, arrays)
    ]


def _read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pack, (kind, index_kinds), (array, index) = (
        signature.return_type,
        signature.args[-2:],
        arguments[-2:],
    )
    if isinstance(kind, types.UniTuple):
        first, second = (
            builder.load(half, align=4) for half in _halves(context, builder, signature, arguments)
        )
        return cgutils.pack_array(builder, [_shuffled(builder, first, second, range(2 * LANES))])
    start = _pointer(context, builder, kind, array, index_kinds, index)
    rows = [builder.load(builder.gep(start, [_INT32(row)]), align=4) for row in range(pack.rows)]
    return cgutils.pack_array(
        builder, [_converted(builder, r, kind.dtype, pack.dtype) for r in rows]
    )


def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    (pack, kind, index_kinds), (value, array, index) = signature.args, arguments
    if isinstance(kind, types.UniTuple):
        (vector,) = _rows(context, builder, value, pack, pack.dtype)
        for side, half in enumerate(_halves(context, builder, signature, arguments)):
            lanes = range(side * LANES, (side + 1) * LANES)
            builder.store(_shuffled(builder, vector, vector, lanes), half, align=4)
        return
    start = _pointer(context, builder, kind, array, index_kinds, index)
    for row, vector in enumerate(_rows(context, builder, value, pack, kind.dtype)):
        if isinstance(pack, PackType):
            vector = _converted(builder, vector, pack.dtype, kind.dtype)
        builder.store(vector, builder.gep(start, [_INT32(row)]), align=4)


def _accumulate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    pack = signature.args[0]
    before = _read(context, builder, pack(*signature.args), arguments)
    add = context.get_function(operator.add, pack(pack, pack))
    _write(context, builder, signature, (add(builder, (before, arguments[0])), *arguments[1:]))


def _compiled_as(typer: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Replaces a numpy function by the intrinsic `typer`, unless compiling is switched off."""
    return lambda function: function if config.DISABLE_JIT else intrinsic(typer)


def _star(kinds: Any) -> Any:
    return types.StarArgTuple.from_types(kinds)


@_compiled_as(lambda _, array, *index: (PackType(array.dtype, 1)(array, _star(index)), _read))
def load(array: Any, *index: int) -> Pack:
    """The one row at `array[index]`."""
    return array[index].reshape(1, LANES).copy()


@_compiled_as(lambda _, like, array, *index: (like(like, array, _star(index)), _read))
def load_like(like: Pack, array: Any, *index: int) -> Pack:
    """The first rows of `array[index]`: as many as `like` has, and in its precision."""
    return array[index].reshape(-1, LANES)[: len(like)].astype(like.dtype)


@_compiled_as(lambda _, value, array, *index: (types.void(value, array, _star(index)), _write))
def store(value: Pack, array: Any, *index: int) -> None:
    array[index].reshape(-1, LANES)[: len(np.atleast_2d(value))] = value


@_compiled_as(lambda _, value, array, *index: (types.void(value, array, _star(index)), _accumulate))
def add_to(value: Pack, array: Any, *index: int) -> None:
    array[index].reshape(-1, LANES)[: len(value)] += value


def _zero(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return ir.Constant(context.get_value_type(signature.return_type), None)


@_compiled_as(lambda _, array, rows: (PackType(array.dtype, len(rows))(array, rows), _zero))
def zeros(array: Any, rows: tuple[int, ...]) -> Pack:
    """Zeros in the array's precision. A tuple gives the rows, as its length is known to numba."""
    return np.zeros((len(rows), LANES), array.dtype)


def _any_lane(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (vector,) = _rows(context, builder, arguments[0], signature.args[0], None)
    flags = builder.fcmp_ordered(">", vector, ir.Constant(vector.type, None))
    bits = builder.bitcast(flags, ir.IntType(vector.type.count))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


@_compiled_as(lambda _, row: (types.boolean(row), _any_lane))
def any_positive(row: Pack) -> bool:
    return bool((row > 0).any())


class _Row:
    """One vector inside an `unrolled` function: arithmetic on it emits instructions."""

    def __init__(self, builder: Any, vector: Any) -> None:
        self.builder, self.vector = builder, vector

    def _emit(self, instruction: str, other: "_Row") -> "_Row":
        return _Row(self.builder, _arithmetic(instruction)(self.builder, self.vector, other.vector))

    __add__ = partialmethod(_emit, "fadd")
    __sub__ = partialmethod(_emit, "fsub")
    __mul__ = partialmethod(_emit, "fmul")


def unrolled(function: Callable[..., list[Any]]) -> Callable[..., Pack]:
    """Runs `function` while compiling, on the rows of its packs, leaving straight-line code.

    It takes lists of rows and returns one. A row of the result may be a plain float.
    """

    def on_arrays(*packs: Pack) -> Pack:
        rows = function(*map(list, packs))
        return np.array([np.broadcast_to(row, LANES) for row in rows], packs[0].dtype)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        dtype = signature.return_type.dtype
        packs = zip(cgutils.unpack_tuple(builder, arguments[0]), signature.args[0], strict=True)
        inputs = [_rows(context, builder, value, kind, dtype) for value, kind in packs]
        result = function(*([_Row(builder, vector) for vector in rows] for rows in inputs))
        like = _vector_type(dtype)
        vectors = [r.vector if isinstance(r, _Row) else like([r] * like.count) for r in result]
        return cgutils.pack_array(builder, vectors)

    def typer(_: Any, *packs: PackType) -> Any:
        rows = len(function(*([0.0] * pack.rows for pack in packs)))
        return PackType(packs[0].dtype, rows)(_star(packs)), emit

    return _compiled_as(typer)(on_arrays)
