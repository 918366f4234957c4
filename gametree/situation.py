"""Turns a typed situation into an information set, refusing any that no deal could produce."""

from collections.abc import Mapping
from itertools import combinations

from gametree.cards import Card, spell
from gametree.errors import InputError
from gametree.hand import History, InfoSet, Play, why_illegal_bid, why_illegal_play
from gametree.parsing import BidsLike, CardsLike, parse_bids, parse_cards, parse_hand
from gametree.rules import Rules

NO_CHOICE_AFTER_BIDS = (
    "Nothing is left to choose in a forehead hand once all have bid: each seat plays its one card."
)


def read_history(rules: Rules, bids: BidsLike | None, played: CardsLike | None) -> History:
    """A legal public history in which some seat is still to act."""
    history = History(rules, parse_bids(bids), parse_cards(played))
    if len(history.bids) > rules.players:
        raise InputError(f"{len(history.bids)} bids were given for {rules.players} players.")
    for seat, bid in enumerate(history.bids):
        if bid not in rules.legal_bids(history.bids[:seat]):
            raise InputError(why_illegal_bid(rules, history.bids[:seat], bid))
    if history.played and history.is_bidding:
        given = "1 was" if len(history.bids) == 1 else f"{len(history.bids) or 'none'} were"
        raise InputError(f"Play starts after all {rules.players} bids, and {given} given.")
    if len(history.played) >= rules.players * rules.cards:
        raise InputError(f"The hand is over after {rules.players * rules.cards} cards are played.")
    for place, play in enumerate(history.plays):
        rules.check_in_deck(play.card)
        _check_could_hold(rules, history.plays[:place], play.seat, play.card)
    check_cards_go_round(history, {})
    return history.as_seen


def _turn_of(history: History, seat: int) -> History:
    """Where all bid at once, no earlier bids show whose turn it is."""
    rules = history.rules
    rules.check_seat(seat)
    if rules.bids_together and not history.bids:
        return History(rules, (0,) * (int(seat) - 1))
    if seat != history.seat + 1:
        raise InputError(
            f"Seat {seat} was asked about, but after the bids and cards given it is seat "
            f"{history.seat + 1} that is to act."
        )
    return history


def read_info_set(
    rules: Rules,
    hand: CardsLike,
    bids: BidsLike | None,
    played: CardsLike | None,
    seat: int | None = None,
) -> InfoSet:
    """`seat`, from 1, is the one to act. The bids show that too, unless all bid at once.

    In a forehead hand, `hand` is the other seats' cards in seat order.
    """
    history, cards = read_history(rules, bids, played), parse_hand(hand)
    history = history if seat is None else _turn_of(history, seat)
    if rules.is_forehead:
        return _read_view(history, parse_cards(hand))
    held = rules.cards - len(history.played_by(history.seat))
    if len(cards) != held:
        raise InputError(
            f"Seat {history.seat + 1} is to act and holds {held} card{'s' * (held > 1)}, but the "
            f"hand given has {len(cards)}{f' ({spell(cards)})' if cards else ''}."
        )
    for card in cards:
        rules.check_in_deck(card)
        if card in history.played:
            raise InputError(f"{card} is both in the hand and among the cards played.")
        _check_could_hold(rules, history.plays, history.seat, card)
    check_cards_go_round(history, {history.seat: cards})
    return InfoSet(history, cards)


def _read_view(history: History, seen: tuple[Card, ...]) -> InfoSet:
    if not history.is_bidding:
        raise InputError(NO_CHOICE_AFTER_BIDS)
    if len(seen) != (others := history.rules.players - 1):
        raise InputError(
            f"In a forehead hand, seat {history.seat + 1} sees {others} card{'s' * (others > 1)}, "
            f"one for each other seat, but {len(seen)} {'was' if len(seen) == 1 else 'were'} given"
            f"{f' ({spell(seen)})' if seen else ''}. Give them in seat order, without your own."
        )
    for card in seen:
        history.rules.check_in_deck(card)
    return InfoSet(history, seen)


def could_hold(history: History, seat: int, card: Card) -> bool:
    """False if the seat's own play shows that it has no such card."""
    return _contradicted(history.rules, history.plays, seat, card) is None


def _contradicted(rules: Rules, plays: tuple[Play, ...], seat: int, card: Card) -> Play | None:
    for play in plays:
        legal = rules.legal_cards((play.card, card), play.led, play.trump_broken)
        if play.seat == seat and play.card not in legal:
            return play
    return None


def _check_could_hold(rules: Rules, plays: tuple[Play, ...], seat: int, card: Card) -> None:
    if play := _contradicted(rules, plays, seat, card):
        raise InputError(why_illegal_play(play, card))


def check_cards_go_round(history: History, known: Mapping[int, tuple[Card, ...]]) -> None:
    """Hall's condition: seats confined to some suits cannot need more cards than those have."""
    rules = history.rules
    unseen = set(rules.deck).difference(history.played, *known.values())
    hidden = [seat for seat in range(rules.players) if seat not in known]
    open_suits = {
        seat: {card.suit for card in unseen if could_hold(history, seat, card)} for seat in hidden
    }
    for size in range(rules.suits + 1):
        for suits in map(set, combinations(rules.deck_suits, size)):
            confined = [seat for seat in hidden if open_suits[seat] <= suits]
            needed = sum(rules.cards - len(history.played_by(seat)) for seat in confined)
            if needed > sum(card.suit in suits for card in unseen):
                raise InputError(
                    "No deal fits these cards: following suit and the rule on trump leads leave "
                    f"too few unseen cards for seat{'s' * (len(confined) > 1)} "
                    f"{', '.join(str(s + 1) for s in confined)}."
                )
