"""The rules of one hand: the table, the deck, legal moves, tricks and scores."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from numbers import Real
from typing import Any

from gametree import tricks
from gametree.cards import ACE, RANK_LETTERS, SUIT_NAMES, SUITS, Card, trump_name
from gametree.errors import InputError, as_text, in_order, one_of, quoted, whole_number
from gametree.objective import ObjectiveLike, parse_objective
from gametree.parsing import parse_card, parse_cards, parse_hand, parse_suit, parse_trump
from gametree.scoring import ScoreTable, Scoring, score_table

FULL_DECK = len(SUITS) * len(RANK_LETTERS)

_COUNTS = {
    "players": (2, FULL_DECK),
    "cards": (1, FULL_DECK // 2),
    "suits": (1, len(SUITS)),
    "ranks": (1, len(RANK_LETTERS)),
}

# Each rule's choices, with the words for those that depart from Cutthroat.
FIRST_LEADS = {"left": "", "dealer": "the dealer leads", "highest-bid": "the highest bidder leads"}
BIDDINGS = {"in-turn": "", "together": "all bid at once"}
_FOREHEAD = "a single card is held to the forehead"
# Keys that JSON has only where they depart from Cutthroat, so that older files stay as they were.
RARE_KEYS = ("first_lead", "hook_from", "bidding", "forehead")

Bids = tuple[int, ...]


class _UsualTrump(str):
    """The default, which gives way to a turned card. Spades that were asked for do not."""


@dataclass(frozen=True)
class Rules:
    """One hand's rules. Seats count from 0 in code and from 1 wherever users see them.

    `trump` is a suit, "NT", or "AT" for All-Trump, where the suit after the one led in the cycle
    C, D, H, S, C is that trick's trump.

    A small deck keeps the first `suits` of S, H, D, C and the top `ranks` ranks. A `turned` card
    is out of play and makes its suit trump. `scoring` is a scheme's name, a formula such as
    "10 + bid; -miss", a table `score[bid][tricks]`, or a function of (bid, tricks).

    `first_lead` is "left" (seat 1), "dealer" or "highest-bid". The hook applies to hands of
    `hook_from` cards or more. With `bidding="together"` all bid at once, and there is no hook.
    With `forehead`, each seat of a one-card hand sees every card but its own.
    """

    players: int
    cards: int = 1
    trump: str = _UsualTrump("S")
    suits: int = 4
    ranks: int = 13
    turned: str | None = None
    hook: bool = True
    free_lead: bool = False
    scoring: Scoring = field(default="cutthroat", compare=False)
    first_lead: str = "left"
    hook_from: int = 1
    bidding: str = "in-turn"
    forehead: bool = False
    scores: ScoreTable = field(init=False, repr=False, hash=False)  # fractions hash slowly

    def __post_init__(self) -> None:
        for name, (low, high) in _COUNTS.items():
            self._set(name, whole_number(f"The number of {name}", getattr(self, name), low, high))
        self._set("hook_from", whole_number("hook_from", self.hook_from, 1, FULL_DECK))
        for name, choices in ("first_lead", FIRST_LEADS), ("bidding", BIDDINGS):
            word = re.sub(r"[\s_]+", "-", as_text(getattr(self, name)).strip())
            self._set(name, one_of(name, word, choices))
        for name in ("hook", "free_lead", "forehead"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} is true or false, not {quoted(getattr(self, name))}.")
        self._set_trump()
        if self.players * self.cards > len(self.deck):
            raise InputError(
                f"{self.players} hands of {self.cards} need {self.players * self.cards} "
                f"cards, and the deck has {len(self.deck)}. Use fewer players or cards."
            )
        self._set("scores", score_table(self.scoring, self.cards))
        self._set("_given_scoring", self.scoring)
        is_text = isinstance(self.scoring, str)
        self._set("scoring", str(self.scoring).strip().lower() if is_text else self.scores)

    @property
    def scoring_of_any_hand(self) -> Scoring:
        """A function or a table as it was given, where `scoring` has only this hand's part."""
        return vars(self).get("_given_scoring", self.scoring)

    def __getstate__(self) -> dict[str, Any]:
        """A user's function may not pickle."""
        return {name: value for name, value in vars(self).items() if name != "_given_scoring"}

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _set_trump(self) -> None:
        is_usual = isinstance(self.trump, _UsualTrump)
        trump = self.trump if is_usual else parse_trump(self.trump)
        if self.turned is not None:
            turned = parse_card(self.turned)
            if turned.suit not in self.deck_suits or turned.rank not in self.deck_ranks:
                raise InputError(f"The turned card {turned} is not in {self._deck_name}.")
            if not is_usual and trump != turned.suit:
                raise trump_conflict(turned, trump)
            self._set("turned", str(turned))
            trump = turned.suit
        if trump in SUIT_NAMES and trump not in self.deck_suits:
            raise InputError(f"Trump cannot be {SUIT_NAMES[trump]} in {self._deck_name}.")
        self._set("trump", trump)

    @property
    def has_trump_suit(self) -> bool:
        """Whether one suit is trump for the whole hand."""
        return self.trump in SUIT_NAMES

    @property
    def bids_together(self) -> bool:
        return self.bidding == "together"

    @property
    def has_hook(self) -> bool:
        """Whether the hook applies to this hand."""
        return self.hook and self.cards >= self.hook_from and not self.bids_together

    @property
    def is_forehead(self) -> bool:
        """Whether, in this hand, each seat sees every card but its own."""
        return self.forehead and self.cards == 1

    @property
    def reshapings(self) -> dict[str, str]:
        """The rules that change this hand's order of play or what a seat sees: key, then words.

        Code that does not ask `History` for both must refuse those that it has not been taught.
        """
        words = {
            "first_lead": FIRST_LEADS[self.first_lead],
            "bidding": BIDDINGS[self.bidding],
            "forehead": _FOREHEAD * self.is_forehead,
        }
        return {key: text for key, text in words.items() if text}

    @property
    def deck_suits(self) -> str:
        return SUITS[: self.suits]

    @property
    def deck_ranks(self) -> range:
        return range(ACE + 1 - self.ranks, ACE + 1)

    @cached_property
    def side_suits(self) -> str:
        return "".join(suit for suit in self.deck_suits if suit != self.trump)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards that can be dealt."""
        cards = (Card(rank, suit) for suit in self.deck_suits for rank in self.deck_ranks)
        return tuple(card for card in cards if str(card) != self.turned)

    @property
    def _deck_name(self) -> str:
        lowest = RANK_LETTERS[self.deck_ranks[0]]
        return f"this deck (suits {', '.join(self.deck_suits)}; ranks {lowest} to A)"

    def check_in_deck(self, card: Card) -> None:
        if str(card := parse_card(card)) == self.turned:
            raise InputError(f"{card} is the turned-up card: nobody can hold or play it.")
        if card not in self.deck:
            raise InputError(f"{card} is not in {self._deck_name}.")

    def check_seat(self, seat: object) -> None:
        """For a seat as users count them, from 1."""
        is_number = isinstance(seat, Real) and not isinstance(seat, bool)
        if not is_number or seat not in range(1, self.players + 1):
            raise InputError(
                f"There is no seat {quoted(seat)}: seats run from 1 to {self.players}."
            )

    def _by_seat(self, name: str, given: Sequence[int]) -> Sequence[int]:
        """Numbers of tricks, bid or taken. The solvers' own tuples take the quick way."""
        if isinstance(given, tuple | list):
            for count in given:
                if type(count) is not int or not 0 <= count <= self.cards:
                    break
            else:
                return given
        each = f"Each of the {name}"
        return [whole_number(each, count, 0, self.cards) for count in in_order(name, given)]

    def legal_bids(self, earlier: Sequence[int]) -> Bids:
        """The hook: the dealer may not bring the total to the number of tricks."""
        earlier = self._by_seat("bids", earlier)
        hooked = len(earlier) == self.players - 1 and self.has_hook
        barred = self.cards - sum(earlier) if hooked else None
        return tuple(bid for bid in range(self.cards + 1) if bid != barred)

    def bid_histories(self, length: int) -> Iterator[Bids]:
        """Every legal run of bids by the first `length` seats, in ascending order."""
        if whole_number("The number of bids", length, 0, self.players) == 0:
            yield ()
            return
        for earlier in self.bid_histories(length - 1):
            yield from ((*earlier, bid) for bid in self.legal_bids(earlier))

    def heard(self, bids: Bids) -> Bids:
        """What the table has heard of these bids. Bids made together are all shown at once."""
        return () if len(bids) < self.players and self.bids_together else bids

    def as_heard(self, bids: Bids) -> Bids:
        """The same, with a 0 for each hidden bid, so that the length shows whose turn it is."""
        return self.heard(bids) or (0,) * len(bids)

    def distinct_histories(self, seat: int) -> Iterator[Bids]:
        """The runs of earlier bids that a seat, from 0, can tell apart. Each is `as_heard`."""
        return iter([(0,) * seat]) if self.bids_together else self.bid_histories(seat)

    @property
    def leader_needs_bids(self) -> bool:
        return self.first_lead == "highest-bid"

    def first_leader(self, bids: Sequence[int]) -> int:
        """The seat, from 0, that leads once all have bid. Of equal bids, the first made counts."""
        if self.leader_needs_bids:
            return max(range(len(bids)), key=bids.__getitem__, default=0)
        return self.players - 1 if self.first_lead == "dealer" else 0

    def legal_cards(
        self, hand: Sequence[Card], led: str | None, trump_broken: bool = False
    ) -> tuple[Card, ...]:
        """The cards that may be played to a trick in suit `led`, or led to a new one (None)."""
        hand, led = _as_cards(hand, parse_hand), _as_suit(led)
        if led is not None or self.free_lead or trump_broken:
            return tricks.following(hand, led)
        return tuple(card for card in hand if card.suit != self.trump) or tuple(hand)

    def beats(self, card: Card, winning: Card, led: str | None = None) -> bool:
        """Whether `card` takes over a trick that `winning` holds so far.

        The suit `led` matters only under All-Trump. By default it is the suit of `winning`.
        """
        card, winning = _as_cards((card, winning), lambda both: tuple(map(parse_card, both)))
        return tricks.beats(self.trump, card, winning, _as_suit(led) or winning.suit)

    def trick_winner(self, trick: Sequence[Card]) -> int:
        """The place of the winning card, counted from the lead."""
        if not (trick := _as_cards(trick, parse_cards)):
            raise InputError("A trick with no cards has no winner.")
        return tricks.trick_winner(self.trump, trick)

    def payoffs(
        self, bids: Sequence[int], tricks: Sequence[int], objective: ObjectiveLike = "points"
    ) -> tuple[Fraction, ...]:
        """By seat, for a hand that is over. True counts as one trick taken."""
        tricks = [int(won) if isinstance(won, bool) else won for won in in_order("tricks", tricks)]
        bids, tricks = self._by_seat("bids", bids), self._by_seat("tricks", tricks)
        if not len(bids) == len(tricks) == self.players:
            raise InputError(
                f"Give a bid and the tricks taken for each of the {self.players} players, not "
                f"{quoted(bids)} and {quoted(tricks)}."
            )
        if sum(tricks) != self.cards:
            raise InputError(f"The tricks add up to {sum(tricks)} in a hand of {self.cards}.")
        scores = [self.scores[bid][taken] for bid, taken in zip(bids, tricks, strict=True)]
        return parse_objective(objective).payoffs(scores)

    def describe(self) -> str:
        """The table in words, with whatever differs from Cutthroat."""
        parts = [f"{self.players} players", f"{self.cards} card{'s' * (self.cards > 1)} each"]
        parts.append(trump_name(self.trump))
        departures = {
            f"{self.turned} turned up": self.turned is not None,
            f"{self.suits} x {self.ranks} deck": self.suits * self.ranks != FULL_DECK,
            "no hook": not self.hook,
            f"no hook below {self.hook_from} cards": self.hook
            and self.hook_from > 1
            and not self.bids_together,
            **dict.fromkeys(self.reshapings.values(), True),
            _FOREHEAD: self.forehead,
            "free trump leads": self.free_lead,
            f"scoring {self.scoring if isinstance(self.scoring, str) else 'by table'}": (
                self.scoring != Rules.scoring
            ),
        }
        return ", ".join(parts + [text for text, applies in departures.items() if applies])

    def to_json(self) -> dict[str, Any]:
        names = ("players", "cards", "trump", "suits", "ranks", "turned", "hook", "free_lead")
        scores = [[str(score) for score in row] for row in self.scores]
        scoring = self.scoring if isinstance(self.scoring, str) else scores
        plain = {"trump": str(self.trump), "scoring": scoring}
        rare = (name for name in RARE_KEYS if getattr(self, name) != getattr(Rules, name))
        return {name: getattr(self, name) for name in (*names, *rare)} | plain

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Rules":
        scoring = record["scoring"]
        if not isinstance(scoring, str):
            scoring = [[Fraction(score) for score in row] for row in scoring]
        return cls(**record | {"scoring": scoring})


def _as_cards(given: Any, parse: Callable[[Any], Sequence[Card]]) -> Sequence[Card]:
    """Spares the solvers, whose cards need no reading."""
    is_read = isinstance(given, tuple | list) and {*map(type, given)} <= {Card}
    return given if is_read else parse(given)


def _as_suit(led: object) -> str | None:
    if led is None or (isinstance(led, str) and led in SUIT_NAMES):
        return led
    if not (isinstance(led, str) and (suit := parse_suit(led))):
        raise InputError(f"The suit led is S, H, D or C, or None on lead, not {quoted(led)}.")
    return suit


def deal_count(rules: Rules) -> int:
    deck, cards = len(rules.deck), rules.cards
    return prod(comb(deck - seat * cards, cards) for seat in range(rules.players))


def trump_conflict(turned: Card, trump: str) -> InputError:
    return InputError(
        f"The turned card {turned} makes {trump_name(turned.suit)}, but {trump_name(trump)} "
        "was asked for. Give one of the two."
    )
