"""The flags that commands share, and the rules that they add up to."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Annotated, Any

from typer import Option

from cutthroat.cli.output import note
from gametree.errors import InputError
from gametree.files.rules import PRESETS, Settings, combined_settings, game_settings, with_stand_in
from gametree.game.rules import rotated
from gametree.objective import Objective, parse_objective
from gametree.rules import Rules
from gametree.scoring import SCHEMES
from gametree.winning import Win
from reports.formats import FORMATS, parse_format

Format = Annotated[
    str, Option("--format", metavar="NAME", callback=parse_format, help=", ".join(FORMATS) + ".")
]
GameObjective = Annotated[
    str | None,
    Option(
        metavar="NAME", help="points, margin, or win: the chance of winning from the standings."
    ),
]
Target = Annotated[
    float | None,
    Option(
        metavar="GAP",
        help="NashConv to reach. Default 0.001; 0.003 for 4 players with 2 cards; 0.0005 for win.",
    ),
]
Habits = Annotated[
    list[str] | None,
    Option(
        "--habit",
        metavar="SEAT=HABIT",
        help="trump, coin, zero, max, greedy, random, trump+greedy, a .toml or .csv file, and "
        "more: see docs/habits.md. Repeat for more seats.",
    ),
]
Seat = Annotated[int | None, Option(metavar="N", help="Show this seat in detail.")]
Bids = Annotated[str | None, Option(metavar="LIST", help="The bids so far, as in 1,0.")]
Played = Annotated[str | None, Option(metavar="CARDS", help="Every card played so far, in order.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same samples.")]
Effort = Annotated[
    float, Option(metavar="X", help="Scales an estimate's samples, and so its time.")
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
MaxTime = Annotated[
    float | None, Option(metavar="SECONDS", help="Stop early, and print what was reached.")
]


@dataclass(frozen=True)
class RuleFlags:
    """None wherever a flag was not given."""

    players: Annotated[int | None, Option("-n", "--players", metavar="N", help="Seats.")] = None
    cards: Annotated[int | None, Option(metavar="N", help="Cards each. Default 1.")] = None
    trump: Annotated[
        str | None, Option(metavar="SUIT", help="S (default), H, D, C, NT, or AT for All-Trump.")
    ] = None
    suits: Annotated[int | None, Option(metavar="N", help="A small deck's suits, 1 to 4.")] = None
    ranks: Annotated[int | None, Option(metavar="N", help="Its top ranks, 1 to 13.")] = None
    turned: Annotated[
        str | None,
        Option(metavar="CARD", help="A card turned up as trump and out of play, or none."),
    ] = None
    hook: Annotated[
        bool | None, Option("--hook/--no-hook", help="The dealer may not make the bids add up.")
    ] = None
    free_lead: Annotated[
        bool | None, Option("--free-lead/--no-free-lead", help="Let trump be led at any time.")
    ] = None
    scoring: Annotated[
        str | None,
        Option(metavar="SCHEME", help=f"{', '.join(SCHEMES)}, or a formula: '10 + bid; -miss'."),
    ] = None
    source: Annotated[
        str | None,
        Option(
            "--rules",
            metavar="FILE",
            help=f"A .toml file of house rules, or a preset: {', '.join(PRESETS)}. Flags win.",
        ),
    ] = None

    def given(self) -> Settings:
        return {name: value for name, value in vars(self).items() if value is not None}

    def chosen(self) -> Settings:
        """What the flags and the file say. `turned` is True if they turn up an unnamed card."""
        given = self.given()
        settings = combined_settings(given.pop("source", None), given)
        if "players" not in settings:
            raise InputError("Say how many players there are, as in -n 4.")
        return settings

    def settings(self) -> Settings:
        """The arguments of `Rules` for a real hand, where it matters which card is turned up."""
        settings = self.chosen()
        if settings.get("turned") is True:
            raise InputError("These rules turn up a card. Say which, as in --turned 7S.")
        return settings

    def rules(self) -> Rules:
        """The rules for a question about every hand."""
        settings = self.chosen()
        rules = Rules(**with_stand_in(settings))
        if settings.get("turned") is True:
            note(
                f"These rules turn up a different card each hand; {rules.turned} stands in for it. "
                "Any other leaves the same game, with the trumps from its rank upward named one "
                "higher. --turned chooses the card."
            )
        return rules


@dataclass(frozen=True)
class ObjectiveFlags:
    objective: Annotated[
        str,
        Option(
            metavar="NAME",
            help="points; margin: the lead over the others' mean score; or win: the chance of "
            "winning the game, which needs --scores.",
        ),
    ] = "points"
    scores: Annotated[
        str | None,
        Option(metavar="LIST", help="For win: the totals so far, seat 1 first, as in 40,45,44."),
    ] = None
    to_come: Annotated[
        str | None,
        Option(
            metavar="SIZES",
            help="For win: the sizes of the hands after this one, as in 2..13. Default: none.",
        ),
    ] = None
    trumps_to_come: Annotated[
        str | None,
        Option(metavar="SUITS", help="Their trumps, as in H,C,NT. Default: the rotation goes on."),
    ] = None

    def chosen(self, flags: RuleFlags, rules: Rules) -> Objective:
        objective = parse_objective(self.objective)
        if objective.is_chance and self.scores is not None:
            objective = win = Win(self.scores, self.to_come, self.trumps_to_come)
            if win.to_come and not win.trumps and (own := _own_trumps(flags, rules)):
                objective = Win(win.scores, win.to_come, own[: len(win.to_come)])
        given = [name for name, value in vars(self).items() if value is not None][1:]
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
