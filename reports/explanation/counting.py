"""A count of deals, case by case, as products that a reader can multiply out."""

from collections.abc import Callable, Iterable
from math import prod

from gametree.rules import Rules
from reports.document import Table
from reports.explanation.card_sets import describe_unseen
from reports.explanation.steps import Step, seats_named, sentences
from reports.words import counted, listed, plural
from solver.analysis.explaining.cases import Cards, DealCase, DealCount, Share


def multiplied(factors: Iterable[object]) -> str:
    return " × ".join(map(str, factors))


def count_step(rules: Rules, unseen: Cards, opening: str, count: DealCount, is_first: bool) -> Step:
    """The count must have its cases. The first of an explanation also says how to count."""
    assert count.cases
    if len(count.cases) == 1:
        return Step(sentences(opening, _one_case(count.cases[0], is_first)))
    how = (
        "Split them into cases. In each case deal first to the seat with the fewest possible "
        "cards. A later seat has its own possible cards, less any that are already dealt."
    )
    table = _cases_table(rules, unseen, count.cases, count.deals)
    total = f"The cases add up to {count.deals:,}."
    return Step(sentences(opening, how * is_first, total), table)


def _one_case(case: DealCase, is_first: bool) -> str:
    sizes = [len(share.cards) for share in case.shares for _ in share.seats]
    extras = [case.arrangements] * (case.arrangements > 1) + case.weights
    if len(sizes) == 1 and not extras:
        return f"Seat {case.order[0] + 1} has {counted(case.deals, 'such card')}."
    seats = [
        f"seat {seat + 1} has {left if left == size else f'{size} - {size - left} = {left}'}"
        for seat, size, left in zip(case.order, sizes, case.choices, strict=True)
    ]
    seats[0] += f" {plural('choice', sizes[0])}"
    how = "Deal first to the seat with the fewest possible cards, and take off any already dealt:"
    choices = f"{how} {listed(seats)}." if is_first and len(seats) > 1 else f"{listed(seats)}."
    places = f"The seats with the same cards can change places in {case.arrangements} ways."
    weights = f"Each deal has a weight of {prod(case.weights):,}."
    total = f"That makes {multiplied([*extras, *case.choices])} = {case.deals:,}."
    return sentences(choices, places * (case.arrangements > 1), weights * bool(case.weights), total)


def _cases_table(rules: Rules, unseen: Cards, cases: list[DealCase], total: int) -> Table:
    def spread(case: DealCase) -> set[tuple[tuple[int, ...], Cards, bool]]:
        return {(share.seats, share.cards, share.has_slipped) for share in case.shares}

    settled = set.intersection(*map(spread, cases))

    def name(case: DealCase) -> str:
        shares = (s for s in case.shares if (s.seats, s.cards, s.has_slipped) not in settled)
        ordered = sorted(shares, key=lambda share: share.seats)
        return "; ".join(_share(rules, unseen, share) for share in ordered)

    columns: dict[str, Callable[[DealCase], str]] = {
        "Case": name,
        "Seats in the order dealt": lambda case: " ".join(str(seat + 1) for seat in case.order),
        "Swaps": lambda case: str(case.arrangements),
        "Weight": lambda case: multiplied(case.weights) or "1",
        "Cards left to each": lambda case: multiplied(case.choices),
        "Deals": lambda case: f"{case.deals:,}",
    }
    notes = []
    if any(case.arrangements > 1 for case in cases):
        notes.append(
            "Seats whose bids say the same can change places. Swaps is the number of ways that "
            "they can, and it multiplies the row."
        )
    else:
        del columns["Swaps"]
    if any(case.weights for case in cases):
        notes.append("The weight multiplies the row.")
    else:
        del columns["Weight"]
    rows = [[cell(case) for cell in columns.values()] for case in cases]
    rows.append(["Total", *[""] * (len(columns) - 2), f"{total:,}"])
    return Table("", list(columns), rows, "l" * (len(columns) - 1) + "r", " ".join(notes))


def _share(rules: Rules, unseen: Cards, share: Share) -> str:
    cards = "slipped" if share.has_slipped else describe_unseen(rules, share.cards, unseen)
    return f"{seats_named(share.seats)}: {cards}"
