"""The tables of a two-card solution."""

from reports.document import Block, Record
from reports.focus import Focus
from reports.two_card import bidding, common, playing, styles
from solver.core.solution import Solution


def blocks(solution: Solution, focus: Focus) -> list[Block]:
    seat, history = focus
    if seat is None:
        return [
            bidding.shares_by_seat(solution),
            *bidding.grids(solution, ()),
            *styles.lead_table(solution),
            *styles.follow_table(solution),
            common.further(solution.rules, styles.commonest_bids(solution), "bidding and play"),
        ]
    if history is None:
        table, commonest = bidding.shares_by_history(solution, seat)
        play = styles.follow_table(solution, seat) if seat else styles.lead_table(solution)
        return [*([table] if seat else []), *bidding.grids(solution, commonest), *play]
    if history.is_bidding:
        return bidding.grids(solution, history.bids)
    if seat != history.seat:
        advice = "Add --played with the cards before this seat's, to see every hand."
        return [*styles.follow_table(solution, seat, history.bids), advice]
    return playing.grids(solution, history)


def records(solution: Solution, focus: Focus) -> list[Record]:
    seat, history = focus
    rules = solution.rules
    if history is None:
        seats = range(rules.players) if seat is None else [seat]
        runs = [bids for each in seats for bids in rules.bid_histories(each)]
        return [record for bids in runs for record in bidding.records(solution, bids)]
    if history.is_bidding:
        return bidding.records(solution, history.bids)
    if seat is not None and seat != history.seat:
        return styles.records(solution, seat, history.bids)
    return playing.records(solution, history)
