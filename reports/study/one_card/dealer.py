"""Chapter 3: the dealer's free bids, and the price of the hook."""

from gametree.cards import NO_TRUMP
from gametree.rules import Bids
from reports.document import Heading
from reports.one_card_words import describe_histories
from reports.study.content import Bullets, Chapter, Part, table
from reports.study.one_card.cut_offs import advice, spell_cut_off
from reports.study.one_card.games import TRUMPS, equilibria
from reports.study.phrases import between, how_many, rough, runs
from reports.study.sources import Sources
from reports.words import percent, points
from solver.analysis.cut_offs.effects import DealerRecord
from solver.analysis.cut_offs.formulas import threshold
from solver.analysis.cut_offs.turns import free_turns
from solver.core.solution import Solution

_FEWEST_ONES = 2  # that leave the dealer a choice


def chapter(sources: Sources) -> Chapter:
    solutions = equilibria(sources)
    trump = {players: DealerRecord.of(each) for players, each in solutions.items()}
    plain = {n: DealerRecord.of(each) for n, each in equilibria(sources, NO_TRUMP).items()}
    both = [*trump.values(), *plain.values()]
    answer = (
        f"{free_ones(solutions)} Without trump it {_when(plain)}. The hook costs the dealer "
        f"{between((record.hook_cost for record in both), rough)} points a hand."
    )
    free = max(record.free for record in plain.values())
    worse_one = sum(record.hook_costs[1] > record.hook_costs[0] for record in both)
    parts: list[Part] = [
        answer,
        Heading("When the dealer has a choice"),
        "The bids may not add up to 1, which leaves three cases.",
        Bullets(
            [
                "Nobody has bid 1. The dealer must bid 0, even with the ace of trumps.",
                "One seat has bid 1. The dealer must bid 1, however poor the card.",
                "Two or more have bid 1. The dealer is free, and should bid 1 exactly when the "
                f"chance of beating them all is above {threshold(solutions[2].rules)}.",
            ]
        ),
        _cut_off_table(solutions),
        Heading("How often"),
        table(
            "dealer-frequencies",
            "The dealer's bid as a share of all hands, with trump",
            ["Players", "Forced 0", "Forced 1", "Free 0", "Free 1"],
            (
                [n, *map(percent, (*it.forced, it.free - it.chooses_one, it.chooses_one))]
                for n, it in trump.items()
            ),
            "rrrrr",
        ),
        "Without trump the dealer "
        + (f"has a choice in up to {percent(free)} of hands." if free else "never has a choice."),
        Heading("What the hook costs"),
        "Take the hook away and the other seats bid as before, since the dealer's bid cannot "
        "change their scores. Its cost is therefore what the dealer would gain by choosing freely "
        f"after the same bids. The forced 1 costs more than the forced 0 in "
        f"{how_many(worse_one, len(both))} cases below.",
        table(
            "hook-cost",
            "Points per hand that the hook takes from the dealer",
            ["Players", *TRUMPS],
            ([n, points(trump[n].hook_cost), points(plain[n].hook_cost)] for n in trump),
            "rrr",
        ),
    ]
    return Chapter("dealer", "The dealer", parts, {3: answer})


def free_ones(solutions: dict[int, Solution]) -> str:
    rates = {
        n: rate for n, each in solutions.items() if (rate := DealerRecord.of(each).chooses_one)
    }
    if not rates:
        return "A free bid of 1 is never right for the dealer."
    smallest = solutions[min(rates)]
    lowest = min(turn.cut_off for turn in free_turns(smallest, [min(rates)]))
    return (
        "The dealer is free only after two or more bids of 1, and should then bid 1 on a high "
        f"enough card ({spell_cut_off(smallest.rules, lowest)} with {min(rates)} players). With "
        f"trump and {runs(rates)} players, that happens in {between(rates.values(), percent)} of "
        "hands."
    )


def _when(records: dict[int, DealerRecord]) -> str:
    sizes = [players for players, record in records.items() if record.chooses_one]
    return f"happens with {runs(sizes)} players" if sizes else "never happens"


def _cut_off_table(solutions: dict[int, Solution]) -> Part:
    after_two: dict[tuple[int, int, str], list[Bids]] = {}
    after_more = set()
    for players, solution in solutions.items():
        for turn in free_turns(solution, [players]):
            if sum(turn.bids) == _FEWEST_ONES:
                after_two.setdefault((players, turn.cut_off, advice(turn)), []).append(turn.bids)
            else:
                after_more.add((turn.cut_off, advice(turn)))
    names = " or ".join(name for _, name in sorted(after_more))
    return table(
        "dealer-cut-offs",
        "The dealer's cut-off after two bids of 1, with trump",
        ["Players", "Earlier bids", "Bid 1 with"],
        ([n, describe_histories(bids), name] for (n, _, name), bids in sorted(after_two.items())),
        "r",
        f"After any more bids of 1 that arise in equilibrium, the cut-off is {names}.",
    )
