"""The one-card bidding tables."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from gametree.cards import Card
from gametree.rules import Bids
from gametree.symmetry import hand_classes
from reports.document import Block, Cell, Record, Table
from reports.focus import Focus
from reports.habits import ruling_habit
from reports.one_card_words import (
    as_shown,
    card_name,
    class_cards,
    describe_cards,
    describe_histories,
    describe_row,
    suit_order,
)
from reports.words import OFF_PATH, RARE_SLIP, payoff, percent, spaced, spell_bids
from solver.core.solution import Solution
from solver.methods.one_card.strategy import OneCardStrategy
from solver.runtime.arrays import Number

_ROWS_PER_SEAT = 8  # in the overview; rarer rows fold into one
_UNMERGED_HISTORIES = 32  # a seat with more is shown merged
_RARE = 0.001
_ROUNDING = 1e-9  # float values closer than this are tied


class _Advice(NamedTuple):
    """All that a row of a table says. Histories with equal advice share a row."""

    chances: tuple[Fraction, ...]  # of bidding 1, by hand class
    forced: int | None  # the only legal bid
    tied: tuple[Card, ...]
    habit: str | None


class _Turn:
    """One seat's turn to bid. Sequences run over hand classes."""

    def __init__(self, solution: Solution, bids: Bids) -> None:
        self.rules, self.bids = solution.rules, bids
        self.strategy = cast(OneCardStrategy, solution.strategy)
        self.legal = self.rules.legal_bids(bids)
        self.chances, self.reach = self.strategy.bid_chances(bids), self.strategy.hand_reach(bids)
        self.habit = ruling_habit(solution, len(bids), is_bidding=True)

    @cached_property
    def arises(self) -> float:
        return min(1.0, sum(map(float, self.reach)))

    @cached_property
    def values(self) -> Sequence[Sequence[Number]]:
        return self.strategy.bid_values(self.bids)

    @cached_property
    def tied(self) -> list[bool]:
        return [
            len(self.legal) > 1
            and (zero == one if isinstance(one, Fraction) else abs(zero - one) < _ROUNDING)
            for zero, one in zip(*self.values, strict=True)
        ]

    @cached_property
    def advice(self) -> _Advice:
        if len(self.legal) == 1:
            return _Advice((), self.legal[0], (), None)
        cards = class_cards(self.rules)
        tied = () if self.habit else tuple(c for c, t in zip(cards, self.tied, strict=True) if t)
        return _Advice(tuple(map(as_shown, self.chances[1])), None, tied, self.habit)

    def advice_text(self) -> str:
        chances, forced, tied, habit = self.advice
        if forced is not None:
            return f"{'any card' if forced else 'never'} (forced)"
        text = describe_row(self.rules, chances)
        if habit:
            return f"{text} (habit: {habit})"
        if tied and self.strategy.objective.is_chance:
            cards = describe_cards(self.rules, tied)
            return f"{text} (points decide{'' if cards == 'any card' else f': {cards}'})"
        if tied and text.endswith(f"with {describe_cards(self.rules, tied)}"):
            return f"{text} (a tie)"
        return f"{text} (a tie: {describe_cards(self.rules, tied)})" if tied else text


def _turns(solution: Solution, seat: int) -> list[_Turn]:
    return [_Turn(solution, bids) for bids in solution.rules.bid_histories(seat)]


def _arises(turns: list[_Turn]) -> float:
    return min(1.0, sum(turn.arises for turn in turns))


def _how_often(arises: float) -> str:
    return percent(round(arises, 12) or arises)


def _merged(turns: list[_Turn]) -> list[list[_Turn]]:
    """Turns with equal advice, those with the fewest and latest 1s first."""
    groups: dict[_Advice, list[_Turn]] = {}
    for turn in sorted(turns, key=lambda turn: (sum(turn.bids), turn.bids)):
        groups.setdefault(turn.advice, []).append(turn)
    return list(groups.values())


def _row(turns: list[_Turn]) -> list[str | Cell]:
    arises = _arises(turns)
    return [
        describe_histories([turn.bids for turn in turns]),
        Cell(turns[0].advice_text(), turns[0].advice.forced, faint=arises < _RARE),
        _how_often(arises) if arises else "off path",
    ]


def _overview_rows(solution: Solution, seat: int) -> list[list[str | Cell]]:
    turns = _turns(solution, seat)
    # Counts of 1s that never arise would only lengthen a label, unless they round it off.
    arising = {sum(turn.bids) for turn in turns if turn.arises}
    groups = [group for group in _merged(turns) if _arises(group)]
    shown = sorted(groups, key=_arises, reverse=True)[:_ROWS_PER_SEAT]
    rows = []
    for group in filter(shown.__contains__, groups):
        trimmed = [turn for turn in group if sum(turn.bids) in arising]
        rows.append(min(_row(group), _row(trimmed), key=lambda row: len(row[0])))
    if rest := [turn for group in groups if group not in shown for turn in group]:
        rows.append(["other", f"varies: see --seat {seat + 1}", percent(_arises(rest))])
    return [[str(seat + 1) if place == 0 else "", *row] for place, row in enumerate(rows)]


def _legend(solution: Solution) -> str:
    rules = solution.rules
    parts = ["With any other card, bid 0."]
    if rules.has_trump_suit and rules.side_suits:
        parts.append("A side card is one that is not a trump.")
    if rules.hook:
        parts.append("Forced: the hook leaves the dealer one bid.")
    if solution.job.objective.is_chance:
        parts.append("Points decide where both bids give the same chance of winning.")
    return " ".join(parts)


def _overview(solution: Solution) -> list[Block]:
    rows = [row for seat in range(solution.rules.players) for row in _overview_rows(solution, seat)]
    note = f"{_legend(solution)} Bids that never arise may be left out; --seat shows them."
    columns = ["Seat", "Earlier bids", "Bid 1 with", "Arises"]
    return [Table("When to bid 1", columns, rows, "rllr", note)]


def blocks(solution: Solution, focus: Focus) -> list[Block]:
    """One history in detail, every history of one seat, or an overview."""
    seat, history = focus
    if history is not None:
        return _detail(_Turn(solution, history.bids))
    if seat is None:
        return _overview(solution)
    turns = _turns(solution, seat)
    if len(turns) <= _UNMERGED_HISTORIES:
        groups = [[turn] for turn in turns]
    else:
        groups = _merged([turn for turn in turns if turn.arises])
        groups += _merged([turn for turn in turns if not turn.arises])
    rows = [[spell_bids(g[0].bids), *_row(g)[1:]] if len(g) == 1 else _row(g) for g in groups]
    note = _legend(solution)
    if not all(map(_arises, groups)):
        note += f" Off path: these bids never arise, so {RARE_SLIP}."
    title = f"When seat {seat + 1} bids 1"
    return [Table(title, ["Earlier bids", "Bid 1 with", "Arises"], rows, "llr", note)]


def _detail(turn: _Turn) -> list[Block]:
    rules, cards = turn.rules, class_cards(turn.rules)
    win, objective = turn.strategy.win_chances(turn.bids), turn.strategy.objective
    rows: list[list[str | Cell]] = []
    for kind in sorted(range(len(cards)), key=lambda k: (suit_order(rules, cards[k].suit), -k)):
        one = as_shown(turn.chances[1][kind])
        bid = Cell(str(one), int(one)) if one in (0, 1) else Cell(f"1 ({percent(one)})", faint=True)
        marks = {"tie": turn.tied[kind], "off path": turn.arises and not turn.reach[kind]}
        points = [
            payoff(objective, turn.values[b][kind]) if b in turn.legal else "-" for b in (0, 1)
        ]
        remark = ", ".join(mark for mark, applies in marks.items() if applies)
        rows.append([card_name(rules, cards[kind]), bid, percent(win[kind]), *points, remark])
    after = f"after bids of {spell_bids(turn.bids)}" if turn.bids else "bidding first"
    how_often = f"This arises in {_how_often(turn.arises)} of hands." if turn.arises else OFF_PATH
    columns = ["Card", "Bid", "Wins trick", "Bid 0 earns", "Bid 1 earns", "Note"]
    unit = "chances of winning the game" if objective.is_chance else f"expected {objective.unit}"
    note = f"Earnings are {unit}." + " The hook bars one bid." * (len(turn.legal) == 1)
    return [
        f"Bid 1 with: {turn.advice_text()}. {how_often}",
        Table(f"Seat {len(turn.bids) + 1}, {after}", columns, rows, "llrrrl", note),
    ]


def records(solution: Solution, focus: Focus) -> list[Record]:
    """A row for each history and hand class; "cards" lists the real cards that it covers."""
    rules = solution.rules
    names = [spaced(card for (card,) in same) for same in hand_classes(rules).twins]
    runs = focus.runs(rules, rules.bid_histories)
    return [record for bids in runs for record in _records(_Turn(solution, bids), names)]


def _records(turn: _Turn, names: list[str]) -> list[Record]:
    win, earlier = turn.strategy.win_chances(turn.bids), spaced(turn.bids)
    return [
        {
            "seat": len(turn.bids) + 1,
            "earlier_bids": earlier,
            "cards": cards,
            "bid_0": float(turn.chances[0][kind]),
            "bid_1": float(turn.chances[1][kind]),
            "value_0": float(turn.values[0][kind]) if 0 in turn.legal else None,
            "value_1": float(turn.values[1][kind]) if 1 in turn.legal else None,
            "wins_trick": float(win[kind]),
            "reach": float(turn.reach[kind]),
            "forced": len(turn.legal) == 1,
            "tie": turn.tied[kind],
            "off_path": not turn.reach[kind],
            "habit": turn.habit,
        }
        for kind, cards in enumerate(names)
    ]
