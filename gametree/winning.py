"""The objective `win`: each seat's chance of finishing the game first, from the standings."""

import re
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.errors import InputError, blaming, in_order, quoted, short_text
from gametree.objective import Paid, Winning
from gametree.payers import Rows, plain
from gametree.schedule import parse_hand_sizes, parse_target, parse_trumps
from gametree.scoring import as_fraction

MAX_TOTAL = 10_000_000
_TOTAL = re.compile(r"[-+]?([0-9]{1,20}(\.[0-9]{0,20})?|\.[0-9]{1,20})")
_DECIMALS = 6  # of a total, so that equal totals of fractions tie


def win_shares(totals: Rows) -> Rows:
    """[..., player], like `totals`. A tie is shared."""
    totals = totals.round(_DECIMALS)
    winners = totals == totals.max(axis=-1, keepdims=True)
    return winners / winners.sum(axis=-1, keepdims=True)


def has_reached(totals: Any, play_to: int | None) -> Any:
    """Whether the game has ended by its target. `totals` are [..., player]."""
    return np.asarray(totals, float).max(axis=-1).round(_DECIMALS) >= (play_to or np.inf)


def _total(given: object) -> Fraction:
    is_text = isinstance(given, str) and _TOTAL.fullmatch(given)
    total = Fraction(str(given)) if is_text else as_fraction(given)
    if abs(total) > MAX_TOTAL:
        raise InputError(f"A total must lie within {MAX_TOTAL:,} of zero.")
    return total


def parse_totals(given: object) -> tuple[Fraction, ...]:
    """From `40,45,44`, `40 45 44` or a sequence of numbers."""
    if isinstance(given, str):
        text = short_text(given).strip().strip("[]()").replace("\N{MINUS SIGN}", "-").strip()
        if ";" in text and "," in text:
            raise InputError(f"The scores {quoted(given)} mix ; and , so write 1.5 for 1,5.")
        given = re.split(r"\s*[,;]\s*|\s+", text.rstrip(",; "))
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InputError(
            f"Give the scores as a list, seat 1 first, as in [40, 45, 44], not {quoted(given)}."
        )
    totals = in_order("scores", given)
    with blaming("In the scores"):
        return tuple(map(_total, totals))


def _is_empty(given: object) -> bool:
    if isinstance(given, str):
        return given.strip().lower() in ("", "none")
    return given is None or (isinstance(given, Sized) and not in_order("hands", given))


@dataclass(frozen=True, init=False)
class Win(Paid):
    """Pays each seat its chance of finishing the game first. Seats that tie share the win.

    `scores` are the totals before this hand, seat 1 first. `to_come` has the sizes of the hands
    after this one, as a list or as in "2..13". Their trumps follow on in the usual rotation, unless
    `trumps` gives others, which repeat if they run out. With `play_to`, the game ends after the
    hand in which a total reaches that score, and the hands to come repeat until one does.
    """

    name, unit, meaning = Winning.name, Winning.unit, Winning.meaning
    is_zero_sum = is_chance = True

    scores: tuple[Fraction, ...]
    to_come: tuple[int, ...]
    trumps: tuple[str, ...]
    play_to: int | None

    def __init__(
        self,
        scores: Any,
        to_come: Any = None,
        trumps: Any = None,
        *,
        play_to: int | None = None,
        payer: Any = None,
    ) -> None:
        totals = parse_totals(scores)
        with blaming("In the hands to come"):
            sizes = () if _is_empty(to_come) else parse_hand_sizes(to_come)
            suits = () if _is_empty(trumps) else parse_trumps(trumps)
        if len(suits) > len(sizes):
            raise InputError(
                f"There are more trumps to come ({len(suits)}) than hands to come ({len(sizes)})."
            )
        target = None if play_to is None else parse_target(play_to)
        if target and not sizes:
            raise InputError(
                f"A game to {target:,} may go on after this hand. Give the sizes of the hands to "
                "come, as in --to-come 2..13, and they repeat until it ends."
            )
        if totals and has_reached(totals, target):
            raise InputError(f"The game is already over, as a total has reached {target:,}.")
        vars(self).update(scores=totals, to_come=sizes, trumps=suits, play_to=target, payer=payer)

    def check(self, players: int) -> None:
        if len(self.scores) != players:
            given = f"{len(self.scores)} score{' was' if len(self.scores) == 1 else 's were'}"
            raise InputError(
                f"There are {players} players, but {given} given. Give each seat's total so far, "
                "seat 1 first."
            )

    def pay(self, scores: Rows) -> Rows:
        self.check(scores.shape[1])
        if not self.to_come:
            return win_shares(np.array(self.scores, float) + scores)
        if self.payer is None:
            raise InputError(
                "With hands to come, the chances of winning need a model of the rest of the game. "
                "Give this objective to solve, respond, advise or game_tree, which build one."
            )
        return self.payer(scores)

    def settings(self) -> dict[str, Any]:
        lists: dict[str, Sequence[Any]] = {"to_come": self.to_come, "trumps_to_come": self.trumps}
        totals = {"scores": list(map(plain, self.scores))}
        target = {"play_to": self.play_to} if self.play_to else {}
        return {**totals, **{key: list(value) for key, value in lists.items()}, **target}

    def __str__(self) -> str:
        totals = ", ".join(f"{float(total):.10g}" for total in self.scores)
        hands = len(self.to_come)
        when = f"with {hands} hand{'s' * (hands > 1)} to come" if hands else "in the last hand"
        when = f"in a game to {self.play_to:,}" if self.play_to else when
        return f"chances of winning from totals of {totals} {when}"

    def __repr__(self) -> str:
        settings = self.settings().items()
        given = [f"{'play_to=' * (key == 'play_to')}{value}" for key, value in settings if value]
        return f"Win({', '.join(given)})"
