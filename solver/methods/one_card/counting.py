"""Counts deals with exact card removal.

A bid gives its seat a weight for every card, and a deal weighs the product of its seats' weights.
The sum over deals is the permanent of those rows: the coefficient of x_1 ... x_k in the product,
over cards, of (1 + w_1[card] x_1 + ... + w_k[card] x_k). Seats with equal rows share a variable,
and a seat whose bid says nothing needs none.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import factorial, lcm, perm, prod
from typing import NamedTuple, Self

from solver.runtime.arrays import Number

Weights = tuple[int, ...]  # one seat's, by kind of card


class Row(NamedTuple):
    """The chance of one bid for each hand class, over a common denominator."""

    weights: Weights
    denominator: int

    @classmethod
    def of(cls, chances: Iterable[Number]) -> Self:
        ratios = [chance.as_integer_ratio() for chance in chances]
        common = lcm(*(below for _, below in ratios))
        return cls(tuple(above * (common // below) for above, below in ratios), common)

    @property
    def chances(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(weight, self.denominator) for weight in self.weights)

    def trembling(self, epsilon: int | Fraction) -> Weights:
        """Weights in proportion to chance + epsilon."""
        above, below = epsilon.as_integer_ratio()
        return tuple(weight * below + self.denominator * above for weight in self.weights)


class Vanishing:
    """An epsilon that tends to zero.

    With weights of chance + epsilon, a count is a polynomial in epsilon. Evaluated at a whole
    number above every coefficient, it shows those coefficients as its digits in that base.
    """

    def __init__(self, rows: Iterable[Row], deals: int) -> None:
        self.epsilon = 1 << (deals * prod(2 * row.denominator for row in rows)).bit_length()

    def ratio(self, part: int, whole: int) -> Fraction:
        """The limit of part / whole, which their terms of lowest order decide."""
        while whole % self.epsilon == 0:
            part, whole = part // self.epsilon, whole // self.epsilon
        return Fraction(part % self.epsilon, whole % self.epsilon)


@lru_cache(maxsize=256)
def _lattice(sizes: tuple[int, ...]) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Each variable's stride, and every (term, term / variable, variable), lowest term first."""
    strides = [prod(size + 1 for size in sizes[:group]) for group in range(len(sizes))]
    return strides, [
        (term, term - stride, group)
        for term in range(prod(size + 1 for size in sizes))
        for group, stride in enumerate(strides)
        if term // stride % (sizes[group] + 1)
    ]


class Pile:
    """Cards from which each seat takes one. A card is given as its kind, an index into the rows."""

    def __init__(self, rows: Sequence[Weights], kinds: Iterable[int]) -> None:
        self._rows = rows
        groups = Counter(row for row in rows if min(row) != max(row))
        self._groups, self._sizes = list(groups), tuple(groups.values())
        self._flat = [row[0] for row in rows if row not in groups]
        self._strides, self._steps = _lattice(self._sizes)
        self._terms = [1] + [0] * (prod(size + 1 for size in self._sizes) - 1)
        self._cards = 0
        alike: dict[Weights, list[int]] = {}
        for kind, copies in Counter(kinds).items():
            alike.setdefault(self.column(kind), []).extend([kind] * copies)
        commonest, *others = sorted(alike.values(), key=len, reverse=True) or [[]]
        if commonest:
            self._start_with(self.column(commonest[0]), len(commonest))
        for kind in chain(*others):
            self.add(kind)

    def _start_with(self, column: Weights, copies: int) -> None:
        """The multinomial theorem raises one card's factor to a power in a single pass."""
        terms, degrees = self._terms, [0] * len(self._terms)
        for term, lower, group in self._steps:
            if not degrees[term]:
                degrees[term] = degrees[lower] + 1
                power = term // self._strides[group] % (self._sizes[group] + 1)
                terms[term] = terms[lower] * column[group] * (copies - degrees[lower]) // power
        self._cards = copies

    def column(self, kind: int) -> Weights:
        """Cards with equal columns count alike."""
        return tuple(row[kind] for row in self._groups)

    def add(self, kind: int) -> None:
        """Multiplies by the card's factor."""
        terms, column = self._terms, self.column(kind)
        for term, lower, group in reversed(self._steps):
            terms[term] += column[group] * terms[lower]
        self._cards += 1

    def without(self, kind: int) -> Self:
        """Divides by the card's factor."""
        rest, column = copy(self), self.column(kind)
        terms = rest._terms = list(self._terms)
        for term, lower, group in self._steps:
            terms[term] -= column[group] * terms[lower]
        rest._cards -= 1
        return rest

    def deals(self, absent: int | None = None) -> int:
        """The total weight of the ways to deal to every seat, or to all but the `absent` one."""
        sizes, flat, term = list(self._sizes), list(self._flat), len(self._terms) - 1
        if absent is not None and self._rows[absent] in self._groups:
            group = self._groups.index(self._rows[absent])
            sizes[group] -= 1
            term -= self._strides[group]
        elif absent is not None:
            flat.remove(self._rows[absent][0])
        to_flat_seats = prod(flat) * perm(max(0, self._cards - sum(sizes)), len(flat))
        return self._terms[term] * prod(map(factorial, sizes)) * to_flat_seats
