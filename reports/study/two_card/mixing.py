"""The chapter's section on where an equilibrium needs chance."""

from collections.abc import Sequence

from gametree.cards import spell
from gametree.symmetry import hand_classes
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.phrases import seat_words
from reports.study.two_card.games import LARGEST_TABLE, game_label, game_words
from reports.two_card.hands import CLEAR
from reports.words import listed, points, share, spell_bids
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
    bids = listed([f"{bid} ({share(chance)})" for bid, chance in enumerate(chances) if chance])
    after = f" after {spell_bids(earlier)}" if earlier else ""
    return (
        f"Bids are mixed most for {game_words(rules)}: {share(_mixed_share(solution))} of them. "
        f"There {seat_words(rules, len(earlier))}, holding {spell(hand_classes(rules).hands[hand])}"
        f"{after}, bids {bids}."
    )


def _verdict(gaps: dict[Solution, tuple[float, float]]) -> str:
    sentences = []
    players = max(solution.rules.players for solution in gaps)
    for place, choice in enumerate(("bids", "cards")):
        worst = max(gaps, key=lambda solution: gaps[solution][place])
        gap = gaps[worst][place]
        size = "matters" if gap >= _MATTERS else "matters little"
        sentences.append(
            f"Mixing the {choice} {size}: without it, the seats could gain up to {points(gap)} "
            f"points per hand between them ({game_words(worst.rules)})."
        )
    return " ".join([*sentences, f"This was measured for up to {players} players."])


def mixing_section(solutions: Sequence[Solution]) -> list[Part]:
    gaps = {
        solution: (gap_with_pure_bids(solution), gap_with_pure_play(solution))
        for solution in solutions
        if solution.rules.players < LARGEST_TABLE
    }
    rows = [
        [game_label(s.rules), share(_mixed_share(s)), points(s.nash_conv)]
        + ([*map(points, gaps[s])] if s in gaps else ["-", "-"])
        for s in solutions
    ]
    note = (
        "The last three columns add up what each seat could gain by its best reply: in the "
        "equilibrium, if every hand always made its commonest bid, and if it always played its "
        "commoner card (even splits stay even)."
    )
    note += " A dash: not computed, as it takes too long." * (len(gaps) < len(solutions))
    columns = ["Players", "Bids mixed", "As solved", "Pure bids", "Pure cards"]
    return [
        Heading("Where mixing matters"),
        _verdict(gaps),
        "A seat mixes only between choices that are worth the same, so against opponents who do "
        "not adapt it may pick either. Mixing can keep a bid or a card from saying "
        "too much about the hand to opponents who do. "
        + _example(max(solutions, key=_mixed_share)),
        table("two-card-mixing", "What mixing protects", columns, rows, "lrrrr", note),
    ]
