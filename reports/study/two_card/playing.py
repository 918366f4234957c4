"""The chapter's section on which card to play first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import NamedTable, Section, table
from reports.study.phrases import game_words, runs, trump_words
from reports.study.two_card.games import AIMS, UNDER_AND_OVER, game_label
from reports.words import listed
from solver.analysis.sheets.play_rules import (
    ONE_OVER,
    ONE_UNDER,
    Dilemma,
    dilemmas,
    stronger_shares,
)
from solver.core.solution import Solution

_NEARLY_ALWAYS = 0.9
_EVEN = 0.02  # how near to a half a share must be to show no preference
_NONE = "–"


class PlayChoice(NamedTuple):
    name: str  # of its table in the appendix
    situation: str
    weaker: str
    stronger: str
    counted: str  # the stronger play, to follow "How often a seat"


_CHOICES = {
    Dilemma.LEAD_SIDE: PlayChoice(
        "lead-side",
        "Leading from two side cards",
        "lead low",
        "lead high",
        "leads the higher of two side cards",
    ),
    Dilemma.LEAD_TRUMPS: PlayChoice(
        "lead-trumps",
        "Leading from two trumps",
        "lead low",
        "lead high",
        "leads the higher of two trumps",
    ),
    Dilemma.TRUMP_WINS: PlayChoice(
        "trumping",
        "Unable to follow suit, with one trump that would win so far",
        "duck",
        "trump it",
        "that cannot follow suit plays its one trump, when that would win so far",
    ),
    Dilemma.HIGHER_WINS: PlayChoice(
        "taking",
        "Following with two cards of one suit, of which only the higher would win so far",
        "duck",
        "take it",
        "plays the higher of two cards of one suit, when only that would win so far",
    ),
    Dilemma.DISCARD: PlayChoice(
        "discard",
        "Unable to follow suit, with two side cards",
        "throw low",
        "throw high",
        "that cannot follow suit throws the higher of two side cards",
    ),
}

Shares = Mapping[Rules, float]  # how often the stronger card goes first, in each game


def _shares(solutions: Sequence[Solution], dilemma: Dilemma) -> dict[Rules, list[float | None]]:
    return {s.rules: stronger_shares(s, dilemma) for s in solutions if dilemma in dilemmas(s.rules)}


def _play(shares: Sequence[float], weaker: str, stronger: str) -> str:
    """For games that all lean one way."""
    is_firm = all(max(share, 1 - share) >= _NEARLY_ALWAYS for share in shares)
    return "usually " * (not is_firm) + (stronger if shares[0] > 0.5 else weaker)


def rule_of_play(shares: Shares, weaker: str, stronger: str) -> str:
    """One rule if the games agree. If not, a rule for each side, named by what divides them."""
    if shares and all(abs(share - 0.5) < _EVEN for share in shares.values()):
        return "either card"
    sides: dict[bool, list[Rules]] = {}
    for rules, share in shares.items():
        sides.setdefault(share > 0.5, []).append(rules)
    groups = list(sides.values())
    plays = [_play([shares[rules] for rules in group], weaker, stronger) for group in groups]
    if len(groups) < 2:
        return "".join(plays) or _NONE

    def divides(feature: str) -> bool:
        one, other = ({getattr(rules, feature) for rules in group} for group in groups)
        return not one & other

    if divides("trump"):
        names = [trump_words(group[0]) for group in groups]
    elif divides("players"):
        names = [f"with {runs(rules.players for rules in group)} players" for group in groups]
    else:
        rare = min(groups, key=len)
        named = f"for {listed(list(map(game_words, rare)))}"
        names = [named if group is rare else "otherwise" for group in groups]
    rules_of_play = sorted(zip(plays, names, strict=True), key=lambda it: it[1] == "otherwise")
    return "; ".join(map(" ".join, rules_of_play))


def _rules_table(solutions: Sequence[Solution]) -> NamedTable:
    rows = []
    for dilemma, choice in _CHOICES.items():
        found = _shares(solutions, dilemma)
        by_aim = (
            {rules: share for rules, row in found.items() if (share := row[aim]) is not None}
            for aim in range(len(AIMS))
        )
        cells = (rule_of_play(shares, choice.weaker, choice.stronger) for shares in by_aim)
        rows.append([choice.situation, *cells])
    note = (
        f"{UNDER_AND_OVER} A plain rule is followed at least {_NEARLY_ALWAYS:.0%} of the time in "
        "every game solved, and “usually” means more than half the time. A dash means that the "
        "choice does not arise. The appendix gives the percentages."
    )
    return table(
        "two-card-play", "How to play to the first trick", ["Situation", *AIMS], rows, "", note
    )


def _shares_table(solutions: Sequence[Solution], dilemma: Dilemma) -> NamedTable:
    rows = [
        [game_label(rules), *(_NONE if x is None else f"{abs(x):.0%}" for x in shares)]
        for rules, shares in _shares(solutions, dilemma).items()
    ]
    choice = _CHOICES[dilemma]
    title = f"How often a seat {choice.counted}"
    return table(f"two-card-{choice.name}", title, ["Players", *AIMS], rows, "lrrrr")


def _one_trump(solutions: Sequence[Solution]) -> tuple[int, float, float] | None:
    """The largest table, and how often a bid of 1 trumps there when it is under, and over."""
    solution = [each for each in solutions if each.rules.has_trump_suit][-1]
    shares = stronger_shares(solution, Dilemma.TRUMP_WINS)
    under, over = shares[ONE_UNDER], shares[ONE_OVER]
    return None if under is None or over is None else (solution.rules.players, under, over)


def total_matters(solutions: Sequence[Solution]) -> str:
    found = _one_trump(solutions)
    if not found or not found[1] < 0.5 < found[2]:
        return ""
    return (
        "The new skill is in the play, where a seat that bid 1 should ask whether the table has "
        "bid too many tricks or too few."
    )


def play_section(solutions: Sequence[Solution]) -> Section:
    example = ""
    if found := _one_trump(solutions):
        example = (
            " With {} players, a seat that bid 1 and could trump the first trick does so {:.0%} of "
            "the time when the table is under, and {:.0%} when it is over."
        ).format(*found)
    return Section(
        [
            Heading("Which card to play"),
            "A leader with one trump has no choice, as the side card must be led. Otherwise the "
            "two cards do different jobs. If the lead wins, the other card is led too, and needs "
            "only to beat its own suit and escape the trumps. If the lead loses, a side card wins "
            "the second trick only when the winner happens to lead its suit.",
            "A bid of 1 is the hard case, because whoever takes the first trick must lead to the "
            "second, and may win that too. The hook ensures that the bids never add up to 2. If "
            "they are under 2, somebody will take a trick too many. If they are over, somebody "
            f"will go short.{example}",
            _rules_table(solutions),
        ],
        [_shares_table(solutions, dilemma) for dilemma in _CHOICES],
    )
