"""Numbers and bids as every report writes them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from gametree.objective import POINTS, Objective
from gametree.rules import Bids
from solver.runtime.arrays import Number
from solver.runtime.events import Progress
from solver.runtime.units import duration

RARE_SLIP = "the advice assumes that someone made a rare slip"
OFF_PATH = f"This situation never arises if all follow the solution, so {RARE_SLIP}."
SIDE_CARD = "A side card is one that is not a trump."

_ROUNDING = 1e-9  # a smaller gain is the noise of floats


def percent(chance: Number) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(100 * chance):.1f}".removesuffix(".0") + "%"


def share(chance: Number) -> str:
    """A chance summed in floats, whose last digits are noise."""
    return percent(min(max(round(float(chance), 9), 0.0), 1.0))


def decimals(value: Number, places: int, sign: str = "") -> str:
    return f"{round(float(value), places) + 0.0:{sign}.{places}f}"  # no negative zero


def points(value: Number, signed: bool = False) -> str:
    return decimals(value, 3, "+" if signed and round(float(value), 3) else "")


def score(value: Number) -> str:
    return decimals(value, 2).rstrip("0").rstrip(".")


def action_name(action: int | str) -> str:
    return f"bid {action}" if isinstance(action, int) else f"play {action}"


def doing(action: int | str) -> str:
    return f"bidding {action}" if isinstance(action, int) else f"playing {action}"


def with_error(value: Number, error: float | None, sign: str = "") -> str:
    """`error` is None for a value that was not sampled."""
    return decimals(value, 2, sign) + ("" if error is None else f" ± {error:.2f}")


def visible_error(error: float) -> float:
    """For printing to two places, where 0.00 would claim a certainty."""
    return error and max(error, 0.01)


def payoff(objective: Objective, value: Number, error: float | None = None, places: int = 3) -> str:
    """A chance is shown in percent. `error` is None for a value that was not sampled."""
    if objective.is_chance:
        shown = f"{decimals(100 * value, 2)}%"
        return shown if error is None else f"{shown} ± {100 * error:.2f}"
    return decimals(value, places) if error is None else with_error(value, error)


def values_title(objective: Objective, verb: str = "Expected") -> str:
    if objective.is_chance:
        return "The chance of winning the game, from 0 to 1"
    return f"{verb} {objective.unit} per hand"


def gap(value: Number) -> str:
    """A gain or a NashConv, to the accuracy that matters at its size, and with no exponent."""
    if value >= 0.01:
        return points(value)
    if value < _ROUNDING:
        return "0"
    return f"{float(value):.5f}" if value >= 1e-5 else f"{Decimal(f'{float(value):.1g}'):f}"


def spell_bids(bids: Bids) -> str:
    return ",".join(map(str, bids)) or "none"


def after_bids(bids: Bids) -> str:
    return f"after {'a bid' if len(bids) == 1 else 'bids'} of {spell_bids(bids)}"


def spaced(items: Iterable[object]) -> str:
    """A list in one field of a record."""
    return " ".join(map(str, items))


def plural(noun: str, count: Number) -> str:
    return noun + "s" * (count != 1)


def counted(count: int, noun: str) -> str:
    return f"{count} {plural(noun, count)}"


def listed(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def seats_named(seats: Sequence[int]) -> str:
    return f"{plural('seat', len(seats))} {listed(list(map(str, seats)))}"


def either(words: Iterable[str]) -> str:
    return listed(list(words), "or")


def playing_for(objective: Objective) -> str:
    """For the end of a title. The usual objective goes without saying."""
    if objective.is_chance:
        return ", playing to win"
    return "" if objective == POINTS else f", playing for {objective}"


def progress_status(progress: Progress) -> str:
    parts = [] if progress.gap is None else [f"gap {progress.gap:.2g}"]
    if progress.seconds_left is not None:
        parts.append(f"about {duration(progress.seconds_left)} left")
    return ", ".join(parts)
