"""How late in a game the standings matter, and how far to trust the model behind that."""

import numpy as np

from gametree.game.rules import GameRules
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.sources import Sources
from reports.words import counted
from solver.analysis import standings
from solver.analysis.intervals import Mean, mean_and_error
from solver.engine.forecaster import SAMPLES

_GAME = GameRules(4)
_TO_COME, _QUICK_TO_COME = (12, 8, 4, 2, 1, 0), (2, 0)
_GAMES, _QUICK_GAMES = 300, 24
_FRESH_GAMES = 10_000
_CLOSE = 5  # points between the first two players


def _gains(sources: Sources) -> dict[int, list[Mean]]:
    """By the hands to come: against points, against margin, and against margin in close games."""
    counts, games = (_QUICK_TO_COME, _QUICK_GAMES) if sources.quick else (_TO_COME, _GAMES)
    worth, hands, gains = standings.worth_of_standings, _GAME.hand_rules, {}
    for count in counts:
        found = sources.sampled(f"standings with {count} to come", worth, hands, count, games)
        points, margin, lead = (np.array(found[key]) for key in ("points", "margin", "lead"))
        gains[count] = list(map(mean_and_error, (points, margin, margin[lead <= _CLOSE])))
    return gains


def _percentage_points(found: Mean) -> str:
    return f"{100 * found[0]:.4f} ± {100 * found[1]:.4f}"


def summary(sources: Sources) -> str:
    gains = {count: in_close_games for count, (*_, (in_close_games, _)) in _gains(sources).items()}
    ratio = float(f"{gains[0] / gains[max(gains)]:.1g}")  # both gains are sampled
    return (
        f"In a close game, knowing the standings is worth about {ratio:g} "
        f"times as much in the last hand as it is with {counted(max(gains), 'hand')} to come."
    )


def timing_section(sources: Sources) -> list[Part]:
    gains = _gains(sources)
    games = _QUICK_GAMES if sources.quick else _GAMES
    return [
        Heading("How late the standings start to matter"),
        f"The bot played {games} games for {_GAME.players} players, and each was stopped with some "
        "hands still to come. The next hand was then replaced by a one-card hand, for which best "
        "responses can be computed. The table shows what one seat adds to its chance of winning by "
        "playing that hand to win, while the others ignore the standings.",
        "Early in a game every rival is about as dangerous as any other, so playing to win is "
        "nearly the same as playing for margin. The last two columns therefore show what the "
        f"standings themselves are worth. A game counts as close if at most {_CLOSE} points "
        f"separate the first two players. The real one-card hand has {max(_TO_COME)} hands to "
        "come. A larger hand has more decisions, so there may be more to gain in it.",
        table(
            "winning-timing",
            "Percentage points of winning chance that a seat gains in one hand",
            ["Hands to come", "Against points", "Against margin", "Against margin, close games"],
            ([count, *map(_percentage_points, found)] for count, found in gains.items()),
            "rrrr",
            "These are estimates, and each ± is a standard error over the games.",
        ),
    ]


def model_section(sources: Sources) -> list[Part]:
    parts: list[Part] = [
        Heading("The model of the hands to come"),
        f"With hands to come, the chances are estimates. The bot plays the rest of the game "
        f"{SAMPLES:,} times, and a seat's chance is the share of those runs that would leave it "
        "first. Close finishes are blurred a little, so that one more point always helps.",
    ]
    if sources.quick:
        return parts
    found = sources.sampled("calibration", standings.calibration, _GAME.hand_rules, _FRESH_GAMES)
    tenths = [standings.Tenth(*row) for row in found]
    worst = max(abs(tenth.won - tenth.predicted) for tenth in tenths)
    return [
        *parts,
        f"To test the model, the bot played {_FRESH_GAMES:,} fresh games, and every player's "
        "chance was forecast after every hand. In no tenth of the range did the forecasts and the "
        f"results differ by more than {100 * worst:.1f} percentage points. Players who are much "
        "stronger or weaker than each other would not fit so well.",
        table(
            "winning-calibration",
            f"Forecasts against results, with {_GAME.players} players",
            ["Forecasts", "Mean forecast", "Games won"],
            (
                [f"{it.forecasts:,}", f"{it.predicted:.1%}", f"{it.won:.1%} ± {100 * it.error:.1f}"]
                for it in tenths
            ),
            "rrr",
            "Each row is one tenth of the range, and each ± is a standard error.",
        ),
    ]
