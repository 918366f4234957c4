"""Picks the two-card tables for the part that was asked for."""

from reports.document import Block, Record
from reports.focus import Focus
from reports.two_card import bidding, playing, rules_of_thumb, styles
from reports.words import spell_bids
from solver.core.solution import Solution


def _summary(solution: Solution) -> list[Block]:
    rules = solution.rules
    if solution.certified:
        rest = [*styles.play_table(solution, 0), *styles.play_table(solution)]
        example, seat_shows = spell_bids(styles.commonest_bids(solution)), "bidding and play"
    else:
        rest = rules_of_thumb.later_seats(solution)
        example, seat_shows = spell_bids((0,) * rules.players), "bidding"
    further = (
        "To see more, add flags such as these:\n"
        f"  --seat 2 shows that seat's {seat_shows}.\n"
        "  --bids 1 shows what the next seat bids with each hand.\n"
        f"  --bids {example} shows what seat 1 leads from each hand.\n"
        f"  --bids {example} --played {rules.deck[-1]} shows how to follow that card."
    )
    return [bidding.shares_by_seat(solution), *bidding.grids(solution, ()), *rest, further]


def blocks(solution: Solution, focus: Focus) -> list[Block]:
    seat, history = focus
    if seat is None:
        return _summary(solution)
    if history is None:
        play = styles.play_table(solution, seat) if solution.certified else []
        return [*bidding.seat_blocks(solution, seat), *play]
    if history.is_bidding:
        return bidding.grids(solution, history.bids)
    if seat != history.seat:
        advice = "Add --played with the cards before this seat's, to see every hand."
        return [*styles.play_table(solution, seat, history.bids), advice]
    return playing.grids(solution, history)


def records(solution: Solution, focus: Focus) -> list[Record]:
    seat, history = focus
    if history is None or history.is_bidding:
        runs = focus.runs(solution.rules, lambda each: sorted(bidding.shown_runs(solution, each)))
        return [record for bids in runs for record in bidding.records(solution, bids)]
    if seat is not None and seat != history.seat:
        return styles.records(solution, seat, history.bids)
    return playing.records(solution, history)
