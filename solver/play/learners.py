"""What whole games and score sheets show of each player's bidding."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from gametree.game.records import GameRecord
from solver.analysis.intervals import Interval
from solver.habits.evidence import Evidence, Watched, evidence_in
from solver.habits.game_files import player_in
from solver.habits.leanings import Lean
from solver.habits.portraits import MAX_BIDS, MISS_CHANCE, portrait
from solver.search.learning import instant_bids


@dataclass(frozen=True)
class LearnedHabit(Watched):
    """A lean is the tricks bid beyond the solver's bid, on average, with its 95% interval."""

    player: str
    description: str  # what follows the name, as in "bids 0.6 too many on average"
    is_clear: bool  # whether it claims any habit
    bids: int  # that were learned from
    bids_with_cards: int
    left_out: Mapping[str, int]  # the other bids, by reason
    lean: Interval | None = None  # None with no bids
    bid_minus_taken: float | None = None  # the plain mean, where the tricks are known
    setting: str | None = None  # where the lean is clearly largest, as in "as dealer"
    setting_lean: Interval | None = None
    style: str | None = None  # a built-in habit that makes most of the bids


def _interval(lean: Lean) -> Interval:
    reach = lean.reach(MISS_CHANCE)
    return Interval(lean.mean, lean.mean - reach, lean.mean + reach)


def _learned(evidence: Evidence) -> LearnedHabit:
    name, bids, left_out = evidence.name, evidence.bids[-MAX_BIDS:], dict(evidence.left_out)
    if older := len(evidence.bids) - len(bids):
        left_out[f"older than the last {MAX_BIDS:,}"] = older
    if not bids:
        return LearnedHabit(evidence, name, "has made no bid to learn from", False, 0, 0, left_out)
    found = portrait(bids, instant_bids)
    overall, is_claimed, peak = found.leaning
    misses = [it.bid - it.tricks for it in bids if it.tricks is not None]
    return LearnedHabit(
        evidence,
        name,
        found.words,
        bool(is_claimed or peak or found.style),
        len(bids),
        sum(it.hand is not None for it in bids),
        left_out,
        _interval(overall),
        fmean(misses) if misses else None,
        peak.setting.words if peak else None,
        _interval(peak.inside) if peak else None,
        found.style,
    )


def learn_from(games: Iterable[GameRecord], player: str | int | None = None) -> list[LearnedHabit]:
    """For one player, or each in the order first met. A game may be unfinished or lack cards."""
    found = evidence_in(games)
    return list(map(_learned, found if player is None else [player_in(found, player)]))
