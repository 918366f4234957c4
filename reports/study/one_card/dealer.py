"""Chapter 3: the dealer's free bids, and the price of the hook."""

from gametree.cards import NO_TRUMP
from gametree.rules import Bids
from reports.document import Heading
from reports.one_card_words import describe_histories
from reports.study.content import Chapter, Part, checked, table
from reports.study.one_card import theorems
from reports.study.one_card.cut_offs import advice, name_range
from reports.study.one_card.examples import worked_example
from reports.study.one_card.games import TRUMPS, equilibria
from reports.study.phrases import between, rough, runs
from reports.study.sources import Sources
from reports.words import percent, points
from solver.analysis.cut_offs.effects import DealerRecord
from solver.analysis.cut_offs.turns import free_turns
from solver.core.solution import Solution

_FEWEST_ONES = 2  # that leave the dealer a choice


def chapter(sources: Sources) -> Chapter:
    solutions = equilibria(sources)
    trump = {players: DealerRecord.of(each) for players, each in solutions.items()}
    plain = {n: DealerRecord.of(each) for n, each in equilibria(sources, NO_TRUMP).items()}
    choosing = {players: record for players, record in trump.items() if record.free}
    both = [*trump.values(), *plain.values()]
    answer = (
        "Yes, but rarely: it takes two or more earlier bids of 1, and a high trump. With "
        f"{runs(choosing)} players, the hook leaves the dealer free to choose in "
        f"{between((it.free for it in choosing.values()), percent)} of hands, and the dealer "
        f"chooses 1 in {between((it.chooses_one for it in choosing.values()), percent)} of all "
        "hands. "
        "Without trump the dealer is never free."
    )
    parts: list[Part] = [
        answer,
        Heading("When the dealer has a choice"),
        theorems.FREE_DEALER,
        theorems.DEALER_DOES,
        table(
            "dealer-choices",
            "The dealer's free bids, with trump",
            ["Players", "Is free", "Chooses 1", "Cut-off after two bids of 1"],
            (
                [n, percent(it.free), percent(it.chooses_one), _after_two(solutions[n])]
                for n, it in choosing.items()
            ),
            "rrrl",
            "Both percentages are shares of all hands. Where a range is given, the cut-off depends "
            "on who bid 1, and the appendix gives each case.",
        ),
        *worked_example("the dealer", solutions[min(choosing)], (1,) * _FEWEST_ONES),
        Heading("What the hook costs"),
        "Without the hook the other seats would bid just as before, by Theorem 2.1. So its cost is "
        "what the dealer would gain by choosing freely after the same bids. With "
        f"{runs(trump)} players, that is {between((it.hook_cost for it in both), rough)} points a "
        "hand.",
        checked(
            "3.3",
            f"{runs(trump)} players, with and without trump",
            "More of that cost comes from being forced to bid 1 than from being forced to bid 0.",
            all(record.hook_costs[1] > record.hook_costs[0] for record in both),
        ),
    ]
    appendix = [
        _cut_off_table(solutions),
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
        table(
            "hook-cost",
            "Points per hand that the hook takes from the dealer",
            ["Players", *TRUMPS],
            ([n, points(trump[n].hook_cost), points(plain[n].hook_cost)] for n in trump),
            "rrr",
        ),
    ]
    return Chapter("dealer", "The dealer", parts, {3: answer}, appendix=appendix)


def _after_two(solution: Solution) -> str:
    turns = free_turns(solution, [solution.rules.players])
    return name_range(solution.rules, (it.cut_off for it in turns if sum(it.bids) == _FEWEST_ONES))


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
        f"After three or more bids of 1, the cut-off is {names}.",
    )
