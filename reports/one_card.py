"""The one-card bidding tables."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from gametree.cards import Card
from gametree.hand import History
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from reports.document import Block, Cell, Record, Table
from reports.focus import Focus
from reports.habits import ruling_habit
from reports.one_card_words import (
    as_shown,
    card_name,
    cards_by_chance,
    class_cards,
    describe_cards,
    describe_histories,
    describe_row,
    suit_order,
    under_bid_one_with,
)
from reports.words import (
    OFF_PATH,
    RARE_SLIP,
    SIDE_CARD,
    after_bids,
    payoff,
    percent,
    spaced,
    spell_bids,
)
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
        self.heard, self.legal = self.rules.heard(bids), self.rules.legal_bids(bids)
        self.chances, self.reach = self.strategy.bid_chances(bids), self.strategy.hand_reach(bids)
        self.habit = ruling_habit(solution, len(bids), is_bidding=True)

    @cached_property
    def arises(self) -> float:
        return min(1.0, sum(map(float, self.reach)))

    @cached_property
    def values(self) -> Sequence[Sequence[Number]]:
        return self.strategy.bid_values(self.bids)

    def wins(self, bid: int) -> list[float | None]:
        """The chance of the trick after that bid, or None if the hook bars it."""
        if bid not in self.legal:
            return [None] * len(self.reach)
        return list(map(float, self.strategy.win_chances(self.bids, bid)))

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
            return f"{'any' if forced else 'no'} card (the hook forces {forced})"
        text = under_bid_one_with(describe_row(self.rules, chances))
        if habit:
            return f"{text} (by habit)"
        if tied and self.strategy.objective.is_chance:
            return f"{text} ({'' if len(tied) == len(chances) else 'partly '}by points)"
        if tied and text.endswith(f"with {describe_cards(self.rules, tied)}"):
            return f"{text} (a tie)"
        return f"{text} (a tie with {describe_cards(self.rules, tied)})" if tied else text

    def advice_sentences(self) -> str:
        chances, forced, tied, habit = self.advice
        if forced is not None:
            return f"The hook forces the dealer to bid {forced}, whatever its card."
        seat = f"{'By its habit, seat' if habit else 'Seat'} {len(self.bids) + 1}"
        ways = [
            f"{often} of the time with {cards}" if often else f"with {cards}"
            for often, cards in cards_by_chance(self.rules, chances).items()
        ]
        first = f"bids 1 here {ways[0]}" if ways else "bids 0 here with every card"
        sentences = [f"{seat} {first}.", *(f"It also does so {way}." for way in ways[1:])]
        if tied:
            same = "are equally good"
            if self.strategy.objective.is_chance:
                same = "give the same chance of winning, so points decide"
            sentences.append(f"With {describe_cards(self.rules, tied)}, the two bids {same}.")
        return " ".join(sentences)


def _turns(solution: Solution, seat: int) -> list[_Turn]:
    return [_Turn(solution, bids) for bids in solution.rules.distinct_histories(seat)]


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
        _how_often(arises) if arises else "never",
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
        rows.append(["other", f"various cards (see --seat {seat + 1})", percent(_arises(rest))])
    return [[str(seat + 1) if place == 0 else "", *row] for place, row in enumerate(rows)]


def _who_leads(rules: Rules) -> list[str]:
    if not rules.leader_needs_bids:
        return []
    first = "lowest-numbered" if rules.bids_together else "first"
    return [f"The {first} seat to bid 1 leads, and seat 1 leads if all bid 0."]


def _legend(rules: Rules, rows: list[list[str | Cell]]) -> str:
    """Explains only the terms that the rows use."""
    meanings = {
        "side ": SIDE_CARD,
        "% with": "A percentage before a card is how often to bid 1 with it.",
        "the hook": "The hook bars the dealer from making the bids add up to 1.",
        "a tie": "In a tie, the two bids are equally good.",
        "by points": "A seat bids by points with any card for which both bids give it the same "
        f"chance of winning. Add --{'seat' if rules.bids_together else 'bids'} to see those cards.",
    }
    text = " ".join(cell.text for row in rows for cell in row if isinstance(cell, Cell))
    used = [meaning for term, meaning in meanings.items() if term in text]
    return " ".join(["With any other card, bid 0.", *used, *_who_leads(rules)])


def _overview(solution: Solution) -> list[Block]:
    rules = solution.rules
    rows = [row for seat in range(rules.players) for row in _overview_rows(solution, seat)]
    if rules.bids_together:
        rows = [[seat, cards] for seat, _, cards, _ in rows]
        note = f"{_legend(rules, rows)} Add --seat to see what each bid earns with each card."
        return [Table("When to bid 1", ["Seat", "Bid 1 with"], rows, "rl", note)]
    note = f"{_legend(rules, rows)} Add --seat to see the bids that never arise, too."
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
    if solution.rules.bids_together:
        return _detail(*turns)
    if len(turns) <= _UNMERGED_HISTORIES:
        groups = [[turn] for turn in turns]
    else:
        groups = _merged([turn for turn in turns if turn.arises])
        groups += _merged([turn for turn in turns if not turn.arises])
    rows = [[spell_bids(g[0].bids), *_row(g)[1:]] if len(g) == 1 else _row(g) for g in groups]
    note = _legend(solution.rules, rows)
    if not all(map(_arises, groups)):
        note += f" Where the earlier bids never arise, {RARE_SLIP}."
    title = f"When seat {seat + 1} bids 1"
    return [Table(title, ["Earlier bids", "Bid 1 with", "Arises"], rows, "llr", note)]


def _win_columns(turn: _Turn) -> dict[str, Sequence[Number | None]]:
    """One for each bid while the seat's own can change who leads, and otherwise just one."""
    if History(turn.rules, turn.bids).known_leader is None:
        return {f"Wins after {bid}": turn.wins(bid) for bid in (0, 1)}
    return {"Wins trick": turn.strategy.win_chances(turn.bids)}


def _detail(turn: _Turn) -> list[Block]:
    rules, cards = turn.rules, class_cards(turn.rules)
    wins, objective = _win_columns(turn), turn.strategy.objective
    rows: list[list[str | Cell]] = []
    for kind in sorted(range(len(cards)), key=lambda k: (suit_order(rules, cards[k].suit), -k)):
        one = as_shown(turn.chances[1][kind])
        bid = Cell(str(one), int(one)) if one in (0, 1) else Cell(f"1 ({percent(one)})", faint=True)
        marks = {"tie": turn.tied[kind], "never arises": turn.arises and not turn.reach[kind]}
        points = [
            payoff(objective, turn.values[b][kind]) if b in turn.legal else "-" for b in (0, 1)
        ]
        remark = ", ".join(mark for mark, applies in marks.items() if applies)
        chances = ["-" if (win := of[kind]) is None else percent(win) for of in wins.values()]
        rows.append([card_name(rules, cards[kind]), bid, *chances, *points, remark])
    after = "having heard no bid" if rules.bids_together else "bidding first"
    after = after_bids(turn.heard) if turn.heard else after
    how_often = f"This situation arises in {_how_often(turn.arises)} of hands."
    how_often = how_often if turn.arises else OFF_PATH
    columns = ["Card", "Bid", *wins, "Bid 0 earns", "Bid 1 earns", "Note"]
    unit = objective.unit if objective.is_chance else f"expected {objective.unit}"
    note = f"What a bid earns is the seat's {unit}."
    if len(wins) > 1:
        (leading,) = _who_leads(rules)
        note += f" {leading} The chance of winning the trick is therefore shown after each bid."
    note += " A dash marks the bid that the hook bars." * (len(turn.legal) == 1)
    note += f" {SIDE_CARD}" * bool(rules.has_trump_suit and rules.side_suits)
    return [
        f"{turn.advice_sentences()} {how_often}" if turn.heard else turn.advice_sentences(),
        Table(
            f"Seat {len(turn.bids) + 1}, {after}", columns, rows, f"ll{'r' * len(wins)}rrl", note
        ),
    ]


def records(solution: Solution, focus: Focus) -> list[Record]:
    """A row for each history and hand class; "cards" lists the real cards that it covers."""
    rules = solution.rules
    names = [spaced(card for (card,) in same) for same in hand_classes(rules).twins]
    runs = focus.runs(rules, rules.distinct_histories)
    return [record for bids in runs for record in _records(_Turn(solution, bids), names)]


def _records(turn: _Turn, names: list[str]) -> list[Record]:
    win, earlier = turn.strategy.win_chances(turn.bids), spaced(turn.heard)
    by_bid = {f"wins_after_{bid}": turn.wins(bid) for bid in (0, 1) if turn.rules.leader_needs_bids}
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
            **{name: wins[kind] for name, wins in by_bid.items()},
            "reach": float(turn.reach[kind]),
            "forced": len(turn.legal) == 1,
            "tie": turn.tied[kind],
            "off_path": not turn.reach[kind],
            "habit": turn.habit,
        }
        for kind, cards in enumerate(names)
    ]
