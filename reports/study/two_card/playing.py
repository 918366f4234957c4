"""The chapter's sections on the lead, and on taking or ducking the first trick."""

from collections.abc import Sequence

from reports.document import Heading
from reports.study.content import Bullets, NamedTable, Part, table
from reports.study.two_card.games import AIMS, game_label, game_words
from reports.words import listed
from solver.analysis.sheets.play_rules import (
    ONE_OVER,
    ONE_UNDER,
    Dilemma,
    dilemmas,
    stronger_shares,
)
from solver.core.solution import Solution

_USUALLY, _NEARLY_ALWAYS = 0.6, 0.95
_NOTE = "A dash: the choice does not arise. Under, over: all the bids total less, or more, than 2."


def _shares(solutions: Sequence[Solution], dilemma: Dilemma) -> dict[Solution, list[float | None]]:
    return {s: stronger_shares(s, dilemma) for s in solutions if dilemma in dilemmas(s.rules)}


def _table(solutions: Sequence[Solution], dilemma: Dilemma, name: str, title: str) -> NamedTable:
    rows = [
        [game_label(solution.rules), *("-" if x is None else f"{abs(x):.0%}" for x in shares)]
        for solution, shares in _shares(solutions, dilemma).items()
    ]
    return table(f"two-card-{name}", title, ["Players", *AIMS], rows, "lrrrr", _NOTE)


def _verdict(share: float, weaker: str, stronger: str) -> str:
    rate, action = max(share, 1 - share), stronger if share > 0.5 else weaker
    if rate < _USUALLY:
        return "no one rule"
    return action if rate >= _NEARLY_ALWAYS else f"usually {action}"


def consensus(solutions: Sequence[Solution], dilemma: Dilemma, aim: int, *actions: str) -> str:
    """One verdict if the games agree, and otherwise the commonest with its exceptions."""
    games: dict[str, list[Solution]] = {}
    shares = {s: x for s, row in _shares(solutions, dilemma).items() if (x := row[aim]) is not None}
    if not shares:
        return "the choice does not arise"
    # The least one-sided game speaks for all those that lean its way.
    for solution, share in shares.items():
        games.setdefault(_verdict(share, *actions).removeprefix("usually "), []).append(solution)
    verdicts = {
        _verdict(min((shares[s] for s in group), key=lambda x: abs(x - 0.5)), *actions): group
        for group in sorted(games.values(), key=len, reverse=True)
    }
    usual, *others = verdicts
    exceptions = [
        f"for {listed([game_words(s.rules) for s in verdicts[each]])}, {each}" for each in others
    ]
    return usual + (f". The exceptions: {'; '.join(exceptions)}" if exceptions else "")


def _by_aim(solutions: Sequence[Solution], dilemma: Dilemma, *actions: str) -> Bullets:
    found = {name: consensus(solutions, dilemma, aim, *actions) for aim, name in enumerate(AIMS)}
    return Bullets([f"{name}: {words}." for name, words in found.items()])


def lead_section(solutions: Sequence[Solution]) -> list[Part]:
    side, trumps = Dilemma.LEAD_SIDE, Dilemma.LEAD_TRUMPS
    return [
        Heading("What to lead"),
        'Below, "under" and "over" say whether all the bids total less or more than 2. '
        "With one trump there is no choice: the side card must be led. From two side cards:",
        _by_aim(solutions, side, "lead low", "lead high"),
        "The two cards do different jobs. If the lead wins, the other card is led too, and needs "
        "only to beat its own suit and escape the trumps. If the lead loses, the other card wins "
        "only when the winner happens to lead its suit.",
        _table(solutions, side, "lead-side", "How often the higher of two side cards is led"),
        _table(solutions, trumps, "lead-trumps", "How often the higher of two trumps is led"),
    ]


def total_matters(solutions: Sequence[Solution]) -> str:
    """How the total of the bids sways a seat that bid 1 and can trump, in the largest game."""
    solution = [each for each in solutions if each.rules.has_trump_suit][-1]
    shares = stronger_shares(solution, Dilemma.TRUMP_WINS)
    under, over = shares[ONE_UNDER], shares[ONE_OVER]
    if under is None or over is None:
        return ""
    return (
        f"With {solution.rules.players} players, a seat that bid 1 and can win the first trick "
        f"with its only trump does so {over:.0%} of the time when the table has overbid, and "
        f"{under:.0%} when it has underbid."
    )


def duck_section(solutions: Sequence[Solution]) -> list[Part]:
    trump, higher = Dilemma.TRUMP_WINS, Dilemma.HIGHER_WINS
    return [
        Heading("When to take the first trick, and when to duck"),
        "A bid of 1 is the hard case, because whoever takes the first trick must lead to the "
        "second, and may win that too. The hook means that the bids never add up. If they are "
        "under, a spare trick is looking for an owner; if they are over, someone will go short. "
        + total_matters(solutions),
        "Void in the suit led, with one trump that would win so far:",
        _by_aim(solutions, trump, "duck", "trump it"),
        _table(solutions, trump, "trumping", "How often a lone winning trump is played"),
        "With two cards of the suit led, or two trumps, of which only the higher would win so far:",
        _by_aim(solutions, higher, "duck", "take it"),
        _table(solutions, higher, "taking", "How often the only winning card is played"),
        "Void, with two side cards, so that the trick is lost anyway:",
        _by_aim(solutions, Dilemma.DISCARD, "throw the lower", "throw the higher"),
    ]
