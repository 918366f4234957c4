"""Chapter 1: the threshold, the closed form and seat 1's cut-offs."""

from itertools import groupby
from math import comb

from gametree.cards import NO_TRUMP
from gametree.rules import FULL_DECK, Rules
from reports.document import Heading
from reports.one_card_words import card_name
from reports.study.content import Bullets, Chapter, Figure, Formula, Part, table
from reports.study.figures import GREY, drawing, legend_above, to_figure
from reports.study.one_card.cut_offs import LEGEND, advice, name_cut_off, short_rank, spell_cut_off
from reports.study.one_card.games import TABLE_SIZES, TRUMPS, equilibria
from reports.study.phrases import runs, trend
from reports.study.sources import Sources
from reports.words import percent
from solver.analysis.cut_offs.formulas import closed_form_cut_off, leader_win, threats, threshold
from solver.analysis.cut_offs.turns import SolvedTurn, ladder_cards, turn_after

_EXAMPLE = Rules(4)
_DRAWN = {2: "o", 3: "s", 4: "^", 6: "D", 10: "v"}  # markers, so that colour is not needed


def chapter(sources: Sources) -> Chapter:
    trump = {n: turn_after(each) for n, each in equilibria(sources).items()}
    plain = {n: turn_after(each) for n, each in equilibria(sources, NO_TRUMP).items()}
    answer = _answer(trump, plain)
    parts: list[Part] = [
        answer,
        table(
            "seat-1-cut-offs",
            "The cards on which seat 1 bids 1",
            ["Players", *TRUMPS],
            ([n, advice(trump[n]), advice(plain[n])] for n in TABLE_SIZES),
            "rll",
            LEGEND,
        ),
        *_threshold(),
        *_closed_form(),
        _figure(),
        *_larger_tables(),
    ]
    return Chapter("seat-1", "Seat 1", parts, {1: answer})


def _answer(trump: dict[int, SolvedTurn], plain: dict[int, SolvedTurn]) -> str:
    def cards(turn: SolvedTurn) -> str:
        return spell_cut_off(turn.rules, turn.cut_off)

    few, many, needed = _EXAMPLE.players, TABLE_SIZES[-1], threshold(_EXAMPLE)
    return (
        f"Seat 1 should bid 1 when its card wins more than {needed} of the time "
        f"({percent(needed)}). The cut-off {trend([turn.cut_off for turn in trump.values()])} as "
        f"the table grows: {cards(trump[few])} for {few} players, {cards(trump[many])} for {many}. "
        f"Without trump it is {cards(plain[few])} for {few} players and {cards(plain[many])} "
        f"for {many}."
    )


def _threshold() -> list[Part]:
    (zero, _), (_, one) = _EXAMPLE.scores
    needed = threshold(_EXAMPLE)
    return [
        Heading(f"Why {needed}"),
        f"With one card there is nothing to decide in the play. Let p be your chance of taking the "
        f"trick. A bid of 1 scores {one} if you take it, and a bid of 0 scores {zero} if you do "
        "not. So 1 is the better bid when",
        Formula(f"{one}p > {zero}(1 − p)\n{one + zero}p > {zero}\np > {needed}"),
        "The same test serves every seat. Only p changes.",
    ]


def _closed_form() -> list[Part]:
    rules, cards = _EXAMPLE, ladder_cards(_EXAMPLE)
    unseen, rivals = len(rules.deck) - 1, rules.players - 1
    cut_off = closed_form_cut_off(rules)
    examples = [
        f"The {card_name(rules, card)} has b = {threats(rules, card)}, so p = "
        f"{comb(unseen - threats(rules, card), rivals)}/{comb(unseen, rivals)} = "
        f"{percent(leader_win(rules, card))}. "
        f"Bid {int(leader_win(rules, card) > threshold(rules))}."
        for card in (cards[cut_off], cards[cut_off - 1])
    ]
    return [
        Heading("The chance of winning"),
        f"Seat 1 has heard no bids, so the other n − 1 cards are a random choice from {unseen}. "
        "It wins if none of them is among the b cards that beat its lead. With C(m, k) for the "
        "number of ways to choose k things from m,",
        Formula(f"p = C({unseen} − b, n − 1) / C({unseen}, n − 1)"),
        Bullets(
            [
                "For a trump, b counts the higher trumps.",
                f"For a side card, b counts the higher cards of its suit and all {rules.ranks} "
                "trumps.",
                "Without trump, b counts the higher cards of its suit. So any lead is as strong as "
                "a trump of the same rank would be.",
            ]
        ),
        f"With {rules.players} players:",
        Bullets(examples),
    ]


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
        Heading("Larger tables"),
        "The formula needs no solver, so it goes on until the deck runs out.",
        table("seat-1-large-tables", "Seat 1 at larger tables", ["Players", *TRUMPS], rows),
    ]
