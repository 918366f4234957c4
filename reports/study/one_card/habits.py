"""Chapter 4: the trump bidder and the coin flipper."""

from collections.abc import Sequence

from gametree.cards import NO_TRUMP
from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Bullets, Chapter, Part, checked, table
from reports.study.one_card import theorems
from reports.study.one_card.cut_offs import advice, shifts
from reports.study.one_card.examples import worked_example
from reports.study.one_card.habit_cases import (
    EXAMPLE_PLAYERS,
    HABITS,
    SIZES,
    Case,
    Cases,
    details,
    every_case,
    without_trump,
)
from reports.study.phrases import how_many, rough, runs
from reports.study.sources import Sources
from solver.analysis.cut_offs.turns import turn_after

_MARGIN_SIZES = range(3, 5)
_SCOPE = f"{runs(SIZES)} players with trump, and either habit in any seat before the dealer"


def chapter(sources: Sources) -> Chapter:
    cases, plain = every_case(sources, Rules.trump), every_case(sources, NO_TRUMP)
    first = {habit: {it.players: it for it in cases[habit] if it.seat == 1} for habit in HABITS}
    worth = {habit: rough(max(case.worth for case in some)) for habit, some in cases.items()}
    answer = (
        "Only the seats that bid after that player should adjust, and only when there is a trump "
        "suit. They should ignore a coin flipper's bid, and read a trump bidder's 1 as any trump, "
        f"high or low. With {runs(SIZES)} players, adjusting gains a seat at most {worth['coin']} "
        f"points a hand against the coin flipper, and {worth['trump']} against the trump bidder."
    )
    trump, coin = (first[habit][EXAMPLE_PLAYERS] for habit in HABITS)
    margin_words, margin_table = _under_margin(sources)
    parts: list[Part] = [
        answer,
        "The trump bidder bids 1 on any trump, and 0 on any other card. The coin flipper bids 0 or "
        "1 at random, without looking. In what follows one seat has such a habit, and all the "
        "others know it and make their best bids. A dealer with a habit still obeys the hook.",
        Heading("Who needs to adjust"),
        theorems.EARLIER_SEATS,
        margin_words,
        Heading("The coin flipper"),
        theorems.COIN_SAYS_NOTHING,
        theorems.COIN_AND_HOOK,
        *worked_example("after a coin flipper's 1", coin.adapted, (1,), coin.usual),
        Heading("The trump bidder"),
        theorems.TRUMP_BIDDER,
        theorems.TRUMP_BIDDER_FIRST,
        "So the trump bidder's 1 is usually a weaker warning than a good player's, because it may "
        "come from a low trump. It is a stronger warning only where a good player would bid 1 on "
        "high side cards too. " + directions(list(first["trump"].values())),
        _main_table(first),
        *worked_example("after a trump bidder's 1", trump.adapted, (1,), trump.usual),
        Heading("Without trump"),
        theorems.HABITS_WITHOUT_TRUMP,
        Heading("What the habits cost"),
        checked(
            "4.7",
            _SCOPE,
            "The habit lowers its owner's score, and raises the dealer's.",
            all(
                case.own_loss > 0 and case.value_changes[case.players] > 0
                for case in _before_dealer(*cases.values())
            ),
        ),
        "The amounts depend on the table and the seat, and the appendix gives each. Here are the "
        "largest, in points a hand.",
        Bullets([costs(cases, "With trump"), costs(plain, "Without trump")]),
    ]
    appendix = [
        *(part for habit, some in cases.items() for part in details(habit, some)),
        without_trump(plain),
        margin_table,
    ]
    return Chapter("habits", "Habits", parts, {4: answer}, appendix=appendix)


def directions(cases: Sequence[Case]) -> str:
    """How seat 2 answers a 1 from a habit in seat 1, at each size of table."""
    sizes: dict[str, list[int]] = {}
    for case in cases:
        new, old = (turn_after(each, (1,)).cut_off for each in (case.adapted, case.usual))
        way = "rises" if new > old else "falls" if new < old else "stays the same"
        sizes.setdefault(way, []).append(case.players)
    moves = ", and ".join(f"{way} with {runs(some)} players" for way, some in sizes.items())
    return f"In the table, seat 2's cut-off against the trump bidder {moves}."


def _main_table(first: dict[str, dict[int, Case]]) -> Part:
    def row(players: int) -> list[object]:
        usual = first["trump"][players].usual
        games = [usual, *(cases[players].adapted for cases in first.values())]
        return [players, advice(turn_after(usual)), *(advice(turn_after(g, (1,))) for g in games)]

    return table(
        "habits-seat-2",
        "The cards on which seat 2 bids 1 after seat 1 has bid 1, with trump",
        ["Players", "Seat 1's usual 1", "Usual reply", *(f"To a {it}" for it in HABITS.values())],
        map(row, SIZES),
        "r",
        "The second column is the cut-off that seat 1 would use if it had no habit.",
    )


def _before_dealer(*cases: Sequence[Case]) -> list[Case]:
    return [case for some in cases for case in some if case.seat < case.players]


def costs(cases: Cases, opening: str) -> str:
    clauses = []
    for habit, every in cases.items():
        some = _before_dealer(every)
        own = [float(case.value_changes[case.seat]) for case in some]
        dealer = [float(case.value_changes[case.players]) for case in some]
        clauses.append(f"{HABITS[habit]} {_moves(own)}, and the dealer {_moves(dealer)}")
    return f"{opening}, the {clauses[0]}. The {clauses[1]}."


def _moves(changes: Sequence[float]) -> str:
    ways = [f"gains up to {rough(max(changes))}"] * (max(changes) > 0)
    ways += [f"loses up to {rough(-min(changes))}"] * (min(changes) < 0)
    return " or ".join(ways) or "scores the same"


def _under_margin(sources: Sources) -> tuple[str, Part]:
    found = {
        (players, seat, habit): shifts(
            sources.solve(Rules(players), "margin"),
            sources.solve(Rules(players), "margin", {seat: habit}),
            range(1, seat),
        )
        for players in _MARGIN_SIZES
        for seat in range(2, players + 1)
        for habit in HABITS
    }
    words = (
        "This rests on playing for points. A seat that plays for its lead over the others also "
        "cares what the later seats score, and its bid can change that. We solved that game for "
        f"{runs(_MARGIN_SIZES)} players, with each habit in each seat after the first. An earlier "
        f"seat then adjusts in {how_many(sum(map(bool, found.values())), len(found))} games."
    )
    return words, table(
        "habits-margin",
        "Earlier seats that adjust when they play for a lead, with trump",
        ["Players", "Habit", "Who adjusts", "Change of cut-off"],
        (
            [players, f"{HABITS[habit]} in seat {seat}", shift.where, shift.what]
            for (players, seat, habit), moved in found.items()
            for shift in moved
        ),
        "r",
        "These games are solved numerically. A card that mixes counts as its likelier bid.",
    )
