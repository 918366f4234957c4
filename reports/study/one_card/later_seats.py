"""Chapter 2: how the hand solves seat by seat, and what earlier bids do to a cut-off."""

from collections.abc import Iterable
from math import comb

from gametree.cards import NO_TRUMP, Card
from gametree.rules import Rules
from reports.document import Heading
from reports.one_card_words import card_name
from reports.study.content import Bullets, Chapter, Figure, Formula, Part, table
from reports.study.figures import drawing, legend_above, to_figure
from reports.study.one_card.cut_offs import (
    LEGEND,
    ONES_BEFORE,
    advice,
    name_cut_off,
    name_range,
    spell_cut_off,
)
from reports.study.one_card.games import TABLE_SIZES, equilibria
from reports.study.phrases import how_many, runs, trend
from reports.study.sources import Sources
from reports.words import percent, points, spell_bids
from solver.analysis.cut_offs.effects import steps_up
from solver.analysis.cut_offs.formulas import SecondSeat, threshold
from solver.analysis.cut_offs.turns import SolvedTurn, free_turns, ladder_cards, turn_after
from solver.core.solution import Solution
from solver.methods.one_card.odds import bid_value, card_classes

_EXAMPLE, _LARGE = Rules(4), Rules(8)


def chapter(sources: Sources) -> Chapter:
    solutions = equilibria(sources)
    example, large = sources.solve(_EXAMPLE), sources.solve(_LARGE)
    without = equilibria(sources, NO_TRUMP).values()
    plain = [turn for each in without for turn in free_turns(each) if turn.bids]
    steps = steps_up(solutions.values())
    after_zero, after_one = (
        spell_cut_off(_EXAMPLE, turn_after(example, (bid,)).cut_off) for bid in (0, 1)
    )
    answer = (
        f"Every seat uses the same {threshold(_EXAMPLE)} test, on its chance given the earlier "
        f"bids. An earlier 1 in place of a 0 {effect_of_a_one(steps)}. With "
        f"{_EXAMPLE.players} players, seat 2 bids 1 on {after_zero} after a 0, and on {after_one} "
        f"after a 1. {without_trump(plain)}"
    )
    parts: list[Part] = [
        answer,
        Heading("Why the hand solves seat by seat"),
        "Your score depends on your bid and on the deal. No later bid can change either, and an "
        "earlier bid matters only for what it says about the cards. So seat 1's best rule needs "
        "no knowledge of anyone else's. Seat 2 then knows which cards each bid of seat 1 stands "
        "for, and finds its own best rule; seat 3 knows both rules, and so on to the dealer. No "
        "seat can do better by changing, which makes the result an equilibrium. There is no "
        "point in bluffing, since misleading a later seat earns you nothing.",
        table(
            "later-seats-example",
            f"Every choice with {_EXAMPLE.players} players and a trump suit",
            ["Seat", "Earlier bids", "Bid 1 with", "Arises"],
            (
                [len(turn.bids) + 1, spell_bids(turn.bids), advice(turn), percent(turn.arises)]
                for turn in free_turns(example)
            ),
            "rllr",
            f"{LEGEND} After other bids the hook decides for the dealer.",
        ),
        *_worked_example(example),
        *_earlier_bids(large, steps),
        Heading("Without trump"),
        f"{without_trump(plain)} Such a seat wins only if its card is in the suit led, and bids "
        "say nothing about suits. Its best chance in any turn that arises is "
        f"{percent(max(max(turn.win) for turn in plain))}, against the "
        f"{percent(threshold(_EXAMPLE))} needed.",
    ]
    return Chapter("later-seats", "Seat 2 and later", parts, {2: answer})


def without_trump(followers: Iterable[SolvedTurn]) -> str:
    sizes = [turn.rules.players for turn in followers if turn.bids_one]
    if sizes:
        return f"Without trump, a later seat chooses 1 only with {runs(sizes)} players."
    return "Without trump, no seat after the first ever bids 1 by choice."


def effect_of_a_one(steps: list[int]) -> str:
    if min(steps) > 0:
        return "always raises the cut-off"
    if min(steps) < 0:
        return "can lower the cut-off"
    return "can raise the cut-off and never lowers it" if any(steps) else "changes nothing"


def _worked_example(solution: Solution) -> list[Part]:
    rules, leader = solution.rules, turn_after(solution)
    leads = [card for card, kind in card_classes(rules).items() if leader.ones[kind]]
    cards, cut_off = ladder_cards(rules), turn_after(solution, (1,)).cut_off
    held, lower = cards[cut_off], cards[cut_off - 1]
    count = SecondSeat.holding(rules, held, leads)

    def arithmetic(card: Card) -> Formula:
        it = SecondSeat.holding(rules, card, leads)
        safe, every = (comb(pile, it.later_seats) for pile in (it.unseen - it.higher, it.unseen))
        zero, one = (bid_value(rules, bid, it.win) for bid in (0, 1))
        return Formula(
            f"p = {it.beaten}/{it.leads} × {safe}/{every} = {percent(it.win)}\n"
            f"a bid of 1 is worth {points(one)}\na bid of 0 is worth {points(zero)}\n"
            f"so bid {int(one > zero)}"
        )

    return [
        Heading("An example to check by hand"),
        f"There are {rules.players} players. Seat 1 bids 1, and you are seat 2 with the "
        f"{card_name(rules, held)}.",
        Bullets(
            [
                f"Seat 1 bids 1 on {spell_cut_off(rules, leader.cut_off)}. Leaving out your card, "
                f"that is {count.leads} cards, all equally likely. You beat {count.beaten}.",
                f"If you beat seat 1, the {count.higher} higher trumps are among the other "
                f"{count.unseen} cards. The {count.later_seats} seats after you miss them all with "
                f"chance C({count.unseen - count.higher}, {count.later_seats}) / "
                f"C({count.unseen}, {count.later_seats}).",
            ]
        ),
        arithmetic(held),
        f"The same count for the {card_name(rules, lower)} shows where the cut-off lies:",
        arithmetic(lower),
    ]


def _earlier_bids(solution: Solution, steps: list[int]) -> list[Part]:
    rules = solution.rules
    cut_offs: dict[tuple[int, int], list[int]] = {}
    for turn in free_turns(solution):
        cut_offs.setdefault((turn.ones_before, len(turn.bids) + 1), []).append(turn.cut_off)
    last = rules.players - 1
    silent = [turn_after(solution, (0,) * earlier).cut_off for earlier in range(last)]
    lone = [
        turn_after(solution, tuple(int(seat == bidder) for seat in range(1, last))).cut_off
        for bidder in range(1, last)
    ]
    moves = [
        f"A 1 warns of a high card. With {runs(TABLE_SIZES)} players, turning one earlier 0 into "
        f"a 1 raises the cut-off in {how_many(sum(step > 0 for step in steps), len(steps))} "
        f"cases, by up to {max(steps)} ranks, and lowers it in "
        f"{sum(step < 0 for step in steps) or 'none'}.",
        f"A 0 rules out the highest cards in that hand. With {rules.players} players and only 0s "
        f"so far, the cut-off {trend(silent)} from {name_cut_off(rules, silent[0])} in seat 1 to "
        f"{name_cut_off(rules, silent[-1])} in seat {last}.",
        "A 1 says more if its bidder needed a higher card. Facing a single 1 at that table, "
        f"seat {last} needs {name_cut_off(rules, lone[0])} if it came from seat 1, and "
        f"{name_cut_off(rules, lone[-1])} if it came from seat {last - 1}.",
    ]
    groups = range(len(ONES_BEFORE))
    rows = (
        [seat, *(name_range(rules, cut_offs.get((ones, seat), [])) for ones in groups)]
        for seat in range(1, rules.players + 1)
    )
    return [
        Heading("How each earlier bid moves the cut-off"),
        Bullets(moves),
        _figure(rules, cut_offs),
        table(
            "later-seats-large-table",
            f"Cut-offs with {rules.players} players, by the earlier bids of 1",
            ["Seat", *ONES_BEFORE],
            rows,
            "r",
            "A range depends on who bid 1. A dash means that the seat has no such choice.",
        ),
    ]


def _figure(rules: Rules, cut_offs: dict[tuple[int, int], list[int]]) -> Figure:
    with drawing() as figure:
        axes = figure.subplots()
        for ones, (label, marker) in enumerate(zip(ONES_BEFORE, "os^", strict=True)):
            seats = [seat for before, seat in cut_offs if before == ones]
            low, high = ([end(cut_offs[ones, seat]) for seat in seats] for end in (min, max))
            (line,) = axes.plot(seats, high, marker=marker, label=label)
            axes.fill_between(seats, low, high, color=line.get_color(), alpha=0.25, linewidth=0)
        every = [cut_off for some in cut_offs.values() for cut_off in some]
        places = range(min(every), max(every) + 1)
        axes.set_yticks(places, [name_cut_off(rules, place) for place in places])
        axes.set(xlabel="Seat", ylabel="Bid 1 with", xticks=range(1, rules.players + 1))
        legend_above(figure)
        caption = (
            f"Cut-offs with {rules.players} players, by the number of earlier bids of 1. A band "
            "shows how far the cut-off depends on who made them."
        )
        return to_figure("later-seats-cut-offs", caption, figure)
