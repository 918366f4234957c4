"""Changes to a score sheet, one entry at a time. Hands and players count from 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from gametree.cards import spell
from gametree.errors import InputError, whole_number
from gametree.files.rules import Settings
from gametree.game.files import following_hand, game_from_table, hand_table
from gametree.game.hand_entries import Expected, read_hand
from gametree.game.players import read_names
from gametree.game.problems import check_tricks, hand_fault
from gametree.game.records import GameRecord, HandRecord
from gametree.hand import History, why_illegal_bid
from gametree.parsing import parse_hand

Item = TypeVar("Item")


def new_sheet(names: Sequence[str], settings: Settings, dealer: int) -> GameRecord:
    """Its schedule is written out, so that the hands played cannot be taken for another."""
    table = settings | {"players": list(names)}
    sizes = {} if "cards" in table else {"hand_sizes": game_from_table(table).house.sizes}
    first = read_names(list(names))[whole_number("The dealer", dealer, 0, len(names) - 1)]
    return game_from_table(table | sizes, first_dealer=first)


def _has_begun(hand: HandRecord) -> bool:
    return bool(hand.history.bids or hand.dealt or hand.unread)


def _own_entries(game: GameRecord) -> list[dict[str, object]]:
    """By hand. One that has not begun leaves out whatever it only took from the rules."""
    game = replace(game, you=None)  # so that cards go by name
    hands: list[dict[str, object]] = [
        hand_table(hand, game) if _has_begun(hand) else {"dealer": game.names[hand.dealer]}
        for hand in game.hands
    ]
    usual = game_from_table(game.settings | {"players": list(game.names), "hand": hands})
    for table, hand, plain in zip(hands, game.hands, usual.hands, strict=True):
        given = hand_table(plain, game)
        table |= {key: it for key, it in hand_table(hand, game).items() if it != given.get(key)}
    return hands


def with_setup(game: GameRecord, names: Sequence[str], settings: Settings) -> GameRecord:
    """Other names or house rules. A hand keeps a size or a trump that was played or set for it."""
    if len(names) != len(game.names):
        raise InputError(f"This game has {len(game.names)} players. For others, start a new one.")
    game = replace(game, names=read_names(list(names)))
    table, hands = settings | {"players": list(game.names)}, game.hands
    house = game_from_table(table).house
    length = house.length(len(house.sizes)) if house.has_own_end else len(hands)
    while len(hands) > length and not _has_begun(hands[-1]):
        hands = hands[:-1]
    changed = game_from_table(table | {"hand": _own_entries(replace(game, hands=hands))})
    for number, (old, new) in enumerate(zip(hands, changed.hands, strict=True), start=1):
        if new.unread and not old.unread:
            raise InputError(f"Hand {number} does not fit these rules. " + new.unread)
    return replace(game, settings=changed.settings, hands=changed.hands)


def last_open(game: GameRecord) -> int:
    """The latest hand that may be written in: the one in progress, or the last of the game."""
    return game.hands_played - game.is_over


def hand_at(game: GameRecord, number: int) -> HandRecord:
    if not 0 <= number <= last_open(game):
        raise InputError(
            f"There is no hand {number + 1}: the game is at hand {last_open(game) + 1}."
        )
    return game.hands[number] if number < len(game.hands) else following_hand(game)


def by_player(hand: HandRecord, by_seat: Sequence[Item]) -> list[Item | None]:
    """None for the seats that it has not reached."""
    known = dict(zip(hand.seating, by_seat, strict=False))
    return [known.get(player) for player in range(len(hand.seating))]


def barred_bid(hand: HandRecord) -> int | None:
    """The dealer's, once the others have bid."""
    rules = hand.history.rules
    if max(earlier := hand.history.bids[: rules.players - 1], default=0) > rules.cards:
        return None
    return min({*range(rules.cards + 1)} - {*rules.legal_bids(earlier)}, default=None)


def _with_hand(game: GameRecord, number: int, hand: HandRecord) -> GameRecord:
    """A hand that could not be read starts afresh."""
    if hand.unread:
        hand = replace(hand, unread="", unknown=tuple(it for it in hand.unknown if it != "tricks"))
    return replace(game, hands=(*game.hands[:number], hand, *game.hands[number + 1 :]))


def seat_of(hand: HandRecord, player: int) -> int:
    return hand.seating.index(whole_number("The player", player, 0, len(hand.seating) - 1))


def with_bid(game: GameRecord, number: int, player: int, bid: int | None) -> GameRecord:
    """None takes back the last bid.

    A correction is taken even if it shows that the dealer broke the hook, as that did happen.
    """
    hand = hand_at(game, number)
    rules, bids, seat = hand.history.rules, hand.history.bids, seat_of(hand, player)
    if seat > len(bids):
        raise InputError(f"Enter the bid of {game.names[hand.seating[len(bids)]]} first.")
    if bid is None and (seat != len(bids) - 1 or hand.counts or hand.history.played):
        raise InputError("Only the last bid of a hand with no tricks can be taken back.")
    is_barred = seat == rules.players - 1 and bid == barred_bid(hand)
    if bid is not None and (is_barred or not 0 <= bid <= rules.cards):
        raise InputError(why_illegal_bid(rules, bids[:seat], bid, game.names[player]))
    bids = bids[:seat] if bid is None else (*bids[:seat], bid, *bids[seat + 1 :])
    return _with_hand(
        game, number, replace(hand, history=History(rules, bids, hand.history.played))
    )


def with_tricks(game: GameRecord, number: int, tricks: Sequence[int]) -> GameRecord:
    """By player."""
    hand = hand_at(game, number)
    rules = hand.history.rules
    if hand.history.is_bidding or len(tricks) != rules.players:
        raise InputError("A hand needs a bid and a number of tricks from every player.")
    counts = tuple(whole_number("Tricks", tricks[it], 0, rules.cards) for it in hand.seating)
    check_tricks(counts, rules.cards)
    if hand.history.played and counts != hand.tricks_won:
        raise InputError("The file lists this hand's cards, and they decide the tricks.")
    return _with_hand(game, number, replace(hand, counts=None if hand.history.played else counts))


def with_dealer(game: GameRecord, number: int, dealer: int) -> GameRecord:
    """Each player keeps their bid, tricks and cards."""
    hand = hand_at(game, number)
    moved = replace(hand, dealer=hand.seating[seat_of(hand, dealer)])
    if hand.history.played or (hand.history.bids and hand.history.is_bidding):
        raise InputError("The dealer sets the order of turns. First take back this hand's moves.")
    seats = [hand.seating.index(player) for player in moved.seating]
    bids, counts = (
        tuple(it[s] for s in seats) if it else () for it in (hand.history.bids, hand.counts)
    )
    dealt = {seats.index(seat): cards for seat, cards in hand.dealt.items()}
    moved = replace(
        moved, history=History(hand.history.rules, bids), counts=counts or None, dealt=dealt
    )
    return _with_hand(game, number, moved)


def _rewritten(game: GameRecord, hand: HandRecord, table: dict[str, Any]) -> HandRecord:
    rules = hand.history.rules
    usual = Expected(rules.cards, None if "trump" in hand.unknown else rules.trump, hand.dealer)
    if (found := read_hand(table, game.house, game.names, game.you, usual)).unread:
        raise InputError(found.unread)
    return found


def _entries(game: GameRecord, hand: HandRecord, *left_out: str) -> dict[str, Any]:
    table = hand_table(hand, replace(game, you=None)) | {"cards": hand.history.rules.cards}
    left_out += ("unread", "tricks") if hand.unread else ()
    return {key: value for key, value in table.items() if key not in left_out}


def with_deal(game: GameRecord, number: int, key: str, value: object) -> GameRecord:
    """`key` is cards, trump or turned. Another size of hand drops the cards noted as dealt."""
    hand = hand_at(game, number)
    displaced = {"cards": "dealt", "trump": "turned", "turned": "trump"}[key]
    table = _entries(game, hand, displaced) | {key: value}
    return _with_hand(game, number, _rewritten(game, hand, table))


def with_dealt(game: GameRecord, number: int, player: int, cards: str) -> GameRecord:
    """The cards that a player held before the first trick."""
    hand = hand_at(game, number)
    dealt = {**hand.dealt, seat_of(hand, player): parse_hand(cards)}
    changed = _rewritten(game, hand, _entries(game, replace(hand, dealt=dealt)))
    if fault := hand_fault(
        replace(changed, history=History(changed.history.rules), counts=None), game.names
    ):
        raise InputError(fault)
    return _with_hand(game, number, changed)


def dealt_to(hand: HandRecord, player: int) -> str:
    return spell(hand.dealt.get(hand.seating.index(player), ()))
