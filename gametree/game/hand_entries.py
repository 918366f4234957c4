"""Reads one hand of a game file. Whether it could have been played is left to `problems`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gametree.cards import Card, spell
from gametree.errors import InputError, as_text, blaming, in_order, quoted, short_text
from gametree.files.rules import (
    checked_table,
    no_turned_card,
    plain_keys,
    say_which,
    with_stand_in,
    written_settings,
)
from gametree.game.large_decks import rules_for_any_deck
from gametree.game.players import find_player
from gametree.game.records import HandRecord
from gametree.game.rules import HouseRules, rotated
from gametree.hand import History
from gametree.parsing import parse_bids, parse_cards
from gametree.rules import Rules

_DEAL_KEYS = ("cards", "trump", "turned", "dealer")
HAND_KEYS = (*_DEAL_KEYS, "dealt", "bids", "tricks", "unread")
Hands = dict[int, tuple[Card, ...]]


class Expected(NamedTuple):
    """What a hand has unless it says otherwise."""

    cards: int
    trump: str | None
    dealer: int


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def were(count: int) -> str:
    return "was" if count == 1 else "were"


def _dealt(written: Any, names: Sequence[str], you: int | None) -> Hands:
    """By player."""
    if not isinstance(written, Mapping):
        if you is None:
            raise InputError(
                f'Say whose cards were dealt, as in dealt."{names[0]}" = "AS 5H", or put '
                f'you = "{names[0]}" at the top of the file.'
            )
        written = {names[you]: written}
    hands: Hands = {}
    for name, cards in written.items():
        if (player := find_player(names, name)) in hands:
            raise InputError(f"The cards dealt to {names[player]} are given twice.")
        hands[player] = parse_cards(cards)
    parse_cards([card for hand in hands.values() for card in hand])  # refuses a card in two hands
    return {player: hand for player, hand in hands.items() if hand}


def _counts(written: object, players: int) -> tuple[int, ...] | None:
    """The tricks that each seat took, if numbers were written in place of cards."""
    text = " ".join(map(str, in_order("tricks", written)))
    if not re.fullmatch(r"[\s,;-]*[0-9][0-9\s,;-]*", text):
        return None
    if len(counts := parse_bids(text)) != players:
        raise InputError(f"Give the tricks taken by all {players} players, not {quoted(written)}.")
    return counts


def _played(written: Any, players: int) -> tuple[Card, ...]:
    """From a list of tricks, a trick on each line, or one run of cards."""
    items = re.split(r"[\n/|]", written) if isinstance(written, str) else written
    tricks: list[tuple[Card, ...]] = []
    for item in in_order("tricks", items):
        with blaming(f"Trick {len(tricks) + 1}"):
            tricks += filter(None, [parse_cards(item)])
    is_one_run = len(tricks) == 1 or all(len(trick) == 1 for trick in tricks)
    for number, trick in enumerate([] if is_one_run else tricks, start=1):
        if len(trick) > players or (len(trick) < players and number < len(tricks)):
            raise InputError(
                f"Trick {number} ({spell(trick)}) has {counted(len(trick), 'card')} for "
                f"{players} players."
            )
    return parse_cards([card for trick in tricks for card in trick])


def _rules(
    table: Mapping[str, Any], house: HouseRules, cards: int, trump: str | None, has_cards: bool
) -> tuple[Rules, tuple[str, ...]]:
    """With the keys whose values nobody noted."""
    own = written_settings(
        {key: table[key] for key in ("cards", "trump", "turned") if key in table}
    )
    cards = own.get("cards", cards)
    trump = None if own.get("trump_choice") else own.get("trump", house.trump_for(cards, trump))
    turned = own.get("turned", house.turned_for(cards, trump))
    if isinstance(turned, str) and turned[-1] != trump:  # the hand's own trump displaces it
        turned = None
    unknown = ("trump",) * (trump is None) + ("turned",) * (turned is True)
    settings = {"cards": cards, "trump": trump or Rules.trump, "turned": turned or None}
    make = Rules if has_cards else rules_for_any_deck
    return make(**with_stand_in(house.shared | settings)), unknown


def check_trump_known(unknown: Sequence[str]) -> None:
    """For a hand that shows cards."""
    if "turned" in unknown:
        raise no_turned_card('turned = "7H"')
    if "trump" in unknown:
        raise InputError("A player chose the trump. " + say_which('trump = "H"'))


def _read(
    written: object, house: HouseRules, names: Sequence[str], you: int | None, usual: Expected
) -> HandRecord:
    table, players = checked_table(written, HAND_KEYS), house.players
    if "unread" in table:
        raise InputError(short_text(as_text(table["unread"])))
    dealer = find_player(names, table["dealer"]) if "dealer" in table else usual.dealer
    dealt = _dealt(table["dealt"], names, you) if "dealt" in table else {}
    bids, tricks = parse_bids(table.get("bids")), table.get("tricks", [])
    counts = _counts(tricks, players)
    played = () if counts else _played(tricks, players)
    if not (dealt or house.has_own_sizes or "cards" in table) and len(played) % players:
        raise InputError("The last trick is short of cards. If it is unfinished, give cards = N.")
    taken = 0 if house.has_own_sizes else sum(counts or ()) or len(played) // players
    cards = max(map(len, dealt.values()), default=taken or usual.cards)
    rules, unknown = _rules(table, house, cards, usual.trump, bool(dealt or played))
    if not (dealt or taken or house.has_own_sizes or "cards" in table):
        unknown = ("cards", *unknown)
    if played:
        check_trump_known(unknown)
    if len(bids) > players or ((played or counts) and len(bids) < players):
        raise InputError(
            f"{counted(len(bids), 'bid')} {were(len(bids))} given for {players} players."
        )
    if (taken := -(-len(played) // players)) > rules.cards:
        raise InputError(
            f"{counted(taken, 'trick')} {were(taken)} given for a hand of {rules.cards}."
        )
    seating = rotated(range(players), dealer + 1)
    by_seat = {seating.index(player): hand for player, hand in dealt.items()}
    return HandRecord(History(rules, bids, played), dealer, by_seat, counts, unknown)


def blank_hand(house: HouseRules, usual: Expected) -> HandRecord:
    """One in which nothing has happened yet."""
    return _read({}, house, (), None, usual)


def read_hand(
    written: object, house: HouseRules, names: Sequence[str], you: int | None, usual: Expected
) -> HandRecord:
    """A hand that cannot be read keeps its place, with whatever can be told of its deal."""
    try:
        return _read(written, house, names, you, usual)
    except InputError as error:
        hand, lost = blank_hand(house, usual), False
        deal: dict[str, Any] = {}
        for spelling, value in written.items() if isinstance(written, Mapping) else ():
            if (entry := plain_keys({spelling: value})).keys() <= set(_DEAL_KEYS):
                with suppress(InputError):
                    hand = _read(deal | entry, house, names, you, usual)
                    deal |= entry
            lost = lost or bool(entry.get("tricks"))
        return replace(hand, unknown=hand.unknown + ("tricks",) * lost, unread=error.message)
