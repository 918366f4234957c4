"""A one-card hand that ends the game, where the chances of winning are exact."""

from collections.abc import Sequence
from itertools import groupby

from gametree.rules import Rules
from gametree.winning import Win
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.one_card.cut_offs import advice, spell_cut_off
from reports.study.sources import Sources
from reports.words import gap, share
from solver.analysis.cut_offs.turns import turn_after
from solver.analysis.standings import gains_from_standings
from solver.core.solution import Solution

_SMALL, _LARGE = Rules(3), Rules(4)
_MOST = int(_SMALL.scores[1][1])  # no lead of more than one hand's top score can be overturned
_LEADS = range(-_MOST - 1, _MOST + 2)
_AHEAD = 2  # the lead that the prose discusses


def _solve(sources: Sources, rules: Rules, seat: int, lead: int) -> Solution:
    """One seat, counted from 0, leads all the others by so much."""
    return sources.solve(rules, Win([lead * (each == seat) for each in range(rules.players)]))


def _first_bid(solution: Solution) -> str:
    return spell_cut_off(solution.rules, turn_after(solution).cut_off)


def _merged(leads: Sequence[int], rows: Sequence[list[str]]) -> list[list[str]]:
    """Neighbouring leads share a row if they read alike."""
    merged = []
    for cells, group in groupby(zip(leads, rows, strict=True), lambda pair: pair[1]):
        first, *rest = (f"{lead:+}" if lead else "0" for lead, _ in group)
        merged.append([f"{first} to {rest[-1]}" if rest else first, *cells])
    return merged


def _accuracy(solutions: Sequence[Solution]) -> str:
    return (
        "Each row is an equilibrium found by CFR. All the seats together could add at most "
        f"{gap(max(each.nash_conv for each in solutions))} to their chances by changing. A card "
        "that mixes counts as its likelier bid, and other equilibria may differ."
    )


def summary(sources: Sources) -> str:
    level, ahead = (_first_bid(_solve(sources, _SMALL, 0, lead)) for lead in (0, _AHEAD))
    return (
        f"In a last hand of one card with {_SMALL.players} players, seat 1 bids 1 with {level} "
        f"when the scores are level. When it leads by {_AHEAD}, it bids 1 with {ahead}."
    )


def lead_section(sources: Sources) -> list[Part]:
    level = Win([0] * _SMALL.players)
    for_points, for_margin = (
        f"{100 * gains_from_standings(sources.solve(_SMALL, aim), level)[0]:.1f}"
        for aim in ("points", "margin")
    )
    solved = [[_solve(sources, rules, 0, lead) for rules in (_SMALL, _LARGE)] for lead in _LEADS]
    rows = [
        [cell for each in row for cell in (advice(turn_after(each)), share(each.values[0]))]
        for row in solved
    ]
    columns = [
        head
        for rules in (_SMALL, _LARGE)
        for head in (f"{rules.players} players: bid 1 with", "Wins")
    ]
    return [
        Heading("How the cut-off moves with the lead"),
        f"Suppose that {_SMALL.players} players are level before a last hand of one card. If they "
        f"all play for points, seat 1 could add {for_points} percentage points to its chance of "
        f"winning by bidding differently. If they all play for margin, it could add {for_margin}.",
        f"The reason is that a made 1 scores {_MOST} and a made 0 scores {_SMALL.scores[0][0]}. "
        "For points the two are nearly alike. With level scores, however, a made 1 wins outright, "
        "while a made 0 at best ties with any other seat that makes its bid. A seat that leads "
        "by 2 or more wins with either, so it has less reason to take a risk. A seat that cannot "
        "win, or cannot lose, goes back to its cut-off for points.",
        table(
            "winning-leads",
            "Seat 1 in the last hand, with trump, when the other seats are level",
            ["Seat 1's lead", *columns],
            _merged(_LEADS, rows),
            "rlrlr",
            _accuracy([each for row in solved for each in row]),
        ),
    ]


def _forced_to_one(solution: Solution) -> float:
    rules = solution.rules
    runs = (it for it in rules.bid_histories(rules.players - 1) if rules.legal_bids(it) == (1,))
    return sum(float(turn_after(solution, bids).arises) for bids in runs)


def _hooking_row(solution: Solution) -> list[str]:
    turns = turn_after(solution), turn_after(solution, (1,))
    return [*map(advice, turns), share(_forced_to_one(solution))]


def hook_section(sources: Sources) -> list[Part]:
    leads = [lead for lead in _LEADS if lead >= 0]
    solved = [_solve(sources, _SMALL, _SMALL.players - 1, lead) for lead in leads]
    usual, ahead = sources.solve(_SMALL), solved[leads.index(_AHEAD)]
    return [
        Heading("When to hook the leader"),
        "If exactly one earlier seat has bid 1, the hook forces the dealer to bid 1 as well, "
        "whatever its card. When the dealer leads the game, that is the others' best weapon, since "
        "they need the dealer to miss. The first seat offers the lone 1, and the second must "
        "decide whether to leave it alone or to bid 1 too, which sets the dealer free.",
        f"With {_SMALL.players} players who play for points, the dealer is forced to bid 1 in "
        f"{share(_forced_to_one(usual))} of hands. When they play to win and the dealer leads by "
        f"{_AHEAD}, seat 1 bids 1 with {_first_bid(ahead)}, and the dealer is forced to bid 1 in "
        f"{share(_forced_to_one(ahead))} of hands.",
        table(
            "winning-hook",
            f"The last hand with {_SMALL.players} players and trump, when seats 1 and 2 are level",
            ["Dealer's lead", "Seat 1 bids 1 with", "Seat 2, after a 1", "Dealer forced to 1"],
            [
                *_merged(leads, list(map(_hooking_row, solved))),
                ["for points", *_hooking_row(usual)],
            ],
            "rllr",
            _accuracy(solved),
        ),
    ]
