"""How the bonus and the house rules move the one-card cut-offs."""

from dataclasses import replace

from gametree.rules import Rules
from gametree.scoring import SCHEMES
from reports.document import Heading
from reports.study.content import Formula, Part, table
from reports.study.one_card.cut_offs import advice
from reports.study.phrases import runs, trend
from reports.study.sources import Sources
from reports.words import listed
from solver.analysis.cut_offs.formulas import threshold
from solver.analysis.cut_offs.turns import turn_after

_SIZES = range(3, 6)
_STANDARD = Rules(4)
_BONUSES = {bonus: replace(_STANDARD, scoring=f"{bonus} + bid") for bonus in (1, 2, 5, 10, 20)}
_VARIANTS = {
    **{name: replace(_STANDARD, scoring=name) for name in SCHEMES},
    "ace turned up": replace(_STANDARD, turned="AS"),
    "2 turned up": replace(_STANDARD, turned="2S"),
    "no hook": replace(_STANDARD, hook=False),
    "free trump leads": replace(_STANDARD, free_lead=True),
}
_LATER_TURNS = {"Seat 2 after 0": (0,), "Seat 2 after 1": (1,), "Seat 3 after 1,1": (1, 1)}


def _first_seat(sources: Sources, rules: Rules) -> list[str]:
    return [advice(turn_after(sources.solve(replace(rules, players=n)))) for n in _SIZES]


def _later_seats(sources: Sources, rules: Rules) -> list[str]:
    return [advice(turn_after(sources.solve(rules), bids)) for bids in _LATER_TURNS.values()]


def summary(sources: Sources) -> str:
    cut_offs = [turn_after(sources.solve(rules)).cut_off for rules in _BONUSES.values()]
    return f"Seat 1's cut-off {trend(cut_offs)} as the bonus for a made bid grows."


def section(sources: Sources) -> list[Part]:
    sizes = [f"{players} players" for players in _SIZES]
    first = {name: _first_seat(sources, rules) for name, rules in _VARIANTS.items()}
    later = {name: _later_seats(sources, rules) for name, rules in _VARIANTS.items()}
    usual = str(_STANDARD.scoring)
    idle = [
        f"“{name}”"
        for name in _VARIANTS
        if name != usual and (first[name], later[name]) == (first[usual], later[usual])
    ]
    return [
        Heading("The bonus"),
        "If a made bid scores B + bid, the argument of the first chapter gives",
        Formula("bid 1 when p > B / (2B + 1)"),
        "The extra point for the trick matters less as B grows, and the threshold climbs towards "
        f"one half. {summary(sources)}",
        table(
            "bonus-cut-offs",
            "Seat 1's cut-off with trump, by bonus",
            ["B", "Threshold", *sizes],
            ([b, threshold(rules), *_first_seat(sources, rules)] for b, rules in _BONUSES.items()),
            "rr",
        ),
        Heading("House rules"),
        "A scoring scheme acts only through its threshold. A card turned up to set trump leaves "
        "the deck, so there is one threat fewer to every card below it. "
        + (f"These move no cut-off in the two tables: {listed(idle)}." if idle else ""),
        table(
            "house-rules-seat-1",
            f"Seat 1's cut-off with trump and {runs(_SIZES)} players, by house rule",
            ["Rule", "Threshold", *sizes],
            ([name, threshold(rules), *first[name]] for name, rules in _VARIANTS.items()),
            "lr",
            "Scores for a bid made; missed: "
            + ", ".join(f"{name} ({formula})" for name, formula in SCHEMES.items())
            + ".",
        ),
        table(
            "house-rules-later-seats",
            f"Later cut-offs with trump and {_STANDARD.players} players, by house rule",
            ["Rule", *_LATER_TURNS],
            ([name, *cells] for name, cells in later.items()),
        ),
    ]
