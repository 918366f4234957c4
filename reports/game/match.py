"""A match as a document."""

from collections import Counter
from statistics import fmean
from typing import Any

from gametree.objective import Objective
from gametree.winning import has_reached
from reports.document import Block, Document, Table
from reports.game.words import interval_fields
from reports.words import counted, playing_for, plural, visible_error, with_error
from solver.analysis.intervals import CONFIDENCE, Interval
from solver.play.match import Match, Standing

_MEASURES = ("points_per_hand", "bids_made", "games_won", "lead", "achieved")
_FEW_DEALS = 10


def _points(found: Interval | None, sign: str = "") -> str:
    if found is None:
        return ""
    error = None if found.high is None else visible_error(found.high - found.value)
    return with_error(found.value, error, sign)


def _rate(found: Interval, digits: int) -> str:
    value, low, high = (None if each is None else f"{100 * each:.{digits}f}" for each in found)
    if low is not None and low == high and digits < 3:
        return _rate(found, digits + 1)
    return f"{value}%" if low is None else f"{value}% ({low}-{high})"


def _labels(match: Match) -> list[str]:
    """Bots of one name are told apart by their places."""
    uses = Counter(standing.name for standing in match.standings)
    return [
        standing.name if uses[standing.name] == 1 else f"{standing.name} #{place}"
        for place, standing in enumerate(match.standings, start=1)
    ]


def _blocks(match: Match, hide_habits: bool) -> list[Block]:
    named = list(zip(_labels(match), match.standings, strict=True))
    deals = f"{match.deals:,} {plural('deal', match.deals)}"
    summary = (
        f"The bots played {match.games:,} games: {deals} from seed {match.seed}, "
        f"{'each ' * (match.deals > 1)}played with every rotation of the seats."
    )
    if target := match.rules.play_to:
        summary += f" A game lasted {fmean(match.hands):.1f} hands on average."
        if short := sum(not has_reached(totals, target) for totals in match.totals):
            summary += (
                f" In {counted(short, 'game')} nobody had reached {target:,} after "
                f"{counted(len(match.rules.schedule), 'hand')}, the limit, so the leader won."
            )
    rows = [
        [name, _points(it.points_per_hand), _points(it.lead, "+")]
        + [_rate(it.bids_made, 1), _rate(it.games_won, 0)]
        for name, it in named
    ]
    note = (
        f"Each range is a {CONFIDENCE:.0%} confidence interval, which counts a deal's games as one "
        "sample. Bots that tie share the game."
        if match.deals > 1
        else f"One deal gives no confidence intervals. For those, play "
        f"more than {match.games} games."
    )
    means = [mean for _, it in named for mean in (it.points_per_hand, it.lead) if mean]
    if match.deals > 1 and any(mean.high is None for mean in means):
        note += " Points with no ± came out the same on every deal, which gives no interval."
    if 1 < match.deals < _FEW_DEALS:
        note += f" With only {deals}, the intervals are rough: play more games."
    note = f'"Against the first" is the lead over the first bot, in points a hand. {note}'
    columns = ["Bot", "Points a hand", "Against the first", "Bids made", "Games won"]
    blocks: list[Block] = [
        summary + " Habits were hidden from the other bots." * hide_habits,
        Table("Results", columns, rows, "lrrrr", note),
    ]
    forecasts = [
        [name, f"{it.predicted:.1%}", _rate(it.achieved, 1)] for name, it in named if it.achieved
    ]
    if forecasts:
        title = "How often the searching bots expected to make their bids, and did"
        blocks.append(Table(title, ["Bot", "Predicted", "Achieved"], forecasts, "lrr"))
    return blocks


def _fields(standing: Standing, is_flat: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": standing.name}
    for measure in _MEASURES:
        fields |= interval_fields(measure, getattr(standing, measure), is_flat)
    return fields | {"predicted": standing.predicted}


def match_document(
    match: Match, objective: Objective, effort: float, hide_habits: bool
) -> Document:
    inputs = {"objective": objective.name, "effort": effort, "hide_habits": hide_habits}
    return Document(
        f"Match: {match.rules.describe()}{playing_for(objective)}",
        lambda: _blocks(match, hide_habits),
        lambda: [
            {"bot": place} | _fields(standing, is_flat=True)
            for place, standing in enumerate(match.standings, start=1)
        ],
        lambda: {
            "rules": match.rules.to_json(),
            **inputs,
            "seed": match.seed,
            "games": match.games,
            "deals": match.deals,
            "confidence": CONFIDENCE,
            "standings": [_fields(standing, is_flat=False) for standing in match.standings],
            "totals": match.totals,
            "hands": match.hands,
        },
    )
