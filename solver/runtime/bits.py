"""Bit counting and random numbers for compiled code, each with a plain twin for debugging."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from solver.runtime.arrays import Array
from solver.runtime.compiling import Function, inlined

_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)  # the flag that LLVM's bit scans take
_MASK = 2**64 - 1
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Function], Function]:
    """Compiles a function of one 64-bit integer as the instructions that `emit` builds."""

    def typer(_: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    typed = intrinsic(typer)

    def register(function: Function) -> Function:
        overload(function)(lambda bits: lambda bits: typed(bits))
        return function

    return register


@_instruction(lambda builder, bits: builder.ctpop(bits))
def count_bits(bits: int) -> int:
    return int(bits).bit_count()


@_instruction(lambda builder, bits: builder.cttz(bits, _ZERO_IS_DEFINED))
def lowest_bit(bits: int) -> int:
    """Its place. `bits` must not be 0."""
    return (int(bits) & -int(bits)).bit_length() - 1


@_instruction(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _ZERO_IS_DEFINED))
)
def highest_bit(bits: int) -> int:
    """Its place, or -1 if `bits` is 0."""
    return int(bits).bit_length() - 1


def random_state(*seeds: int, count: int = 1) -> Array:
    """`count` streams of their own, an element each, for every tuple of whole numbers from 0."""
    return np.random.SeedSequence(seeds).generate_state(count, np.uint64)


def _next_32_bits(state: Array) -> int:
    """SplitMix64, by Steele, Lea and Flood."""
    state[0] = bits = (int(state[0]) + _STEP) & _MASK
    bits = (bits ^ bits >> 30) * _FIRST & _MASK
    bits = (bits ^ bits >> 27) * _SECOND & _MASK
    return bits >> 32


def _compiled_next_32_bits(state: Any) -> Any:
    def compiled(state: Any) -> Any:
        state[0] = bits = state[0] + np.uint64(_STEP)
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(_FIRST)
        bits = (bits ^ bits >> np.uint64(27)) * np.uint64(_SECOND)
        return np.int64(bits >> np.uint64(32))

    return compiled


overload(_next_32_bits)(_compiled_next_32_bits)


@inlined
def random_below(state: Array, count: int) -> int:
    """Uneven by at most `count` parts in four billion."""
    return _next_32_bits(state) * count >> 32


@inlined
def random_share(state: Array) -> float:
    """Between 0 and 1, and never either."""
    return (_next_32_bits(state) + 0.5) / 2.0**32
