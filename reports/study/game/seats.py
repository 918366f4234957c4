"""The chapter's sections on the dealer's handicap and on the starting seat."""

import numpy as np

from gametree.rules import FULL_DECK, Rules
from reports.document import Heading
from reports.study.content import Figure, Section, table
from reports.study.figures import GREY, drawing, legend_above, to_figure
from reports.study.game.evidence import MAIN_TABLE, GameEvidence, plus_minus, win_rate
from reports.study.phrases import TRUMP_LABELS, between, game_words, how_many, rough, runs
from reports.study.sources import Sources
from solver.analysis.cut_offs.turns import turn_after
from solver.analysis.intervals import Mean, differ
from solver.play.experiments import TRUMP_KINDS, handicaps

_MIDDLING = 5  # cards


def _handicaps(evidence: GameEvidence) -> dict[tuple[str, int], list[Mean]]:
    """By trump and players, from one card up."""
    return {
        (trump, players): found["handicaps"][trump]
        for trump in TRUMP_KINDS
        for players, found in evidence.seats.items()
    }


def dealer_answer(evidence: GameEvidence) -> str:
    found = [it for it, _ in evidence.seats[MAIN_TABLE]["handicaps"][Rules.trump]]
    one, larger = found[0], max(found[_MIDDLING - 1 :])
    trails = "falls less far" if larger < one else "stays"
    return (
        f"In larger hands, which are only estimated, the dealer {trails} "
        f"behind: with {MAIN_TABLE} players and trump it trails the others by {one:.1f} points a "
        f"hand with one card, and by at most {larger:.1f} with {_MIDDLING} cards or more."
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


def against_exact(rules: Rules, sampled: Mean, exact: float, bot: float, best: float) -> str:
    """Why a one-card handicap differs.

    `bot` and `best` are how often seat 1 bids 1, and are used only without trump.
    """
    words = (
        f"For {game_words(rules)}, the bot's figure is {plus_minus(sampled)} and the exact one is "
        f"{rough(exact)}."
    )
    # Without trump the dealer repeats seat 1's bid, and a forced 1 is worth less than a 0.
    if not rules.has_trump_suit and (bot - best) * (sampled[0] - exact) > 0:
        words += (
            f" There the bot in seat 1 bids 1 on {bot:.0%} of hands, where the equilibrium does so "
            f"on {best:.0%}. The dealer must repeat that bid, and so is forced to bid 1 "
            f"{'more' if bot > best else 'less'} often."
        )
    return words


def dealer_section(evidence: GameEvidence, sources: Sources) -> Section:
    found = _handicaps(evidence)
    solved = {(trump, n): sources.solve(Rules(n, trump=trump)) for trump, n in found}
    exact = {key: float(handicaps(np.array([it.values]))[0]) for key, it in solved.items()}
    apart = [
        against_exact(
            it.rules,
            found[key][0],
            exact[key],
            evidence.first_bids[it.rules.players],
            float(turn_after(it).bids_one),
        )
        for key, it in solved.items()
        if differ(found[key][0], (exact[key], 0))
    ]
    comparison = (
        "The one-card hand is also solved exactly, which tests the bot. The two figures agree, "
        f"within sampling error, at {how_many(len(found) - len(apart), len(found))} tables."
    )
    comparison += " The bot's bids are not quite those of the equilibrium." * bool(apart)
    ahead = [
        (players, cards)
        for (_, players), column in found.items()
        for cards, handicap in enumerate(column, 1)
        if handicap[0] < 0 and differ(handicap)
    ]
    reversal = "The dealer is never clearly ahead."
    if ahead:
        players, cards = zip(*ahead, strict=True)
        reversal = (
            f"The dealer is clearly ahead only with {runs(players)} players, in some hands of "
            f"{min(cards)} cards or more."
        )
    rows = [
        [cards, *(rough(it[cards - 1][0]) if cards <= len(it) else "" for it in found.values())]
        for cards in range(1, max(map(len, found.values())) + 1)
    ]
    columns = ["Cards", *(f"{players}, {TRUMP_LABELS[trump]}" for trump, players in found)]
    errors = between((error for column in found.values() for _, error in column), rough)
    every = table(
        "game-dealer",
        "The dealer's handicap in points a hand, by the number of players and trump",
        columns,
        [["1, exactly", *map(rough, exact.values())], *rows],
        "r" * len(columns),
        "The first row is the exact equilibrium. The rest are the bot's play, which can differ "
        f"from it, on {2 * evidence.sizes.games:,} hands each. Their standard errors are {errors}.",
    )
    words = (
        "The dealer's handicap is how far its score falls short of the mean of the other seats. "
        "The dealer hears every bid, but is hooked. With one card the hook usually leaves no "
        f"choice at all, while with many cards it bars only one bid of many. {reversal}"
    )
    heading = Heading("The dealer's handicap")
    return Section([heading, words, _figure(evidence), " ".join([comparison, *apart])], [every])


def _ends(leads: list[Mean]) -> tuple[int, int]:
    """The worst and the best starting seat, from 0."""
    worst, *_, best = sorted(range(len(leads)), key=lambda seat: leads[seat][0])
    return worst, best


def start_answer(evidence: GameEvidence) -> str:
    found = evidence.seats[MAIN_TABLE]
    worst, best = _ends(found["leads"])
    if not differ(found["leads"][best], found["leads"][worst]):
        return (
            f"A sample of {evidence.sizes.games:,} whole games shows no clearly best starting seat."
        )
    gap = found["leads"][best][0] - found["leads"][worst][0]
    return (
        f"Over a whole game for {MAIN_TABLE}, the best starting seat is worth {gap:.1f} points "
        f"more than the worst, out of about {found['total']:.0f}."
    )


def start_section(evidence: GameEvidence) -> Section:
    rows, unequal, dealing = [], [], []
    for players, found in evidence.seats.items():
        worst, best = _ends(found["leads"])
        first_dealer, one_card_dealer = players - 1, (FULL_DECK // players - 2) % players
        if differ(found["leads"][best], found["leads"][worst]):
            unequal.append(players)
            dealing += [players] * (worst == one_card_dealer)
        for seat, (lead, wins) in enumerate(zip(found["leads"], found["wins"], strict=True)):
            deals = ["the first hand"] * (seat == first_dealer)
            deals += ["the one-card hand"] * (seat == one_card_dealer)
            row = [players, seat + 1, plus_minus(lead), win_rate(wins)]
            rows.append([*row, " and ".join(deals)])
    spreads = between((found["spread"] for found in evidence.seats.values()), "{:.0f}".format)
    words = (
        "A whole game starts with as many cards as the deck allows, goes down by one card a hand "
        "to a single card, and comes back up. The deal goes round, but the players do not deal the "
        "same hands, or always equally many. "
    )
    if unequal:
        words += f"The best and worst starting seats clearly differ with {runs(unequal)} players. "
    else:
        words += "This sample shows no clear difference between the starting seats. "
    if dealing:
        words += (
            f"With {runs(dealing)} players, the worst is the one that deals the one-card hand. "
        )
    words += f"For scale, luck gives a player's total a standard deviation of {spreads} points."
    every = table(
        "game-starting-seats",
        f"Each seat of the first hand, over {evidence.sizes.games:,} games among equal bots",
        ["Players", "Seat", "Points above the table's mean", "Games won (%)", "Deals"],
        rows,
        "rrrrl",
    )
    return Section([Heading("Does the starting seat matter?"), words], [every])
