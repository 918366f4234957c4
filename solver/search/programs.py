"""Habits as rows that the kernel follows, and the way back to Python for what rows cannot say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import c_void_p, cast
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.errors import blaming
from gametree.rules import Rules
from gametree.symmetry import by_strength
from solver.core.turns import BidTurn, PlayTurn, Turn
from solver.habits.clauses import Clause
from solver.habits.habit import HabitPolicy, Part
from solver.habits.named import Style
from solver.runtime.arrays import Array
from solver.search.kernel import data
from solver.search.kernel.data import Context, Record
from solver.search.kernel.instructions import CALLBACK
from solver.search.tables import CARD, NUMBER, action_number, cards_in, mask_of

_STYLES = {
    "coin": data.UNIFORM,
    "random": data.UNIFORM,
    "greedy": data.GREEDY,
    "highest": data.HIGHEST,
    "lowest": data.LOWEST,
    "duck": data.DUCK,
}
_ANYTHING = (-1,) * len(data.FACTS)

_Row = tuple[Any, ...]  # a CLAUSE from its style on


def _style(rules: Rules, style: Style) -> tuple[int, int]:
    """The kernel's style and its argument."""
    name, counter, shift = style
    if name in _STYLES:
        return _STYLES[name], 0
    if shift is not None:
        return data.SHIFTED, shift
    if name.isdigit() or name in ("zero", "max"):
        bid = int(name) if name.isdigit() else rules.cards * (name == "max")
        return (data.FIXED, bid) if bid <= rules.cards else (data.ASK, 0)  # Python will say why not
    return data.CUT_OFF, mask_of(c for c in NUMBER if counter(BidTurn(rules, 1, (c,), ()))[0])


def _fact_number(value: Any) -> int:
    return data.LEADS.index(value) if isinstance(value, str) else int(value)


def _rows(rules: Rules, seat: int, clause: Clause, share: Fraction) -> list[_Row]:
    """Nothing if the clause can never fit this seat."""
    allowed, earlier = list(_ANYTHING), data.NONE
    for key, condition in clause.conditions.items():
        if key in data.FACTS:
            allowed[data.FACTS.index(key)] = sum(1 << _fact_number(v) for v in condition.allowed)
        elif key == "earlier_bids":
            bids: Any = next(iter(condition.allowed))
            if len(bids) != seat or max(bids, default=0) > rules.cards:
                return []
            earlier = sum(bid * (rules.cards + 1) ** place for place, bid in enumerate(bids[::-1]))
        elif not condition(Turn(rules, seat + 1, ())):
            return []
    return [
        (*_style(rules, style), float(share * own_share), earlier, allowed)
        for style, own_share in clause.styles.items()
    ]


def _play_traits(clauses: Array) -> list[float]:
    """Rough for a rule file, whose rules all count alike. A function counts as random."""
    styles, shares = clauses["style"], clauses["share"]
    if (styles != data.ASK).any():
        shares = shares * (styles != data.ASK)
    kinds = [data.GREEDY], [data.HIGHEST], [data.LOWEST, data.DUCK], [data.UNIFORM, data.ASK]
    return [shares[np.isin(styles, kind)].sum() / (shares.sum() or 1) for kind in kinds]


def _turn(rules: Rules, position: Record, hand: int) -> BidTurn | PlayTurn:
    seat, held = int(position.seat), by_strength(rules, cards_in(hand))
    if position.bid_count < rules.players:
        return BidTurn(rules, seat + 1, held, tuple(position.bids[:seat].tolist()))
    winning = CARD[position.winning] if position.place else None
    led = CARD[position.led * data.SUIT_BITS].suit if position.place else None
    bid, won = int(position.bids[seat]), int(position.won[seat])
    return PlayTurn(rules, seat + 1, held, bid, led, winning, cards_in(position.fallen), won)


class Programs:
    """Every seat's habit. Each seat's range of `clauses`, and its traits, go into `table`."""

    def __init__(self, rules: Rules, habits: Mapping[int, HabitPolicy], table: Record) -> None:
        self._rules = rules
        self._parts: list[Part] = []
        rows: list[_Row] = []
        for seat, habit in habits.items():
            for kind, parts in enumerate((habit.bidding, habit.playing)):
                first = len(rows)
                for part in parts:
                    rows += self._part_rows(seat, part)
                table.clauses[seat, kind] = first, len(rows)
        self.clauses = data.records(data.CLAUSE, len(rows))
        self.clauses[:] = rows
        self._asks_python = bool((self.clauses["style"] == data.ASK).any())
        for seat in habits:
            first, end = table.clauses[seat, data.PLAYING]
            table.traits[seat] = (
                *_play_traits(self.clauses[first:end]),
                bool(habits[seat].bidding),
            )
        if habits:
            table.company = (table.traits.sum(axis=0) - table.traits) / (rules.players - 1)
        for seat, habit in habits.items():
            if any(part.follows_solver for part in habit.bidding):
                table.traits[seat, -1] = False  # it starts from the bid of a seat with no habit

    def _part_rows(self, seat: int, part: Part) -> Iterator[_Row]:
        rules = [_rows(self._rules, seat, clause, part.share) for clause in part.clauses]
        if not part.clauses or part.clauses[-1].conditions:  # Python answers where no clause fits
            rules.append([(data.ASK, 0, float(part.share), data.NONE, _ANYTHING)])
        self._parts.append(part)
        for number, rows in enumerate(rules):
            yield from ((len(self._parts) - 1, number, *row) for row in rows)

    @contextmanager
    def answering(self, context: Context) -> Iterator[None]:
        """An error cannot pass through compiled code, so it is kept until the call returns."""
        if not self._asks_python:
            yield
            return
        errors: list[BaseException] = []
        desk, position = context.desk, context.positions[data.ASKED]
        chances = desk.chances

        def answer(part: int) -> None:
            try:
                if not errors:
                    with blaming(self._parts[part].culprit):
                        turn = _turn(self._rules, position, desk.asked_hand)
                        chosen = self._parts[part].ask(turn)
                    chances[:] = 0
                    for action, chance in chosen.items():
                        chances[action_number(action)] = chance
            except BaseException as error:
                errors.append(error)

        callback = CALLBACK(answer)
        desk.callback = cast(callback, c_void_p).value
        yield
        if errors:
            raise errors[0]
