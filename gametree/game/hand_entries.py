"""Reads one hand of a game file, and refuses any that could not have been played."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gametree.cards import SUIT_NAMES, Card, spell, trump_name
from gametree.errors import InputError, blaming, in_order, quoted
from gametree.files.rules import checked_table, written_settings
from gametree.game.players import find_player
from gametree.game.records import HandRecord
from gametree.game.rules import HouseRules, rotated
from gametree.hand import History, State
from gametree.parsing import parse_bids, parse_cards
from gametree.rules import Rules
from gametree.situation import check_cards_go_round

HAND_KEYS = ("cards", "trump", "turned", "dealer", "dealt", "bids", "tricks")
Hands = dict[int, tuple[Card, ...]]
# Most tables play without one of these two limits, and a typed game easily forgets to say so.
_LOOSER_RULES: tuple[dict[str, Any], ...] = (
    {"hook": False},
    {"free_lead": True},
    {"hook": False, "free_lead": True},
)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _were(count: int) -> str:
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
                f"Trick {number} ({spell(trick)}) has {_counted(len(trick), 'card')} for "
                f"{players} players."
            )
    return parse_cards([card for trick in tricks for card in trick])


def _rules(table: Mapping[str, Any], house: HouseRules, number: int, cards: int) -> Rules:
    own = written_settings(
        {key: table[key] for key in ("cards", "trump", "turned") if key in table}
    )
    trump = own.get("trump", house.trump(number))
    turned = own.get("turned", house.turned if trump is None or trump in SUIT_NAMES else None)
    if turned is True:
        raise InputError('These rules turn up a card. Say which, as in turned = "7H".')
    if isinstance(turned, str) and turned[-1] != trump:  # the hand's own trump displaces it
        turned = None
    cards = own.get("cards", cards)
    settings = {"cards": cards, "trump": trump or Rules.trump, "turned": turned or None}
    return Rules(**house.shared | settings)


def _check_play(record: HandRecord, names: Sequence[str]) -> None:
    """Replays the hand. A seat whose cards are not given holds just those that it shows."""
    history, rules = record.history, record.history.rules
    who = [names[player] for player in record.seating]
    for card in (*history.played, *(card for hand in record.dealt.values() for card in hand)):
        rules.check_in_deck(card)
    for seat, hand in record.dealt.items():
        if len(hand) != rules.cards:
            raise InputError(
                f"The hand has {_counted(rules.cards, 'card')} each, but {len(hand)} "
                f"{_were(len(hand))} dealt to {who[seat]} ({spell(hand)}). Give the cards held "
                "before the first trick."
            )
    owners = {card: seat for seat, hand in record.dealt.items() for card in hand}
    hands = (record.dealt.get(seat) or history.played_by(seat) for seat in range(rules.players))
    state = State(History(rules), tuple(hands))
    for bid in history.bids:
        state = state.after(bid, who[state.history.seat])
    for place, (seat, card, _, _) in enumerate(history.plays):
        trick = place // rules.players
        leader = who[history.leaders[trick]]
        with blaming(f"Trick {trick + 1} (led by {leader}, {trump_name(rules.trump)})"):
            if owners.get(card, seat) != seat:
                raise InputError(
                    f"{card} comes in the turn of {who[seat]}, but was dealt to "
                    f"{who[owners[card]]}. List each trick in the order played."
                )
            state = state.after(card, who[seat])
    if not history.is_over:
        check_cards_go_round(history, {seat: state.hands[seat] for seat in record.dealt})


def _house_rule_hint(record: HandRecord, names: Sequence[str]) -> str:
    """The keys that would make an illegal hand legal, if there are any."""
    for keys in _LOOSER_RULES:
        history = replace(record.history, rules=replace(record.history.rules, **keys))
        with suppress(InputError):
            _check_play(replace(record, history=history), names)
            lines = " and ".join(f"{key} = {str(value).lower()}" for key, value in keys.items())
            return f" If your table allows that, put {lines} at the top of the file."
    return ""


def read_hand(
    written: object,
    house: HouseRules,
    names: Sequence[str],
    you: int | None,
    number: int,
    dealer: int,
) -> HandRecord:
    """Hand `number`, from 0, which `dealer` deals unless it names another."""
    table, players = checked_table(written, HAND_KEYS), house.players
    dealer = find_player(names, table["dealer"]) if "dealer" in table else dealer
    dealt = _dealt(table["dealt"], names, you) if "dealt" in table else {}
    bids, tricks = parse_bids(table.get("bids")), table.get("tricks", [])
    counts = _counts(tricks, players)
    played = () if counts else _played(tricks, players)
    scheduled = house.sizes[number % len(house.sizes)]
    shown = max(map(len, dealt.values()), default=sum(counts or ()))
    if not (shown or house.has_own_sizes or "cards" in table) and len(played) % players:
        raise InputError("The last trick is short of cards. If it is unfinished, give cards = N.")
    usual = scheduled if house.has_own_sizes else len(played) // players or scheduled
    rules = _rules(table, house, number, shown or usual)
    if len(bids) > players or ((played or counts) and len(bids) < players):
        raise InputError(
            f"{_counted(len(bids), 'bid')} {_were(len(bids))} given for {players} players."
        )
    if len(played) > players * rules.cards or (counts and sum(counts) != rules.cards):
        taken = sum(counts) if counts else -(-len(played) // players)
        raise InputError(
            f"{_counted(taken, 'trick')} {_were(taken)} given for a hand of {rules.cards}."
        )
    seating = rotated(range(players), dealer + 1)
    by_seat = {seating.index(player): hand for player, hand in dealt.items()}
    record = HandRecord(History(rules, bids, played), dealer, by_seat, counts)
    try:
        _check_play(record, names)
    except InputError as error:
        raise InputError(f"{error}{_house_rule_hint(record, names)}") from None
    return record
