"""A habit described rather than tabulated, for hands of any size."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from solver.habits.conditions import Condition


class Clause(NamedTuple):
    """Where all the conditions hold, a share of the choices for each built-in style."""

    styles: Mapping[str, Fraction]  # by name, as a rule file gives them
    conditions: Mapping[str, Condition] = {}  # by their keys in a rule file


class Part(NamedTuple):
    """One way to bid or to play, which a mixture follows with chance `share`.

    The first of the `clauses` that fits applies, in compiled code. Failing that, `ask` is given the
    turn, and returns a chance for each action or says what is wrong with the habit.
    """

    clauses: tuple[Clause, ...]
    ask: Callable[[Any], Mapping[Any, Fraction]] | None = None
    share: Fraction = Fraction(1)


Parts = tuple[Part, ...]


def blend_parts(usual: Parts, otherwise: Parts, share: Fraction) -> Parts:
    shares = [share] * len(usual) + [1 - share] * len(otherwise)
    parts = zip(usual + otherwise, shares, strict=True)
    return tuple(part._replace(share=part.share * share) for part, share in parts) if usual else ()
