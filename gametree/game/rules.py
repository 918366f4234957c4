"""A whole game: its house rules, its schedule, the moving dealer and the seeded deals."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, groupby, islice
from typing import Any, TypeVar

from gametree.cards import NO_TRUMP, SUIT_NAMES, SUITS, Card, trump_name
from gametree.errors import InputError, Phrase, TooLargeError, quoted, whole_number
from gametree.files.rules import (
    KEYS,
    SCHEDULE_KEYS,
    Settings,
    Source,
    game_settings,
    no_players,
    with_stand_in,
)
from gametree.files.unsolved import WIZARD_CARDS
from gametree.hand import History, State
from gametree.rules import RARE_KEYS, Rules
from gametree.schedule import MAX_CARDS, MAX_HANDS, TRUMP_ROTATION, down_and_up
from gametree.winning import has_reached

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
            raise no_players()
        self.shared = {key: settings[key] for key in _HOUSE_KEYS if key in settings}
        self.turned: str | bool = settings.get("turned") or False  # True: a new card each hand
        table = Rules(**with_stand_in(self.shared | {"turned": self.turned or None}))
        self.players, self.bids_together = table.players, table.bids_together
        check_players(self.players)
        extra = settings.get("jokers", 0) + WIZARD_CARDS * settings.get("wizards", False)
        self.deck_size = table.suits * table.ranks * settings.get("decks", 1) + extra
        usual_sizes = down_and_up(
            min((self.deck_size - bool(self.turned)) // self.players, MAX_CARDS)
        )
        if settings.get("wizards"):  # the hands grow until the whole deck is dealt
            usual_sizes = tuple(range(1, min(self.deck_size // self.players, MAX_CARDS) + 1))
        self.sizes: tuple[int, ...] = settings.get("hand_sizes") or (
            (settings["cards"],) if "cards" in settings else usual_sizes
        )
        self.has_own_sizes = any(map(settings.get, ("hand_sizes", "cards", "wizards")))
        self.has_own_trumps = any(map(settings.get, ("trumps", "trump", "turned", "trump_choice")))
        self.play_to: int | None = settings.get("play_to")
        self._max_hands: int | None = settings.get("max_hands")
        self.has_own_end = bool(self.has_own_sizes or self.play_to or self._max_hands)
        rotation = (t for t in TRUMP_ROTATION if t not in SUIT_NAMES or t in table.deck_suits)
        # None leaves trump to the card that is turned up, or to a player.
        usual_trumps = (None,) if self.turned or settings.get("trump_choice") else tuple(rotation)
        self.trumps: tuple[str | None, ...] = settings.get("trumps") or (
            (settings["trump"],) if "trump" in settings else usual_trumps
        )

    @classmethod
    def of(cls, rules: Rules) -> "HouseRules":
        """Those of a game with this hand in it. If a card is turned up, one is in every hand."""
        settings = {key: getattr(rules, key) for key in _HOUSE_KEYS if key in rules.to_json()}
        return cls(settings | {"turned": bool(rules.turned), "scoring": rules.scoring_of_any_hand})

    def length(self, sizes: int) -> int:
        """The most hands in a game whose schedule lists so many sizes."""
        return self._max_hands or (MAX_HANDS if self.play_to else sizes)

    def _leaves_no_card(self, cards: int) -> bool:
        return self.turned is True and self.players * cards == self.deck_size

    def trump_for(self, cards: int, trump: str | None) -> str | None:
        """The schedule's `trump`, or no trump if no card is left to turn up."""
        return NO_TRUMP if self.turns_any_card(trump) and self._leaves_no_card(cards) else trump

    def turns_any_card(self, trump: str | None) -> bool:
        return self.turned is True and (trump is None or trump in SUIT_NAMES)

    def turned_for(self, cards: int, trump: str | None) -> str | bool:
        """The card that such a hand turns up, True for any card, or False for none."""
        has_suit = trump is None or trump in SUIT_NAMES
        return has_suit and not self._leaves_no_card(cards) and self.turned

    def hand_rules(
        self, cards: int, trump: str | None, make: Callable[..., Rules] = Rules
    ) -> Rules:
        """Where any card may be turned up, an ace stands in for it."""
        trump = self.trump_for(cards, trump)
        turned = self.turned_for(cards, trump) or None
        settings = {"cards": cards, "trump": trump or Rules.trump, "turned": turned}
        return make(**with_stand_in(self.shared | settings))


class GameRules:
    """The rules of a whole game: by default the real game's schedule, for this many players.

    `source` is a rules file or a preset, and `settings` are its keys, which override it.
    `hand_sizes` and `trumps` give another schedule, `cards` makes it one hand of that size, and
    `trump` fixes the trump. `hands` cuts the schedule short, or repeats it. With `play_to`, it
    repeats until a total reaches that score, and `hands` is then the most that are played.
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
        self.players, self.play_to = house.players, house.play_to
        count = house.length(len(house.sizes)) if hands is None else hands
        sizes = islice(cycle(house.sizes), whole_number("The number of hands", count, 1, MAX_HANDS))
        # (cards each, trump) for every hand; trump is None where a turned card decides it.
        hands_due = zip(sizes, cycle(house.trumps))
        self.schedule = tuple((cards, house.trump_for(cards, trump)) for cards, trump in hands_due)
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
                f"Hand {number + 1} of the game cannot be played. {error}"
                + Phrase(" For other hands give --cards, or hand_sizes and trumps in a rules file.")
            ) from None

    def is_over(self, hands: int, totals: Sequence[Any]) -> bool:
        """Whether the game ends once so many hands have left these totals."""
        return hands >= len(self.schedule) or bool(has_reached(totals, self.play_to))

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
        settings = self.house.shared | {"hand_sizes": tuple(cards for cards, _ in self.schedule)}
        if self.play_to:
            settings |= {"hand_sizes": self.house.sizes, "play_to": self.play_to}
            settings |= {"max_hands": len(self.schedule)} if len(self.schedule) < MAX_HANDS else {}
        if self.house.turned:
            settings["turned"] = self.house.turned
        if not isinstance(self.house.turned, str) and None not in self.house.trumps:
            settings["trumps"] = self.house.trumps
        return settings

    def describe(self) -> str:
        """The game in words, with whatever differs from Cutthroat."""
        sizes, trumps = (set(column) for column in zip(*self.schedule, strict=True))
        span = f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else f"{max(sizes)}"
        hands = f"{len(self.schedule)} hand{'s' * (len(self.schedule) > 1)}"
        if self.play_to:
            hands = f"at most {hands}" if len(self.schedule) < MAX_HANDS else "hands"
        parts = [f"{self.players} players", f"{hands} of {span} card{'s' * (max(sizes) > 1)}"]
        parts += [f"played to {self.play_to:,}"] if self.play_to else []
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
        target = {"play_to": self.play_to} if self.play_to else {}
        return {key: largest[key] for key in _HOUSE_KEYS if key in largest} | schedule | target

    def __repr__(self) -> str:
        return f"<GameRules: {self.describe()}>"
