"""The later seats' bidding on one page: for each kind of hand, cut-offs on one number."""

from gametree.cards import RANK_LETTERS
from gametree.rules import Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, hand_classes, kind_of
from reports.certificate import seat_name
from reports.document import Block, Table
from reports.habits import ruling_habit
from reports.two_card.hands import KIND_NAMES
from reports.words import share
from solver.analysis.later_bids import MANY, SELDOM, CutOffs, fit_by_total
from solver.core.solution import Solution


def _columns(rules: Rules) -> dict[str, list[int]]:
    """The kinds of hand in each."""
    dealt = {kind_of(rules, hand) for hand in hand_classes(rules).hands}
    groups = {KIND_NAMES[kind]: [kind] for kind in (SUITED, UNSUITED)}
    if dealt & {ONE_TRUMP, TWO_TRUMPS}:
        groups = {"no trump": [SUITED, UNSUITED]}
        groups |= {KIND_NAMES[kind]: [kind] for kind in (ONE_TRUMP, TWO_TRUMPS)}
    return {name.capitalize(): kinds for name, kinds in groups.items() if dealt & set(kinds)}


def _in_words(cut_offs: CutOffs, kinds: list[int]) -> str:
    (least, _), *steps = cut_offs.items()
    words = [f"{bid} from {RANK_LETTERS[n] if ONE_TRUMP in kinds else n}" for bid, n in steps]
    return ", ".join(words + [f"else {least}"] * bool(least)) if words else str(least)


def later_seats(solution: Solution) -> list[Block]:
    columns = _columns(solution.rules)
    rows = [
        [
            seat_name(solution, seat),
            f"{fit.total}{'+' * (fit.total == MANY)}",
            *map(_in_words, fit.cut_offs, columns.values()),
            f"{fit.agreement:.0%}",
        ]
        for seat in range(1, solution.rules.players)
        if not ruling_habit(solution, seat, is_bidding=True)
        for fit in fit_by_total(solution, seat, columns.values())
    ]
    trump = " With one trump, count its rank alone." * ([ONE_TRUMP] in columns.values())
    note = (
        f"After: the tricks bid so far. Add up your two ranks, with jack 11 to ace 14.{trump} "
        '"1 from 9" means bid 1 with a count of 9 or more, and otherwise 0. Fits: how often the '
        f"estimate bids so. Rows that arise in under {share(SELDOM)} of hands are left out."
    )
    title, names = "What the later seats bid, in short", ["Seat", "After", *columns, "Fits"]
    return [Table(title, names, rows, "l" * (len(names) - 1) + "r", note)] if rows else []
