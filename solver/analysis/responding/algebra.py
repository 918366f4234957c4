"""Linear algebra that stays on the calling thread. Compiled. The products are in float32.

numpy would start threads of its own, which fight with the session's and double the time.
"""

import numpy as np

from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point, inlined


@inlined
def _add_scaled(out: Array, scale: float, row: Array, count: int) -> None:
    if scale:  # many inputs are 0
        for place in range(count):
            out[place] += scale * row[place]


@entry_point()
def _times(rows: Array, matrix: Array, out: Array) -> None:
    for row in range(len(rows)):
        for inner in range(len(matrix)):
            _add_scaled(out[row], rows[row, inner], matrix[inner], matrix.shape[1])


@entry_point()
def _lower_gram(rows: Array, out: Array) -> None:
    for row in range(len(rows)):
        for column in range(len(out)):
            _add_scaled(out[column], rows[row, column], rows[row], column + 1)


@entry_point()
def _eliminate(system: Array) -> None:
    """Gauss's method from the last row up, on rows that hold their right-hand side first."""
    for pivot in range(len(system) - 1, -1, -1):
        for row in range(pivot):
            scale = -system[row, pivot + 1] / system[pivot, pivot + 1]
            _add_scaled(system[row], scale, system[pivot], pivot + 1)
    for pivot in range(len(system)):
        system[pivot, 0] /= system[pivot, pivot + 1]
        for row in range(pivot + 1, len(system)):
            system[row, 0] -= system[row, pivot + 1] * system[pivot, 0]


def solved(matrix: Array, vector: Array) -> Array:
    """For a positive definite matrix, which needs no exchange of rows."""
    system = np.ascontiguousarray(np.column_stack([vector, matrix]), float)
    _eliminate(system)
    return system[:, 0]


def times(rows: Array, matrix: Array) -> Array:
    """`rows @ matrix`"""
    out = np.zeros((len(rows), matrix.shape[1]), np.float32)
    _times(np.ascontiguousarray(rows, np.float32), np.ascontiguousarray(matrix, np.float32), out)
    return out


def gram(rows: Array) -> Array:
    """`rows.T @ rows`"""
    out = np.zeros((rows.shape[1],) * 2, np.float32)
    _lower_gram(np.ascontiguousarray(rows, np.float32), out)
    return out + np.tril(out, -1).T
