"""The flags that commands share, and the rules that they add up to."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Annotated, Any

from typer import Option

from cutthroat.cli.output import note
from gametree.errors import InputError
from gametree.files.rules import (
    PRESETS,
    SCHEDULE_KEYS,
    Settings,
    as_dealt,
    combined_settings,
    game_settings,
    no_players,
    no_turned_card,
    with_stand_in,
)
from gametree.game.rules import rotated
from gametree.objective import Objective, parse_objective
from gametree.rules import Rules
from gametree.scoring import SCHEMES
from gametree.winning import Win
from reports.formats import FORMATS, parse_format
from reports.words import either

Format = Annotated[
    str,
    Option(
        "--format",
        metavar="NAME",
        callback=parse_format,
        help=f"How to print the result: {either(FORMATS)}.",
    ),
]
_OBJECTIVE_HELP = (
    "What to play for: points, margin (the lead over the others' mean score) or win (the chance "
    "of winning the game)."
)
GameObjective = Annotated[str | None, Option(metavar="NAME", help=_OBJECTIVE_HELP)]
Target = Annotated[
    float | None,
    Option(
        metavar="GAP",
        help="Solve until what the seats could gain by changing strategy (the NashConv) "
        "adds up to no more than this. The default is 0.001, but 0.003 for 4 "
        "players with 2 cards and 0.0005 for win.",
    ),
]
Habits = Annotated[
    list[str] | None,
    Option(
        "--habit",
        metavar="SEAT=HABIT",
        help="Give a seat a habit, such as trump, coin, zero, max, greedy, random, "
        "trump+greedy, a .toml or .csv file, or a saved solution (see docs/habits.md). "
        "Repeat the flag for more seats.",
    ),
]
Seat = Annotated[int | None, Option(metavar="N", help="Show this seat in detail.")]
Bids = Annotated[str | None, Option(metavar="LIST", help="The bids so far, as in 1,0.")]
Played = Annotated[str | None, Option(metavar="CARDS", help="Every card played so far, in order.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same samples.")]
Effort = Annotated[
    float,
    Option(metavar="X", help="Multiply the samples in an estimate, and so its time, by this."),
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
_AROUND_THE_WORK = 0.5  # seconds, for starting Python and for printing


def _time_for_work(limit: float | None) -> float | None:
    """A limit that is not positive is passed on whole, to be refused."""
    return limit if limit is None or not limit > 0 else max(limit - _AROUND_THE_WORK, 1e-9)


MaxTime = Annotated[
    float | None,
    Option(
        metavar="SECONDS",
        help="Stop after this long, and print the result so far.",
        callback=_time_for_work,
    ),
]


class FlagGroup:
    """Its fields are flags, and are None wherever the flag was not given."""

    def given(self) -> Settings:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class RuleFlags(FlagGroup):
    players: Annotated[
        int | None, Option("-n", "--players", metavar="N", help="The number of players.")
    ] = None
    cards: Annotated[
        int | None, Option(metavar="N", help="The number of cards each. The default is 1.")
    ] = None
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT",
            help="The trump suit: S (the default), H, D or C, or NT for no trump, or AT for "
            "All-Trump.",
        ),
    ] = None
    suits: Annotated[
        int | None, Option(metavar="N", help="Use only this many suits, from 1 to 4.")
    ] = None
    ranks: Annotated[
        int | None, Option(metavar="N", help="Use only this many of the top ranks, from 1 to 13.")
    ] = None
    turned: Annotated[
        str | None,
        Option(
            metavar="CARD",
            help="The card that is turned up to set trump, or none. It is out of play.",
        ),
    ] = None
    hook: Annotated[
        bool | None,
        Option(
            "--hook/--no-hook",
            help="Whether the dealer is barred from making the bids add up to the number of "
            "tricks.",
        ),
    ] = None
    free_lead: Annotated[
        bool | None, Option("--free-lead/--no-free-lead", help="Let trump be led at any time.")
    ] = None
    scoring: Annotated[
        str | None,
        Option(
            metavar="SCHEME",
            help=f"How a hand is scored: {either(SCHEMES)}. "
            "Or give formulas for a made and a missed bid, as in '10 + bid; -miss'.",
        ),
    ] = None
    hook_from: Annotated[
        int | None,
        Option(metavar="N", help="Apply the hook only to hands of this many cards or more."),
    ] = None
    first_lead: Annotated[
        str | None,
        Option(
            metavar="WHO",
            help="Who leads the first trick: left (seat 1, the default), dealer or highest-bid.",
        ),
    ] = None
    bidding: Annotated[
        str | None,
        Option(
            metavar="HOW",
            help="How the seats bid: in-turn (the default), or together, all at once and with "
            "no hook.",
        ),
    ] = None
    forehead: Annotated[
        bool | None,
        Option(
            "--forehead/--no-forehead",
            help="In a one-card hand, let each seat see every card but its own.",
        ),
    ] = None
    play_to: Annotated[
        int | None,
        Option(metavar="SCORE", help="End the game after the hand in which a total reaches this."),
    ] = None
    # These are known to every command, so that it can refuse them by name.
    decks: Annotated[int | None, Option(hidden=True)] = None
    jokers: Annotated[int | None, Option(hidden=True)] = None
    wizards: Annotated[bool | None, Option("--wizards", hidden=True)] = None
    source: Annotated[
        str | None,
        Option(
            "--rules",
            metavar="FILE",
            help=f"A .toml file of house rules, or the preset {either(PRESETS)}. "
            "Other flags override it.",
        ),
    ] = None

    def __post_init__(self) -> None:
        if (self.hook or self.hook_from) and str(self.bidding).strip().lower() == "together":
            flag = "--hook-from" if self.hook_from else "--hook"
            note(f"There is no hook when all bid at once, so {flag} has no effect.")

    def chosen(self) -> Settings:
        """What the flags and the file say. `turned` is True if they turn up an unnamed card."""
        given = self.given()
        given.pop("play_to", None)  # it belongs to the objective
        settings = combined_settings(given.pop("source", None), given)
        if "players" not in settings:
            raise no_players("-n 4")
        return settings

    def has_own_schedule(self) -> bool:
        """Whether the rules file or preset chooses the sizes or the trumps of a game's hands."""
        settings = game_settings(self.source, {})
        return any(map(settings.get, [*SCHEDULE_KEYS, *SCHEDULE_KEYS.values(), "turned"]))

    def settings(self, cards: int) -> Settings:
        """The arguments of `Rules` for a real hand, where it matters which card is turned up."""
        settings = as_dealt(self.chosen() | {"cards": cards})
        if settings.get("turned") is True:
            raise no_turned_card()
        return settings

    def rules(self) -> Rules:
        """The rules for a question about every hand."""
        settings = as_dealt(self.chosen())
        rules = Rules(**with_stand_in(settings))
        if settings.get("turned") is True:
            note(
                f"These rules turn up a different card each hand, and {rules.turned} stands in for "
                "it here. Any other card gives the same game, except that each trump from its rank "
                "upward is named one rank higher. Use --turned to choose the card."
            )
        return rules


@dataclass(frozen=True)
class ObjectiveFlags:
    objective: Annotated[
        str,
        Option(
            metavar="NAME",
            help=f"{_OBJECTIVE_HELP} With win, also give --scores.",
        ),
    ] = "points"
    scores: Annotated[
        str | None,
        Option(
            metavar="LIST",
            help="When playing to win, give the totals so far, seat 1 first, as in 40,45,44.",
        ),
    ] = None
    to_come: Annotated[
        str | None,
        Option(
            metavar="SIZES",
            help="When playing to win, give the sizes of the hands after this one, as in "
            "2..13. By default this hand is the last.",
        ),
    ] = None
    trumps_to_come: Annotated[
        str | None,
        Option(
            metavar="SUITS",
            help="The trumps of the hands to come, as in H,C,NT. By default the rotation goes on.",
        ),
    ] = None

    def chosen(self, flags: RuleFlags, rules: Rules) -> Objective:
        objective = parse_objective(self.objective)
        if objective.is_chance and self.scores is not None:
            target = game_settings(flags.source, {"play_to": flags.play_to}).get("play_to")
            objective = win = Win(self.scores, self.to_come, self.trumps_to_come, play_to=target)
            if win.to_come and not win.trumps and (own := _own_trumps(flags, rules)):
                objective = Win(win.scores, win.to_come, own[: len(win.to_come)], play_to=target)
        given = [name for name, value in vars(self).items() if value is not None][1:]
        given += ["play_to"] * (flags.play_to is not None)
        if given and not objective.is_chance:
            raise InputError(
                f"--{given[0].replace('_', '-')} matters only when playing to win the game. "
                "Add --objective win, or leave it out."
            )
        objective.check(rules.players)
        return objective


def _own_trumps(flags: RuleFlags, rules: Rules) -> tuple[str, ...]:
    """Those that follow this hand's, where a rules file departs from the usual rotation."""
    settings = game_settings(flags.source, {})
    if "trumps" not in settings:
        return (settings["trump"],) if "trump" in settings else ()
    trumps = settings["trumps"]
    after = {rotated(trumps, place + 1) for place, it in enumerate(trumps) if it == rules.trump}
    if len(after) != 1:
        raise InputError(
            "The rules file's trumps do not show which follow this hand's. Give --trumps-to-come."
        )
    return after.pop()


def with_flag_group(command: Callable[..., int]) -> Callable[..., int]:
    """Shows typer the fields of each parameter that is a dataclass, in its place."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: it.annotation for name, it in own.items() if is_dataclass(it.annotation)
    }

    @functools.wraps(command)
    def gathered(**given: Any) -> int:
        built = {
            name: group(*(given.pop(field.name) for field in fields(group)))
            for name, group in groups.items()
        }
        return command(**built, **given)

    keywords = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, it in own.items()
        for parameter in (
            inspect.signature(groups[name]).parameters.values() if name in groups else [it]
        )
    ]
    gathered.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
    return gathered
