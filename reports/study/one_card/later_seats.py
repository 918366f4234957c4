"""Chapter 2: how the hand solves seat by seat, and what earlier bids do to a cut-off."""

from gametree.cards import NO_TRUMP
from gametree.rules import Bids, Rules
from reports.document import Heading
from reports.one_card_words import card_name
from reports.study.content import Bullets, Chapter, Figure, Part, checked, table
from reports.study.figures import drawing, legend_above, to_figure
from reports.study.one_card import theorems
from reports.study.one_card.cut_offs import (
    ONES_BEFORE,
    advice,
    name_cut_off,
    name_range,
    spell_cut_off,
)
from reports.study.one_card.examples import worked_example
from reports.study.one_card.games import TABLE_SIZES, equilibria
from reports.study.phrases import runs, trend
from reports.study.sources import Sources
from reports.words import listed, percent, spell_bids
from solver.analysis.cut_offs.checks import has_ties, recursion_agrees
from solver.analysis.cut_offs.effects import steps_up
from solver.analysis.cut_offs.formulas import second_seat_factors, threats, threshold
from solver.analysis.cut_offs.recursion import others_from, trump_ways
from solver.analysis.cut_offs.turns import free_turns, ladder_cards, turn_after
from solver.core.solution import Solution

_EXAMPLE, _LARGE = Rules(4), Rules(8)
_AFTER_A_ZERO = Rules(5)  # the smallest table at which a 0 leaves seat 1 a trump to beat seat 2's
_BEFORE_SEAT_3 = (1, 0)


def chapter(sources: Sources) -> Chapter:
    trump, plain = equilibria(sources).values(), equilibria(sources, NO_TRUMP).values()
    example, steps = sources.solve(_EXAMPLE), steps_up(trump)
    after_zero, after_one = (
        spell_cut_off(_EXAMPLE, turn_after(example, (bid,)).cut_off) for bid in (0, 1)
    )
    answer = (
        f"Every later seat uses the same test of {threshold(_EXAMPLE)}, on its chance given the "
        f"earlier bids. With {_EXAMPLE.players} players, seat 2 bids 1 on {after_zero} after a 0, "
        f"and on {after_one} after a 1. Only a trump is ever good enough, so without trump no seat "
        "after the first bids 1 by choice."
    )
    parts: list[Part] = [
        answer,
        Heading("The hand solves seat by seat"),
        theorems.SEAT_BY_SEAT,
        "So there is no point in bluffing: misleading a later seat earns nothing. From here on, "
        "“the equilibrium” means this one, with a bid of 0 at any tie.",
        Heading("Every seat has a cut-off"),
        theorems.SIDE_CARD,
        theorems.HIGHER_TRUMP,
        theorems.RECURSION,
        theorems.SECOND_SEAT,
        _after_a_one(example),
        theorems.NO_TRUMP_FOLLOWERS,
        Heading("An earlier 1 is a warning"),
        "It seems obvious that an earlier 1 should make a seat more careful. It takes some proof, "
        "because changing one bid also changes what all the bids after it mean.",
        theorems.MOVING_UP,
        theorems.MORE_ONES,
        Heading("The cut-offs"),
        checked(
            "2.9",
            f"{runs(TABLE_SIZES)} players",
            "After every run of bids that arises, the recursion gives each trump the same fraction "
            "as the solver. No chance is exactly $5/11$, with trump or without, so the equilibrium "
            "is unique in every situation that arises.",
            all(map(recursion_agrees, trump)) and not any(map(has_ties, [*trump, *plain])),
        ),
        table(
            "later-seats-example",
            f"Every choice with {_EXAMPLE.players} players and a trump suit",
            ["Seat", "Earlier bids", "Bid 1 with", "Share of hands"],
            (
                [len(turn.bids) + 1, spell_bids(turn.bids), advice(turn), percent(turn.arises)]
                for turn in free_turns(example)
            ),
            "rllr",
            "The last column says how often the seat hears these bids. After any other bids, the "
            "hook decides for the dealer.",
        ),
        *worked_example("seat 2 after a bid of 0", sources.solve(_AFTER_A_ZERO), (0,)),
        *worked_example("seat 3", example, _BEFORE_SEAT_3),
        _by_recursion(example, _BEFORE_SEAT_3),
    ]
    appendix = _earlier_bids(sources.solve(_LARGE), steps)
    return Chapter("later-seats", "Seat 2 and later", parts, {2: answer}, appendix=appendix)


def _after_a_one(solution: Solution) -> str:
    rules, cut_off = solution.rules, turn_after(solution, (1,)).cut_off
    leader, clauses = turn_after(solution).cut_off, []
    for card in ladder_cards(rules)[cut_off], ladder_cards(rules)[cut_off - 1]:
        higher, leads = threats(rules, card), others_from(rules, leader, card)
        first, rest = second_seat_factors(rules, higher, leads, 1)
        clauses.append(
            rf"{card_name(rules, card)} has $u = {leads}$, $b = {higher}$ and "
            rf"$p = {first} \times {rest}$, which is {percent(first * rest)}"
        )
    return (
        f"For example, with {rules.players} players seat 1 bids 1 on "
        f"{spell_cut_off(rules, leader)}. After that bid, seat 2's {clauses[0]}. The {clauses[1]}. "
        "So the first is worth a bid of 1, and the second is not."
    )


def _by_recursion(solution: Solution, bids: Bids) -> str:
    rules = solution.rules
    card = ladder_cards(rules)[turn_after(solution, bids).cut_off]
    heard = [(turn_after(solution, bids[:seat]).cut_off, bid) for seat, bid in enumerate(bids)]
    tops = [f"$u_{j} = {others_from(rules, it, card)}$" for j, (it, _) in enumerate(heard, 1)]
    wins, deals = trump_ways(rules, card, heard)
    return (
        f"Theorem 2.4 reaches the same answer for the {card_name(rules, card)}. With "
        f"$b = {threats(rules, card)}$, {listed(tops)}, it gives $p = {wins}/{deals}$, which is "
        f"{percent(wins / deals)}."
    )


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
        f"A 1 warns of a high card. With {runs(TABLE_SIZES)} players, changing one earlier 0 into "
        f"a 1 raises the cut-off by up to {max(steps)} ranks.",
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
        "Earlier bids move a seat's cut-off in three ways.",
        Bullets(moves),
        _figure(rules, cut_offs),
        table(
            "later-seats-large-table",
            f"Cut-offs with {rules.players} players, by the earlier bids of 1",
            ["Seat", *ONES_BEFORE],
            rows,
            "r",
            "Where a range is given, the cut-off depends on who bid 1. A dash means that the seat "
            "has no such choice.",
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
