"""Ways to turn a hand's scores into payoffs that no formula of ours gives."""

import math
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gametree.errors import InputError, quoted

MAX_PAYOFF = 1_000_000  # keeps the float32 training pass far from overflow

Rows = NDArray[np.float64]  # [ending, seat]
Payer = Callable[[Rows], Rows]  # from scores to payoffs
PayoffFunction = Callable[[list[Any]], Iterable[Any]]


def by_distinct_rows(payer: Payer, scores: Rows) -> Rows:
    """Asks the payer about each ending only once."""
    whole_rows = np.ascontiguousarray(scores).view(f"V{scores.itemsize * scores.shape[1]}")
    _, firsts, places = np.unique(whole_rows.ravel(), return_index=True, return_inverse=True)
    return payer(scores[firsts])[places]


def plain(number: Any) -> int | float:
    return int(number) if number == int(number) else float(number)


@dataclass(frozen=True, eq=False)
class UsersFunction:
    """It is given a list of plain numbers, and whatever it returns is checked."""

    function: PayoffFunction

    def __call__(self, scores: Rows) -> Rows:
        return np.array([self._payoffs(list(map(plain, row))) for row in scores.tolist()])

    def _payoffs(self, scores: list[int | float]) -> list[float]:
        try:
            answer: Any = self.function(list(scores))
            if isinstance(answer, np.ndarray):
                answer = answer.tolist()
            elif isinstance(answer, Iterable) and not isinstance(answer, str | Mapping | Set):
                answer = list(answer)
        except Exception as error:
            raise InputError(
                f"The objective failed on the scores {scores}: {type(error).__name__}: {error}"
            ) from error
        returned = f"For the scores {scores} the objective returned {quoted(answer)}."
        is_list = isinstance(answer, list) and len(answer) == len(scores)
        if not (is_list and all(isinstance(each, Real | Decimal | np.bool_) for each in answer)):
            raise InputError(
                f"{returned} It must return a list of {len(scores)} numbers, one for each seat."
            )
        if not all(each == each and abs(each) != math.inf for each in answer):
            raise InputError(f"{returned} Every payoff must be a finite number.")
        if max(map(abs, answer)) > MAX_PAYOFF:
            raise InputError(f"{returned} Payoffs must lie within {MAX_PAYOFF:,} of zero.")
        return list(map(float, answer))


@dataclass(frozen=True, repr=False)
class PayoffTable:
    """A payer's answers for every ending of one small hand, so that they can be saved."""

    players: int
    rows: bytes  # float64 [ending, (scores, payoffs), seat]; as bytes it is hashed only once

    @classmethod
    def of(cls, payer: Payer, scores: Rows) -> Self:
        distinct = np.unique(scores, axis=0)
        return cls(scores.shape[1], np.stack([distinct, payer(distinct)], axis=1).tobytes())

    @classmethod
    def from_json(cls, rows: list[Any]) -> Self:
        table = np.array(rows, np.float64)
        if table.ndim != 3 or table.shape[1] != 2 or not (abs(table) <= MAX_PAYOFF).all():
            raise ValueError("its table of payoffs is unreadable.")
        return cls(table.shape[2], table.tobytes())

    def to_json(self) -> list[Any]:
        return np.frombuffer(self.rows).reshape(-1, 2, self.players).tolist()

    @cached_property
    def _by_scores(self) -> dict[tuple[float, ...], list[float]]:
        return {tuple(scores): payoffs for scores, payoffs in self.to_json()}

    def __call__(self, scores: Rows) -> Rows:
        return np.array([self._by_scores[tuple(row)] for row in scores.tolist()])
