"""The one-card hand when all bid at once."""

from dataclasses import replace

from reports.document import Heading
from reports.study.content import Part, checked, proved, table
from reports.study.one_card.cut_offs import LEGEND, advice
from reports.study.one_card.games import TABLE_SIZES, TRUMPS, equilibria
from reports.study.phrases import between, rough, runs
from reports.study.sources import Sources
from reports.words import points
from solver.analysis.cut_offs.turns import turn_after
from solver.core.solution import Solution

_BLIND_BIDS = proved(
    "Theorem 5.2",
    [
        "Suppose that all bid at once, and that seat 1 leads. Whatever the others do, seat 1 "
        "should bid as it does in the usual game. Every other seat should bid as seat 1 would with "
        "a trump, and should bid 0 with any other card. No seat but the dealer can score more than "
        "it does when the bids are made in turn."
    ],
    [
        "A seat has heard nothing, so its chance of the trick depends only on its card, and "
        "Theorem 1.1 gives its bid. Seat 1 hears nothing in the usual game either. A trump wins "
        "unless another seat holds a higher one, whoever leads, so with a trump every seat has the "
        "chance of Theorem 1.2. Any other card wins for a later seat only if seat 1 holds a lower "
        r"card of the same suit. There are at most 12 of those, so $p \le 12/51 < 5/11$.",
        "When the bids are made in turn, any seat but the dealer is free to ignore what it hears "
        "and to bid in just this way. Its score would be the same, as that depends only on its own "
        "bid and the deal. Its best reply scores at least as much.",
    ],
)


def _dealer_gain(in_turn: Solution, at_once: Solution) -> float:
    return float(at_once.values[-1] - in_turn.values[-1])


def _worst_loss(in_turn: Solution, at_once: Solution) -> float:
    return float(max(old - new for old, new in zip(in_turn.values, at_once.values, strict=True)))


def _row(in_turn: Solution, at_once: Solution) -> list[object]:
    cut_offs = (advice(turn_after(at_once, (0,) * seat)) for seat in (0, 1))
    dealer = (points(each.values[-1]) for each in (in_turn, at_once))
    return [at_once.rules.players, *cut_offs, *dealer, points(_worst_loss(in_turn, at_once))]


def section(sources: Sources) -> list[Part]:
    pairs = [
        (usual, sources.solve(replace(usual.rules, bidding="together")))
        for trump in TRUMPS.values()
        for usual in equilibria(sources, trump).values()
    ]
    gains = [_dealer_gain(*pair) for pair in pairs]
    return [
        Heading("When all bid at once"),
        "At some tables everyone bids at the same moment, so no bid is heard and there is no hook. "
        "Seat 1 should then bid as usual, and the others should bid 1 only on a trump that is good "
        f"enough for seat 1. With {runs(TABLE_SIZES)} players the dealer gains "
        f"{between(gains, rough)} points a hand, and no other seat loses more than "
        f"{rough(max(_worst_loss(*pair) for pair in pairs))}.",
        _BLIND_BIDS,
        checked(
            "5.3",
            f"{runs(TABLE_SIZES)} players, with and without trump",
            "The dealer scores more when all bid at once: escaping the hook is worth more than "
            "hearing the bids.",
            min(gains) > 0,
        ),
        table(
            "all-at-once",
            "All bid at once, with trump: the cut-offs, and the points per hand",
            ["Players", "Seat 1", "Other seats", "Dealer in turn", "Dealer at once", "Worst loss"],
            (_row(*pair) for pair in pairs if pair[0].rules.has_trump_suit),
            "rllrrr",
            "The worst loss is the most that any seat gives up by not hearing the earlier bids. "
            + LEGEND.replace("Each entry", "A cut-off"),
        ),
    ]
