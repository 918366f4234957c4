"""One printable page of one-card rules for a table size."""

from gametree.cards import NO_TRUMP
from gametree.rules import Rules
from gametree.schedule import game_schedule
from reports.study.content import Chapter, Part, table
from reports.study.one_card.cut_offs import LEGEND, ONES_BEFORE, name_cut_off
from reports.study.one_card.games import TRUMPS, by_trump
from reports.study.phrases import name_seats, runs, small
from reports.study.sources import Sources
from solver.analysis.cut_offs.simple_rules import AIM, SimpleRule, simple_rules


def sheet(sources: Sources, players: int) -> Chapter:
    tables = {title: Rules(players, trump=trump) for title, trump in TRUMPS.items()}
    found = {title: simple_rules(sources.solve(rules)) for title, rules in tables.items()}
    is_plain = dict(game_schedule(players))[1] == NO_TRUMP
    name = f"one-card-sheet-{players}"
    parts: list[Part] = [
        "Find your seat, and count the bids of 1 before you. Bid 1 with the cards shown, and "
        f"otherwise 0. In a whole game of Cutthroat for {players}, this hand is played "
        f"{'without' if is_plain else 'with'} trump.",
        *(
            table(
                by_trump(name, title),
                f"{title}: bid 1 with",
                ["Seat", *ONES_BEFORE, "Cost"],
                (_row(tables[title], rule) for rule in found[title]),
                "llllr",
            )
            for title in tables
        ),
        LEGEND,
        "Cost is the points per hand that a seat loses by using this sheet in place of its best "
        "bids, against equilibrium opponents. It is computed exactly, and listed seat by seat "
        "where seats differ. " + verdict(found),
    ]
    return Chapter(name, f"Cheat sheet: one card, {players} players", parts, is_sheet=True)


def verdict(found: dict[str, list[SimpleRule]]) -> str:
    misses = []
    for title, rules in found.items():
        costs = (cost for rule in rules for cost in rule.costs)
        if seats := [seat for seat, cost in enumerate(costs, 1) if cost >= AIM]:
            misses.append(f"{name_seats(seats)} ({title.lower()})")
    if misses:
        return f"The aim of a cost under {float(AIM)} is missed for {'; '.join(misses)}."
    return f"Every cost is under {float(AIM)}."


def _row(rules: Rules, rule: SimpleRule) -> list[str]:
    last = rule.seats[-1]

    def cell(ones: int) -> str:
        if ones >= last:
            return "–"
        legal = rules.legal_bids([1] * ones + [0] * (last - 1 - ones))
        return name_cut_off(rules, rule.cut_offs[ones]) if legal[1:] else f"must bid {legal[0]}"

    costs = [small(cost) for cost in rule.costs]
    shown = ", ".join(costs) if len(set(costs)) > 1 else costs[0]
    seats = "Dealer" if last == rules.players else runs(rule.seats)
    return [seats, *map(cell, range(len(ONES_BEFORE))), shown]
