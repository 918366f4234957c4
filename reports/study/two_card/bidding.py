"""The chapter's sections on what each seat scores and bids."""

from collections.abc import Sequence

from reports.document import Heading
from reports.study.content import Bullets, Part
from reports.study.phrases import seat_words
from reports.study.two_card.games import game_label, game_words, games_table
from reports.study.two_card.heat_maps import heat_map
from reports.two_card.hands import CLEAR
from reports.words import listed, points, share
from solver.analysis.bid_rates import seat_rates
from solver.core.solution import Solution


def worst_seat_words(solutions: Sequence[Solution]) -> str:
    others = [game_words(s.rules) for s in solutions if s.values[-1] > min(s.values)]
    if len(others) == len(solutions):
        return "the dealer never scores least"
    exceptions = f" except for {listed(others)}" if others else " in every game solved"
    return "the dealer scores least" + exceptions


def values_section(solutions: Sequence[Solution]) -> list[Part]:
    rows = [[game_label(s.rules), *map(points, s.values)] for s in solutions]
    gap = max(float(solution.nash_conv) for solution in solutions)
    note = f"One equilibrium of each game. No seat can gain more than {gap:.4f} by any change."
    return [
        Heading("What each seat scores"),
        f"Here {worst_seat_words(solutions)}. The dealer hears every bid, but the "
        "hook can bar the one that fits its cards.",
        games_table("values", "Points per hand with two cards", ["Players"], rows, note),
    ]


def _usual_bids(solution: Solution) -> str:
    rules, clauses = solution.rules, []
    for seat in range(rules.players):
        rates = seat_rates(solution, seat)
        clauses.append(f"{seat_words(rules, seat)} bids {rates.argmax()} ({share(rates.max())})")
    return f"{game_words(rules)}: {listed(clauses)}."


def bidding_section(solutions: Sequence[Solution]) -> list[Part]:
    """`solutions` come in pairs, with trump and without."""
    parts: list[Part] = [
        Heading("What to bid"),
        "Each seat's commonest bid, and the share of hands in which it makes that choice:",
        Bullets([_usual_bids(solution) for solution in solutions]),
        "A side card wins only if its suit is led. Seat 1 chooses the first suit, and so can use "
        "a high side card at once; a later seat has to wait for that suit, or win the lead.",
        "The maps give the bid for every hand. With two side cards, suited hands lie above the "
        f"white steps and unsuited ones below. A ring marks a mixed bid, made under "
        f"{CLEAR:.0%} of the time.",
    ]
    for with_trump, without in zip(solutions[::2], solutions[1::2], strict=True):
        dealer = with_trump.rules.players - 1
        seats = {0, 1, dealer} if without is solutions[-1] else {0, 1}
        parts += [heat_map(with_trump, without, seat) for seat in sorted(seats)]
    return parts
