"""The chapter's sections on what each seat scores and bids."""

from collections.abc import Sequence

from reports.document import Heading
from reports.study.content import Figure, Section
from reports.study.phrases import between, gain_bound, game_words, rough, seat_words
from reports.study.two_card.games import game_label, games_table
from reports.study.two_card.heat_maps import bids_figure, usual_bidding
from reports.two_card.hands import CLEAR
from reports.words import listed, points, share
from solver.analysis.bid_rates import seat_rates
from solver.core.solution import Solution


def worst_seat_words(solutions: Sequence[Solution]) -> str:
    others = [game_words(s.rules) for s in solutions if s.values[-1] > min(s.values)]
    if len(others) == len(solutions):
        return "the dealer never scores least"
    if others:
        return f"the dealer scores least except for {listed(others)}"
    return "the dealer still scores least"


def values_section(solutions: Sequence[Solution]) -> Section:
    rows = [[game_label(s.rules), *map(points, s.values)] for s in solutions]
    most = max(float(solution.nash_conv) for solution in solutions)
    note = (
        "The last seat in each row is the dealer. In none of these games can a seat gain more "
        f"than {gain_bound(most)} points a hand by changing how it bids and plays."
    )
    behind = between((max(s.values) - s.values[-1] for s in solutions), rough)
    return Section(
        [
            Heading("What each seat scores"),
            "The dealer hears every bid, but the hook can bar the one that fits its cards. That "
            f"leaves the dealer {behind} points a hand behind the best seat.",
            games_table("values", "Points per hand with two cards", ["Players"], rows, note),
        ]
    )


def _usual_bid(solution: Solution, seat: int) -> str:
    rates = seat_rates(solution, seat)
    return f"{rates.argmax()} ({share(rates.max())})"


def _boldness(solution: Solution) -> str:
    """Of a game without trump."""
    first, second = (share(seat_rates(solution, seat)[0]) for seat in (0, 1))
    return (
        f"For {game_words(solution.rules)}, seat 1 bids 0 on {first} of hands, and "
        f"{seat_words(solution.rules, 1)} on {second}."
    )


def bidding_section(solutions: Sequence[Solution]) -> Section:
    """`solutions` come in pairs, with trump and without."""
    maps: dict[tuple[int, int], Figure] = {}
    for with_trump, without in zip(solutions[::2], solutions[1::2], strict=True):
        players = with_trump.rules.players
        seats = {0, 1, players - 1} if without is solutions[-1] else {0, 1}
        for seat in sorted(seats):
            maps[players, seat] = bids_figure(
                *(usual_bidding(s, seat) for s in (with_trump, without))
            )
    shown = maps.pop((solutions[-1].rules.players, 0))
    rows = [
        [game_label(s.rules), *(_usual_bid(s, seat) for seat in range(s.rules.players))]
        for s in solutions
    ]
    title = "Each seat's commonest bid with two cards, and how often it is made"
    return Section(
        [
            Heading("What to bid"),
            "A side card wins only if its suit is led. Seat 1 chooses the first suit, and so can "
            "use a high side card at once. A later seat has to wait for that suit, or win the "
            f"lead. {_boldness(solutions[-1])}",
            "The figure gives seat 1's bid for every hand, and the appendix does the same for "
            "other seats and tables. With two side cards, hands of one suit lie above the white "
            "steps, and hands of two suits below. A ring marks a hand that mixes its bids, making "
            f"the one shown less than {CLEAR:.0%} of the time.",
            shown,
        ],
        [games_table("usual-bids", title, ["Players"], rows, ""), *maps.values()],
    )
