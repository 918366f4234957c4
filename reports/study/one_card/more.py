"""Chapter 5: the best seat, playing for margin, and house rules."""

from gametree.cards import NO_TRUMP
from reports.document import Heading
from reports.study.content import Chapter, Figure, Part, checked, table
from reports.study.figures import BLUE, GREEN, VERMILION, drawing, legend_above, to_figure
from reports.study.one_card import all_at_once, forehead, house_rules, margin
from reports.study.one_card.games import TABLE_SIZES, TRUMPS, by_trump, equilibria
from reports.study.phrases import between, name_seats, rough, runs
from reports.study.sources import Sources
from reports.words import points
from solver.core.solution import Solution


def chapter(sources: Sources) -> Chapter:
    solutions = {title: equilibria(sources, trump) for title, trump in TRUMPS.items()}
    every = [solution for some in solutions.values() for solution in some.values()]
    behind = [max(each.values) - each.values[-1] for each in every]
    lowest = checked(
        "5.1",
        f"{runs(TABLE_SIZES)} players, with and without trump",
        "The dealer scores less than every other seat.",
        all(each.values[-1] < min(each.values[:-1]) for each in every),
    )
    answer = (
        f"The seats are far from equal: with {runs(TABLE_SIZES)} players the dealer does worst, "
        f"{between(behind, rough)} points a hand behind the best seat. {margin.summary(sources)} "
        f"{house_rules.summary(sources)}"
    )
    parts: list[Part] = [
        answer,
        Heading("Which seat is best"),
        "Three things set a seat's worth. Seat 1's card sets the suit, later seats hear more "
        f"bids, and the dealer is hooked. With trump, {best_seats(equilibria(sources))}. Without "
        f"trump, {best_seats(equilibria(sources, NO_TRUMP))}.",
        lowest,
        _figure(solutions),
        *margin.section(sources),
        *house_rules.section(sources),
        *all_at_once.section(sources),
        *forehead.section(sources),
    ]
    appendix = [
        *(_values(title, some) for title, some in solutions.items()),
        *margin.tables(sources),
        *house_rules.tables(sources),
    ]
    return Chapter("more-on-one-card", "More on one card", parts, {5: answer}, appendix=appendix)


def _best(solution: Solution) -> list[int]:
    values = solution.values
    return [seat for seat, value in enumerate(values, 1) if value == max(values)]


def best_seats(solutions: dict[int, Solution]) -> str:
    sizes: dict[str, list[int]] = {}
    for players, solution in solutions.items():
        best = _best(solution)
        if best != [1] and best == [players - 1]:
            place = "the seat just before the dealer does best"
        elif best == list(range(2, players)):
            place = "the seats between seat 1 and the dealer tie for best"
        else:
            place = f"{name_seats(best)} {'tie for' if best[1:] else 'does'} best"
        sizes.setdefault(place, []).append(players)
    return ", and ".join(f"{place} with {runs(some)} players" for place, some in sizes.items())


def _values(title: str, solutions: dict[int, Solution]) -> Part:
    rows = (
        [n, runs(_best(each)), *map(points, (max(each.values), each.values[0], each.values[-1]))]
        for n, each in solutions.items()
    )
    return table(
        by_trump("seat-values", title),
        f"{title}: points per hand",
        ["Players", "Best seat", "Its score", "Seat 1", "Dealer"],
        rows,
        "rlrrr",
    )


def _figure(solutions: dict[str, dict[int, Solution]]) -> Figure:
    with drawing() as figure:
        panels = figure.subplots(1, len(solutions), sharey=True)
        for axes, (title, some) in zip(panels, solutions.items(), strict=True):
            values = {n: [float(value) for value in each.values] for n, each in some.items()}
            middle = [(n, value) for n, seats in values.items() for value in seats[1:-1]]
            first, last = ([seats[place] for seats in values.values()] for place in (0, -1))
            axes.plot(list(values), first, "o-", color=BLUE, markersize=5, label="Seat 1")
            axes.plot(*zip(*middle, strict=True), "_", color=GREEN, ms=11, label="Seats between")
            axes.plot(list(values), last, "s-", color=VERMILION, markersize=5, label="Dealer")
            axes.set(title=title, xlabel="Players", xticks=TABLE_SIZES)
            axes.grid(axis="y", alpha=0.3)
        panels[0].set(ylabel="Points per hand", ylim=(0, None))
        legend_above(figure)
        caption = "What each seat scores in the one-card hand when everyone bids well."
        return to_figure("seat-values", caption, figure)
