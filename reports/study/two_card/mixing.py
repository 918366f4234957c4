"""The chapter's section on where an equilibrium needs chance."""

from collections.abc import Sequence

from gametree.cards import spell
from gametree.symmetry import hand_classes
from reports.document import Heading
from reports.study.content import Section, table
from reports.study.phrases import bids_words, game_words, seat_words
from reports.study.two_card.games import LARGEST_TABLE, game_label
from reports.two_card.hands import CLEAR
from reports.words import listed, points, share
from solver.analysis.equilibria import gap_with_pure_bids, gap_with_pure_play, mixed_rates
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution

_MATTERS = 0.05  # points per hand


def _mixed_share(solution: Solution) -> float:
    return float(mixed_rates(solution, CLEAR).sum() / solution.rules.players)


def _example(solution: Solution) -> str:
    rules, rates = solution.rules, mixed_rates(solution, CLEAR)
    if not rates.any():
        return "No bid is mixed in any of these games."
    node, hand = divmod(int(rates.round(12).argmax()), rates.shape[1])
    earlier = bid_tree(rules).nodes[node]
    chances = [row[hand] for row in solution.strategy.bid_chances(earlier)]
    bids = listed([f"{bid} with chance {share(it)}" for bid, it in enumerate(chances) if it])
    after = f" after {bids_words(earlier)}" if earlier else ""
    return (
        f"At most {share(_mixed_share(solution))} of bids are mixed, in the game for "
        f"{game_words(rules)}. There, for example, {seat_words(rules, len(earlier))} holding "
        f"{spell(hand_classes(rules).hands[hand])}{after} bids {bids}."
    )


def _verdict(gaps: dict[Solution, tuple[float, float]]) -> str:
    bids, cards = (max(pair[place] for pair in gaps.values()) for place in (0, 1))
    players = max(solution.rules.players for solution in gaps)
    return (
        f"Mixing matters{' little' * (max(bids, cards) < _MATTERS)} here. With up to {players} "
        f"players, if every hand always made its commonest bid, the seats could gain at most "
        f"{points(bids)} points a hand between them by exploiting that. If every hand always "
        f"played its commoner card, they could gain at most {points(cards)}."
    )


def mixing_section(solutions: Sequence[Solution]) -> Section:
    gaps = {
        solution: (gap_with_pure_bids(solution), gap_with_pure_play(solution))
        for solution in solutions
        if solution.rules.players < LARGEST_TABLE
    }
    rows = [
        [game_label(s.rules), share(_mixed_share(s)), points(s.nash_conv)]
        + ([*map(points, gaps[s])] if s in gaps else ["–", "–"])
        for s in solutions
    ]
    note = (
        "The last three columns add up what each seat could gain by its best reply. The first is "
        "for the equilibrium. In the second every hand always makes its commonest bid, and in the "
        "third it always plays its commoner card, though even splits stay even."
    )
    note += " A dash marks a figure that is too slow to compute." * (len(gaps) < len(solutions))
    columns = ["Players", "Bids mixed", "As solved", "Unmixed bids", "Unmixed cards"]
    return Section(
        [
            Heading("Does it pay to be unpredictable?"),
            "A seat mixes when it chooses at random between bids or cards that are worth the same. "
            "That can keep its choice from saying too much about its hand. "
            + _example(max(solutions, key=_mixed_share)),
            _verdict(gaps),
        ],
        [table("two-card-mixing", "What mixing protects", columns, rows, "lrrrr", note)],
    )
