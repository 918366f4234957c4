"""A whole game: its house rules, its schedule, the moving dealer and the seeded deals."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, groupby, islice
from typing import Any, TypeVar

from gametree.cards import SUIT_NAMES, SUITS, Card, trump_name
from gametree.errors import InputError, TooLargeError, quoted, whole_number
from gametree.files.rules import KEYS, SCHEDULE_KEYS, Settings, Source, game_settings, with_stand_in
from gametree.hand import History, State
from gametree.rules import RARE_KEYS, Rules
from gametree.schedule import MAX_HANDS, TRUMP_ROTATION, down_and_up

MAX_PLAYERS = 10
_HOUSE_KEYS = ("players", "suits", "ranks", "hook", "free_lead", "scoring", *RARE_KEYS)

Item = TypeVar("Item")


def derived_seed(seed: int, *labels: object) -> int:
    """A 63-bit seed for one use. Saved games depend on this staying as it is."""
    text = " ".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def rotated(items: Sequence[Item], start: int) -> tuple[Item, ...]:
    """The items round the table, from the one at `start`."""
    start %= len(items)
    return (*items[start:], *items[:start])


def by_suit(rules: Rules, cards: Iterable[Card]) -> list[list[Card]]:
    """As a player holds them: trumps first, and each suit from the top."""
    ordered = sorted(cards, key=lambda c: (c.suit != rules.trump, SUITS.index(c.suit), -c.rank))
    return [list(suit) for _, suit in groupby(ordered, lambda card: card.suit)]


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        raise TooLargeError(f"A game has at most {MAX_PLAYERS} players, not {count:,}.")


class HouseRules:
    """What all the hands of a game share, with its schedule as given or else the usual one."""

    def __init__(self, settings: Settings) -> None:
        if "players" not in settings:
            raise InputError("Say how many players there are, as in players=4.")
        self.shared = {key: settings[key] for key in _HOUSE_KEYS if key in settings}
        self.turned: str | bool = settings.get("turned") or False  # True: a new card each hand
        table = Rules(**with_stand_in(self.shared | {"turned": self.turned or None}))
        self.players = table.players
        check_players(self.players)
        usual_sizes = down_and_up(len(table.deck) // self.players)
        self.sizes: tuple[int, ...] = settings.get("hand_sizes") or (
            (settings["cards"],) if "cards" in settings else usual_sizes
        )
        self.has_own_sizes = "hand_sizes" in settings or "cards" in settings
        rotation = (t for t in TRUMP_ROTATION if t not in SUIT_NAMES or t in table.deck_suits)
        # None leaves trump to the card that is turned up.
        usual_trumps = (None,) if self.turned else tuple(rotation)
        self.trumps: tuple[str | None, ...] = settings.get("trumps") or (
            (settings["trump"],) if "trump" in settings else usual_trumps
        )

    @classmethod
    def of(cls, rules: Rules) -> "HouseRules":
        """Those of a game with this hand in it. If a card is turned up, one is in every hand."""
        settings = {key: getattr(rules, key) for key in _HOUSE_KEYS if key in rules.to_json()}
        return cls(settings | {"turned": bool(rules.turned), "scoring": rules.scoring_of_any_hand})

    def trump(self, number: int) -> str | None:
        """That of the hand with this number, counted from 0."""
        return self.trumps[number % len(self.trumps)]

    def turns_any_card(self, trump: str | None) -> bool:
        return self.turned is True and (trump is None or trump in SUIT_NAMES)

    def hand_rules(self, cards: int, trump: str | None) -> Rules:
        """Where any card may be turned up, an ace stands in for it."""
        turned = self.turns_any_card(trump) or (self.turned if self.turned is not True else None)
        settings = {"cards": cards, "trump": trump or Rules.trump, "turned": turned or None}
        return Rules(**with_stand_in(self.shared | settings))


class GameRules:
    """The rules of a whole game: by default the real game's schedule, for this many players.

    `source` is a rules file or a preset, and `settings` are its keys, which override it.
    `hand_sizes` and `trumps` give another schedule, `cards` makes it one hand of that size, and
    `trump` fixes the trump. `hands` cuts the schedule short, or repeats it.
    """

    def __init__(
        self,
        players: int | None = None,
        source: Source | None = None,
        *,
        hands: int | None = None,
        **settings: Any,
    ) -> None:
        for key, single in SCHEDULE_KEYS.items():
            if key in settings and single in settings:
                raise InputError(f"Both {key} and {single} were given. Give one of the two.")
        given = settings if players is None else settings | {"players": players}
        self.house = house = HouseRules(game_settings(source, given))
        self.players = house.players
        count = len(house.sizes) if hands is None else hands
        sizes = islice(cycle(house.sizes), whole_number("The number of hands", count, 1, MAX_HANDS))
        # (cards each, trump) for every hand; trump is None where a turned card decides it.
        self.schedule = tuple((cards, house.trump(number)) for number, cards in enumerate(sizes))
        self.hand_rules = tuple(map(self._hand_rules, range(len(self.schedule))))

    @classmethod
    def of(cls, rules: "GameRules | Rules") -> "GameRules":
        """One hand's rules make a game of that one hand."""
        if isinstance(rules, GameRules):
            return rules
        if not isinstance(rules, Rules):
            raise InputError(f"Give the rules as GameRules(players=4), not {quoted(rules)}.")
        return cls(**{key: getattr(rules, key) for key in KEYS if key in rules.to_json()})

    def _hand_rules(self, number: int) -> Rules:
        try:
            return self.house.hand_rules(*self.schedule[number])
        except InputError as error:
            if len(self.schedule) == 1:
                raise
            raise InputError(
                f"Hand {number + 1} of the game cannot be played. {error} For other hands give "
                "--cards, or hand_sizes and trumps in a rules file."
            ) from None

    def deal(self, seed: int, number: int) -> State:
        """Hand `number`, from 0. Saved games depend on the same seed giving the same cards."""
        number = whole_number("The hand's number", number, 0, len(self.schedule) - 1)
        rules, trump = self.hand_rules[number], self.schedule[number][1]
        if self.house.turns_any_card(trump):
            suits = trump or rules.deck_suits
            cards = [Card(rank, suit) for suit in suits for rank in rules.deck_ranks]
            turned = cards[derived_seed(seed, "turned", number) % len(cards)]
            rules = replace(rules, trump=turned.suit, turned=str(turned))
        deck = sorted(rules.deck, key=lambda card: derived_seed(seed, "deal", number, card))
        size = rules.cards
        hands = (tuple(deck[seat * size : (seat + 1) * size]) for seat in range(self.players))
        return State(History(rules), tuple(hands))

    @cached_property
    def settings(self) -> Settings:
        """Keys of a rules file that give this very game."""
        sizes, trumps = (list(column) for column in zip(*self.schedule, strict=True))
        settings = self.house.shared | {"hand_sizes": sizes}
        if self.house.turned:
            settings["turned"] = self.house.turned
        if not isinstance(self.house.turned, str) and None not in trumps:
            settings["trumps"] = list(self.house.trumps)
        return settings

    def describe(self) -> str:
        """The game in words, with whatever differs from Cutthroat."""
        sizes, trumps = (set(column) for column in zip(*self.schedule, strict=True))
        span = f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else f"{max(sizes)}"
        hands = f"{len(self.schedule)} hand{'s' * (len(self.schedule) > 1)}"
        parts = [f"{self.players} players", f"{hands} of {span} card{'s' * (max(sizes) > 1)}"]
        if None not in trumps:
            parts.append("trump in rotation" if len(trumps) > 1 else trump_name(*trumps))
        if self.house.turned:
            parts.append(
                f"{'a card' if self.house.turned is True else self.house.turned} turned up"
            )
        return ", ".join(
            parts + replace(self.hand_rules[0], turned=None).describe().split(", ")[3:]
        )

    def to_json(self) -> dict[str, Any]:
        largest = max(self.hand_rules, key=lambda rules: rules.cards).to_json()
        sizes, trumps = zip(*self.schedule, strict=True)
        schedule = {"turned": self.house.turned, "hand_sizes": sizes, "trumps": trumps}
        return {key: largest[key] for key in _HOUSE_KEYS if key in largest} | schedule

    def __repr__(self) -> str:
        return f"<GameRules: {self.describe()}>"
