"""Rules of which the first that fits applies. Built-in habits and rule files are such lists."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gametree.errors import InputError, blaming
from solver.core.turns import BidTurn, Turn
from solver.habits.chances import evenly, summed
from solver.habits.conditions import Condition
from solver.habits.named import Style


class Clause(NamedTuple):
    """Where all the conditions hold, a share of the choices for each style."""

    styles: Mapping[Style, Fraction]
    conditions: Mapping[str, Condition] = {}  # by their keys in a rule file
    label: str = ""  # for messages

    def chances(self, turn: Turn) -> dict[Any, Fraction]:
        if len(self.styles) == 1:
            return evenly(next(iter(self.styles)).actions(turn))
        return summed(
            (action, share * chance)
            for style, share in self.styles.items()
            for action, chance in evenly(style.actions(turn)).items()
        )


def obeying_hook(turn: BidTurn, wishes: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """Moves the chance of a barred bid to the nearest legal one, the lower on a tie."""
    cards, legal = turn.rules.cards, turn.legal
    for wish in wishes:
        if not 0 <= wish <= cards:
            raise InputError(f"It bids {wish} for {turn}, but bids run from 0 to {cards} here.")
    return summed(
        (min(legal, key=lambda bid: (abs(bid - wish), bid)), chance)
        for wish, chance in wishes.items()
        if chance
    )


def follow(clauses: Sequence[Clause], turn: Turn) -> Mapping[Any, Fraction]:
    is_bidding = isinstance(turn, BidTurn)
    for clause in clauses:
        if all(holds(turn) for holds in clause.conditions.values()):
            if not isinstance(turn, BidTurn):
                return clause.chances(turn)
            with blaming(clause.label):
                return obeying_hook(turn, clause.chances(turn))
    raise InputError(
        f"No rule says what to {'bid' if is_bidding else 'play'} for {turn}. End with a rule that "
        "has no conditions."
    )
