"""Chapter 1: the threshold, the closed form and seat 1's cut-offs."""

from itertools import groupby
from math import comb

from gametree.cards import NO_TRUMP
from gametree.rules import FULL_DECK, Rules
from reports.document import Heading
from reports.one_card_words import card_name
from reports.study.content import Chapter, Figure, Part, checked, table
from reports.study.figures import GREY, drawing, legend_above, to_figure
from reports.study.one_card import theorems
from reports.study.one_card.cut_offs import LEGEND, advice, name_cut_off, short_rank, spell_cut_off
from reports.study.one_card.games import TABLE_SIZES, TRUMPS, equilibria
from reports.study.phrases import runs
from reports.study.sources import Sources
from reports.words import percent
from solver.analysis.cut_offs.checks import closed_form_agrees
from solver.analysis.cut_offs.formulas import closed_form_cut_off, leader_win, threats, threshold
from solver.analysis.cut_offs.turns import SolvedTurn, ladder_cards, turn_after

_EXAMPLE = Rules(4)
_DRAWN = {2: "o", 3: "s", 4: "^", 6: "D", 10: "v"}  # markers, so that colour is not needed


def chapter(sources: Sources) -> Chapter:
    solutions = equilibria(sources), equilibria(sources, NO_TRUMP)
    trump, plain = ({n: turn_after(each) for n, each in some.items()} for some in solutions)
    answer = _answer(trump, plain)
    parts: list[Part] = [
        answer,
        Heading("The threshold"),
        "With one card each there is nothing to decide in the play, so the only decision is the "
        "bid. One test settles it for every seat.",
        theorems.THRESHOLD,
        Heading("Seat 1's chance of the trick"),
        "Order the cards from weakest to strongest: first the side cards by rank, and then the "
        "trumps by rank. A seat bids by a cut-off if it bids 1 on the cards from some point in "
        r"this order upwards, and 0 on the rest. As usual, $\binom{m}{k}$ is the number of ways to "
        "choose $k$ things from $m$.",
        theorems.FIRST_SEAT,
        _example(),
        checked(
            "1.3",
            f"{runs(TABLE_SIZES)} players, with and without trump",
            "For every card, this formula gives the same fraction as the solver, which counts the "
            "deals in another way.",
            all(closed_form_agrees(each) for some in solutions for each in some.values()),
        ),
        table(
            "seat-1-cut-offs",
            "The cards on which seat 1 bids 1",
            ["Players", *TRUMPS],
            ([n, advice(trump[n]), advice(plain[n])] for n in TABLE_SIZES),
            "rll",
            LEGEND,
        ),
    ]
    return Chapter("seat-1", "Seat 1", parts, {1: answer}, appendix=[_figure(), *_larger_tables()])


def _answer(trump: dict[int, SolvedTurn], plain: dict[int, SolvedTurn]) -> str:
    def cards(turn: SolvedTurn) -> str:
        return spell_cut_off(turn.rules, turn.cut_off)

    few, many, needed = _EXAMPLE.players, TABLE_SIZES[-1], threshold(_EXAMPLE)
    return (
        f"Seat 1 should bid 1 when its card takes the trick more than {needed} of the time "
        f"({percent(needed)}). With a trump suit, that means {cards(trump[few])} with {few} "
        f"players, and {cards(trump[many])} with {many}. Without trump, it means "
        f"{cards(plain[few])} with {few} players, and {cards(plain[many])} with {many}."
    )


def _example() -> str:
    rules, cards = _EXAMPLE, ladder_cards(_EXAMPLE)
    unseen, rivals = len(rules.deck) - 1, rules.players - 1
    cut_off = closed_form_cut_off(rules)
    above, below = (
        f"{card_name(rules, card)} has $b = {threats(rules, card)}$ and $p = "
        f"{comb(unseen - threats(rules, card), rivals)}/{comb(unseen, rivals)}$, which is "
        f"{percent(leader_win(rules, card))}"
        for card in (cards[cut_off], cards[cut_off - 1])
    )
    return (
        f"For example, with {rules.players} players the {above}, so it is worth a bid of 1. The "
        f"{below}, so it is not."
    )


def _figure() -> Figure:
    cards, needed = ladder_cards(_EXAMPLE), threshold(_EXAMPLE)
    with drawing(height=3.9) as figure:
        axes = figure.subplots()
        for players, marker in _DRAWN.items():
            wins = [100 * float(leader_win(Rules(players), card)) for card in cards]
            axes.plot(wins, marker=marker, markersize=4, label=str(players))
        axes.axhline(100 * float(needed), color="black", linestyle="--", label=f"p = {needed}")
        axes.axvline(_EXAMPLE.ranks - 0.5, color=GREY, linewidth=0.6)
        axes.set_xticks(range(len(cards)), [short_rank(card) for card in cards], fontsize=9)
        axes.set(
            xlabel="Seat 1's card: side cards on the left, trumps on the right",
            ylabel="Chance of the trick (%)",
            xlim=(-0.5, len(cards) - 0.5),
        )
        legend_above(figure, "Players")
        caption = (
            "Seat 1's chance of the trick. Bid 1 above the dashed line. Without trump, read the "
            "right half."
        )
        return to_figure("seat-1-chances", caption, figure)


def _larger_tables() -> list[Part]:
    def cut_offs(players: int) -> list[str]:
        tables = Rules(players), Rules(players, trump=NO_TRUMP)
        return [name_cut_off(rules, closed_form_cut_off(rules)) for rules in tables]

    sizes = range(TABLE_SIZES.stop, FULL_DECK + 1)
    rows = ([runs(alike), *names] for names, alike in groupby(sizes, cut_offs))
    return [
        "Theorem 1.2 needs no solver, so it gives the cut-off until the deck runs out.",
        table("seat-1-large-tables", "Seat 1 at larger tables", ["Players", *TRUMPS], rows),
    ]
