"""For a table of people: how strong the weaker bots are, and how well habits are learned."""

import json
from itertools import pairwise
from typing import NamedTuple

from benchmarks.measurement import Measurement
from benchmarks.ours import Ours
from solver.habits.leanings import FALSE_CLAIMS
from solver.habits.portraits import NO_HABIT

MATCH_GAMES = 40
_LEVELS = "solver", "medium", "easy", "trump+greedy"  # strongest first


class LearningTrial(NamedTuple):
    has_cards: bool
    lineup: tuple[str | None, ...]  # each player's habit
    expected: tuple[str | None, ...]  # words that describe each; None if any claim is false
    trials: int
    games: int = 1  # in each trial

    @property
    def title(self) -> str:
        habits = ", ".join(f"`{habit or 'solver'}`" for habit in self.lineup)
        kind = "game" if self.has_cards else "score sheet"
        source = f"{self.games} {kind}{'s' * (self.games > 1)}"
        return f"Habits claimed from {source} of {habits}, {self.trials} times over"


_NOBODY = (None,) * 4
_MANY, _FEW = "too many", "too few"
_LEANING = ("solver+1", None, "solver-1", None), (_MANY, None, _FEW, None)
_SOMETIMES = "50%solver+1,solver+0"
_AS_DEALER = "examples/habits/bold_dealer.toml"
TRIALS = {
    "sheet-noise": LearningTrial(False, _NOBODY, _NOBODY, 250),
    "sheet-play": LearningTrial(False, ("greedy", None, "duck", "solver+0+random"), _NOBODY, 100),
    "sheet": LearningTrial(False, *_LEANING, 100),
    "sheets": LearningTrial(
        False, (_SOMETIMES, None, _AS_DEALER, None), (_MANY, None, "as dealer", None), 40, 4
    ),
    "game-noise": LearningTrial(True, _NOBODY, _NOBODY, 25, 2),
    "game": LearningTrial(
        True, (_SOMETIMES, None, "trump", None), (_MANY, None, "for each trump", None), 30
    ),
    "games": LearningTrial(
        True, (_AS_DEALER, None, "solver-1", None), ("as dealer", None, _FEW, None), 10, 4
    ),
}


def measure_claims(ours: Ours, trial: LearningTrial) -> Measurement:
    kind = "cards" if trial.has_cards else "sheet"
    finished = ours.worker("habits.py", kind, json.dumps(trial.lineup), trial.trials, trial.games)
    notes, unfounded = [], list[bool]()
    for player, (habit, words) in enumerate(zip(trial.lineup, trial.expected, strict=True)):
        claims = [table[player][0] for table in finished.report]
        if words:
            notes.append(f"`{habit}` found {sum(words in claim for claim in claims)} times")
        else:
            unfounded += (claim != NO_HABIT for claim in claims)
    text = "; ".join([*notes, f"{sum(unfounded)} false claims in {len(unfounded):,} players"])
    note, fault = ("", text) if sum(unfounded) > FALSE_CLAIMS * len(unfounded) else (text, "")
    return Measurement(finished.seconds, finished.memory, note, fault=fault)


def measure_levels(ours: Ours) -> Measurement:
    finished = ours.worker("levels.py", ",".join(_LEVELS), MATCH_GAMES)
    scores = dict(zip(_LEVELS, finished.report, strict=True))
    text = "points a hand: " + ", ".join(
        f"`{bot}` {value:.2f} ± {high - value:.2f}" for bot, (value, _, high) in scores.items()
    )
    is_ordered = all(stronger[1] > weaker[2] for stronger, weaker in pairwise(scores.values()))
    note, fault = (text, "") if is_ordered else ("", f"the levels overlap; {text}")
    return Measurement(finished.seconds, finished.memory, note, fault=fault)
