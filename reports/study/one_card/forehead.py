"""The one-card hand with each card held to the forehead."""

from dataclasses import replace

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Part, checked, proved, table
from reports.study.one_card.games import TRUMPS
from reports.study.phrases import between, rough, runs
from reports.study.sources import Sources
from reports.words import points
from solver.core.solution import Solution
from solver.methods.forehead.method import MAX_PLAYERS

_SIZES = range(2, MAX_PLAYERS + 1)
_FIRST_BID = proved(
    "Theorem 5.4",
    [
        "In the forehead hand with trump and at most 10 players, seat 1 should bid 0 whenever it "
        "sees a trump. With two or three players it should bid 1 whenever it sees none."
    ],
    [
        "Later bids cannot change seat 1's score, so Theorem 1.1 gives its bid. Its card is any of "
        "the $53 - n$ that it cannot see. If it sees a trump, only a higher trump wins, so "
        r"$p \le 12/43 < 5/11$. If it sees no trump and at most two cards, some side suit is out "
        "of sight. It leads, so it wins with any card of that suit and with any trump, and "
        r"$p \ge 26/51 > 5/11$."
    ],
)


def _change(usual: Solution, forehead: Solution, seat: int) -> float:
    return float(forehead.values[seat] - usual.values[seat])


def _row(title: str, usual: Solution, forehead: Solution) -> list[object]:
    cells = (points(each.values[seat]) for seat in (0, -1) for each in (usual, forehead))
    return [usual.rules.players, title, *cells]


def section(sources: Sources) -> list[Part]:
    games = [(title, Rules(n, trump=trump)) for title, trump in TRUMPS.items() for n in _SIZES]
    solved = [
        (title, sources.solve(rules), sources.solve(replace(rules, forehead=True)))
        for title, rules in games
    ]
    with_trump = [(usual, seen) for _, usual, seen in solved if usual.rules.has_trump_suit]
    gains, losses = (
        [sign * _change(*pair, seat) for pair in with_trump] for sign, seat in ((1, 0), (-1, -1))
    )
    return [
        Heading("The forehead hand"),
        "At some tables each player holds the one card to the forehead, and so sees every card but "
        "that one. With trump, seat 1 should bid 0 whenever it sees a trump, and so its bid often "
        f"tells another seat whether that seat holds one. With {runs(_SIZES)} players seat 1 then "
        f"scores {between(gains, rough)} points a hand more than usual, and the dealer "
        f"{between(losses, rough)} less.",
        _FIRST_BID,
        "Suppose that you sit in seat 2 and see no trump. If seat 1 bids 0 at a table of two or "
        "three, the trump that it saw is yours, and you are sure of the trick. Each later seat "
        "reasons in the same way: it keeps the cards with which all the earlier bids would have "
        "been made, and counts those that win. Solving the seats in turn like this gives an exact "
        "equilibrium. The dealer suffers, because whenever all the earlier bids are right, "
        "the hook forces the dealer into a wrong one.",
        checked(
            "5.5",
            f"{runs(_SIZES)} players, with trump",
            "Seat 1 scores more in the forehead hand than in the usual one, and the dealer scores "
            "less.",
            min(gains) > 0 and min(losses) > 0,
        ),
        table(
            "forehead",
            "Points per hand in the usual hand and in the forehead hand",
            ["Players", "Game", "Seat 1 usual", "Seat 1 forehead"]
            + ["Dealer usual", "Dealer forehead"],
            (_row(*each) for each in solved),
            "rlrrrr",
        ),
    ]
