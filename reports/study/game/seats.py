"""The chapter's sections on the dealer's handicap and on the starting seat."""

import numpy as np

from gametree.rules import FULL_DECK, Rules
from reports.document import Heading
from reports.study.content import Figure, Part, table
from reports.study.figures import GREY, drawing, legend_above, to_figure
from reports.study.game.evidence import MAIN_TABLE, GameEvidence, plus_minus, win_rate
from reports.study.phrases import TRUMP_LABELS, between, how_many, rough, runs
from reports.study.sources import Sources
from reports.words import listed
from solver.analysis.intervals import Mean, differ
from solver.play.experiments import TRUMP_KINDS, handicaps


def _handicaps(evidence: GameEvidence) -> dict[tuple[str, int], list[Mean]]:
    """By trump and players, from one card up."""
    return {
        (trump, players): found["handicaps"][trump]
        for trump in TRUMP_KINDS
        for players, found in evidence.seats.items()
    }


def dealer_answer(evidence: GameEvidence) -> str:
    found = evidence.seats[MAIN_TABLE]["handicaps"][Rules.trump]
    at = [f"{found[cards - 1][0]:z.1f} with {cards}" for cards in (3, 5, len(found))]
    return (
        f"With {MAIN_TABLE} players and trump, the dealer's handicap is {found[0][0]:z.1f} points "
        f"a hand with one card, {listed(at)}."
    )


def _figure(evidence: GameEvidence) -> Figure:
    with drawing() as figure:
        panels = dict(
            zip(TRUMP_KINDS, figure.subplots(1, len(TRUMP_KINDS), sharey=True), strict=True)
        )
        for (trump, players), found in _handicaps(evidence).items():
            sizes, values = range(1, len(found) + 1), [value for value, _ in found]
            panels[trump].plot(sizes, values, "o-", markersize=3, label=f"{players} players")
        for trump, axes in panels.items():
            ticks = range(1, FULL_DECK // min(evidence.seats) + 1, 2)
            axes.set(title=TRUMP_LABELS[trump].capitalize(), xlabel="Cards each", xticks=ticks)
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.grid(axis="y", alpha=0.3)
        panels[Rules.trump].set(ylabel="Points per hand")
        legend_above(figure)
        caption = "The dealer's handicap by the size of the hand."
        return to_figure("game-dealer", caption, figure)


def dealer_section(evidence: GameEvidence, sources: Sources) -> list[Part]:
    found = _handicaps(evidence)
    every = [handicap for column in found.values() for handicap in column]
    behind = sum(handicap[0] > 0 and differ(handicap) for handicap in every)
    ahead = sum(handicap[0] < 0 and differ(handicap) for handicap in every)
    rows = [
        [cards, *(rough(it[cards - 1][0]) if cards <= len(it) else "" for it in found.values())]
        for cards in range(1, max(map(len, found.values())) + 1)
    ]
    values = (sources.solve(Rules(players, trump=trump)).values for trump, players in found)
    exact = ["1, exactly", *(rough(handicaps(np.array([each]))[0]) for each in values)]
    columns = ["Cards", *(f"{players}, {TRUMP_LABELS[trump]}" for trump, players in found)]
    return [
        Heading("The dealer's handicap"),
        "The dealer hears every bid, but is hooked. Its handicap is how far it falls short of the "
        "mean of the other seats. It is clearly behind "
        f"in {how_many(behind, len(every))} kinds of hand below, and clearly ahead in "
        f"{ahead or 'none'}.",
        _figure(evidence),
        table(
            "game-dealer",
            "The dealer's handicap in points a hand, by the number of players and trump",
            columns,
            [exact, *rows],
            "r" * len(columns),
            f"The first row is the exact equilibrium. The rest are of {2 * evidence.sizes.games:,} "
            f"hands each, with standard errors of {between((e for _, e in every), rough)}.",
        ),
    ]


def _ends(leads: list[Mean]) -> tuple[int, int]:
    """The worst and the best starting seat, from 0."""
    worst, *_, best = sorted(range(len(leads)), key=lambda seat: leads[seat][0])
    return worst, best


def start_answer(evidence: GameEvidence) -> str:
    found = evidence.seats[MAIN_TABLE]
    worst, best = _ends(found["leads"])
    if not differ(found["leads"][best], found["leads"][worst]):
        return f"In a game for {MAIN_TABLE}, no starting seat is clearly better than another."
    gap = found["leads"][best][0] - found["leads"][worst][0]
    return (
        f"Over a game for {MAIN_TABLE}, starting in seat {best + 1} is worth {gap:.1f} points more "
        f"than in seat {worst + 1}, and wins {found['wins'][best][0]:.0%} of games to its "
        f"{found['wins'][worst][0]:.0%}."
    )


def start_section(evidence: GameEvidence) -> list[Part]:
    rows, unequal = [], []
    for players, found in evidence.seats.items():
        worst, best = _ends(found["leads"])
        unequal += [players] * differ(found["leads"][best], found["leads"][worst])
        first_dealer, one_card_dealer = players - 1, (FULL_DECK // players - 2) % players
        for seat, (lead, wins) in enumerate(zip(found["leads"], found["wins"], strict=True)):
            deals = ["the first hand"] * (seat == first_dealer)
            deals += ["the one-card hand"] * (seat == one_card_dealer)
            row = [players, seat + 1, plus_minus(lead), win_rate(wins)]
            rows.append([*row, " and ".join(deals)])
    spreads = between((found["spread"] for found in evidence.seats.values()), "{:.0f}".format)
    tables = f"with {runs(unequal)} players" if unequal else "at none of these tables"
    return [
        Heading("Does the starting seat matter?"),
        "The deal goes round, but the players do not deal the same hands, or always equally many. "
        f"The best and worst seats clearly differ {tables}. For scale, "
        f"luck gives a player's total a standard deviation of {spreads} points.",
        table(
            "game-starting-seats",
            f"Each seat of the first hand, over {evidence.sizes.games:,} games among equal bots",
            ["Players", "Seat", "Points above the table's mean", "Games won (%)", "Deals"],
            rows,
            "rrrrl",
        ),
    ]
