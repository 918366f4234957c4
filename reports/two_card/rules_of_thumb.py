"""The later seats' bidding on one page: for each kind of hand, cut-offs on one number."""

from gametree.cards import RANK_LETTERS
from gametree.rules import Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, hand_classes, kind_of
from reports.certificate import seat_name
from reports.document import Block, Table
from reports.two_card.hands import KIND_NAMES
from reports.two_card.sampling import seen_in_words
from reports.words import after_bids, decimals, share, with_error
from solver.analysis.later_bids import (
    MANY,
    CutOffs,
    GuideLine,
    LaterBids,
    allowed_loss,
    fit_later_bids,
)
from solver.core.solution import Solution
from solver.methods.sampled.tables import COMMON_RUN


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


def _after(line: GuideLine) -> str:
    total = f"{line.total}{'+' * (line.total == MANY)}"
    return f"{total}, if {seen_in_words(line.exception)}" if line.exception else total


def _price(solution: Solution, guide: LaterBids) -> str:
    if guide.cost is None or guide.worst is None:
        return (
            "This file was saved without the figures that price these lines, so their cost and "
            "worst loss are unknown. Solve again to measure them."
        )
    (loss, bids), allowed = guide.worst, allowed_loss(solution)
    mean, error = (decimals(figure, 4) for figure in guide.cost)
    return (
        f"Following this table instead of the full estimate costs a seat about {mean} ± {error} "
        f"points a hand. Among the bids that arise in about {share(COMMON_RUN)} of hands or more, "
        f"it does worst for seat {len(bids) + 1} {after_bids(bids)}, where it loses about "
        f"{with_error(*loss)} on average. "
        + f"That misses the aim of {allowed:.2g}. " * bool(loss.mean > allowed)
        + "Each ± is one standard error."
    )


def later_seats(solution: Solution) -> list[Block]:
    columns = _columns(solution.rules)
    guide = fit_later_bids(solution, columns.values())
    rows = [
        [
            seat_name(solution, line.seat),
            _after(line),
            *map(_in_words, line.cut_offs, columns.values()),
            f"{line.agreement:.0%}",
        ]
        for line in guide.lines
    ]
    trump = " With one trump, count its rank alone." * ([ONE_TRUMP] in columns.values())
    exceptions = ' A row with "if" overrules the plain row for its total.' * any(
        line.exception for line in guide.lines
    )
    note = (
        f'"After" is the number of tricks bid so far.{exceptions} To count your hand, add up your '
        f'two ranks, from 11 for a jack to 14 for an ace.{trump} "1 from 9" means bid 1 with a '
        'count of 9 or more, and otherwise 0. "Fits" is how often the full estimate agrees. '
        f"Totals that arise in under {share(COMMON_RUN)} of hands are left out."
    )
    title, names = "What the later seats bid, in short", ["Seat", "After", *columns, "Fits"]
    table = Table(title, names, rows, "l" * (len(names) - 1) + "r", note)
    return [table, _price(solution, guide)] if rows else []
