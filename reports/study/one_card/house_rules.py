"""How the bonus and the house rules move the one-card cut-offs."""

from dataclasses import replace

from gametree.rules import Rules
from gametree.scoring import SCHEMES
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.one_card.cut_offs import advice, spell_cut_off
from reports.study.phrases import runs, trend
from reports.study.sources import Sources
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


def _scheme_words(name: str, formula: str) -> str:
    made, missed = formula.split("; ")
    missed = {"tricks": "the tricks taken", "-miss": "minus the size of the miss"}.get(
        missed, missed
    )
    return f"Under {name}, a made bid scores {made}, and a missed bid scores {missed}."


def summary(sources: Sources) -> str:
    cut_offs = [turn_after(sources.solve(rules)).cut_off for rules in _BONUSES.values()]
    return f"Seat 1's cut-off {trend(cut_offs)} as the bonus for a made bid grows."


def section(sources: Sources) -> list[Part]:
    low, *_, high = _BONUSES
    least, most = (
        spell_cut_off(_STANDARD, turn_after(sources.solve(_BONUSES[bonus])).cut_off)
        for bonus in (low, high)
    )
    return [
        Heading("Other scoring, and house rules"),
        "By Theorem 1.1, a bonus of $B$ makes the threshold $B/(2B + 1)$. The extra point for the "
        "trick matters less as $B$ grows, and the threshold climbs towards one half. With "
        f"{_STANDARD.players} players and a bonus of {low}, seat 1 bids 1 on {least}. With a bonus "
        f"of {high}, it needs {most}.",
        "Other common ways of scoring also act only through their thresholds. A card that is "
        "turned up to set trump leaves the deck, so every card below it has one threat fewer. "
        "Removing the hook changes only the dealer's bid, and allowing free trump leads changes "
        "nothing, since seat 1 has only one card to lead. The appendix gives the cut-offs.",
    ]


def tables(sources: Sources) -> list[Part]:
    sizes = [f"{players} players" for players in _SIZES]
    first = {name: _first_seat(sources, rules) for name, rules in _VARIANTS.items()}
    later = {name: _later_seats(sources, rules) for name, rules in _VARIANTS.items()}
    return [
        table(
            "bonus-cut-offs",
            "Seat 1's cut-off with trump, by bonus",
            ["Bonus", "Threshold", *sizes],
            ([b, threshold(rules), *_first_seat(sources, rules)] for b, rules in _BONUSES.items()),
            "rr",
        ),
        table(
            "house-rules-seat-1",
            f"Seat 1's cut-off with trump and {runs(_SIZES)} players, by house rule",
            ["Rule", "Threshold", *sizes],
            ([name, threshold(rules), *first[name]] for name, rules in _VARIANTS.items()),
            "lr",
            " ".join(_scheme_words(name, formula) for name, formula in SCHEMES.items()),
        ),
        table(
            "house-rules-later-seats",
            f"Later cut-offs with trump and {_STANDARD.players} players, by house rule",
            ["Rule", *_LATER_TURNS],
            ([name, *cells] for name, cells in later.items()),
        ),
    ]
