"""The turn that a game has come to, from its record and the cards that a player holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from gametree.errors import InputError, Phrase, blaming
from gametree.files.rules import no_turned_card, say_which
from gametree.files.unsolved import cannot_solve
from gametree.game.files import following_hand, next_hand
from gametree.game.hand_entries import Expected, counted, read_hand
from gametree.game.players import find_player
from gametree.game.problems import hand_fault
from gametree.game.records import GameRecord, HandRecord
from gametree.hand import History, InfoSet
from gametree.parsing import BidsLike, CardsLike, parse_bids, parse_cards, parse_hand
from gametree.situation import read_info_set

_Move = TypeVar("_Move")


class GameTurn(NamedTuple):
    game: GameRecord  # with the hand in progress, as it now stands
    number: int  # of that hand, from 0
    info: InfoSet

    @property
    def player(self) -> int:
        return self.game.hands[self.number].seating[self.info.history.seat]


def no_cards_held() -> InputError:
    return InputError("Give the cards that you still hold" + Phrase(', as in --hand "AS 5H"') + ".")


def _current_hand(game: GameRecord) -> HandRecord:
    """A game whose end was only guessed from its hands is taken to go on."""
    if game.unsolved:
        raise cannot_solve(game.unsolved)
    if (hand := next_hand(game)) is None and game.house.has_own_end:
        raise InputError(f"The game is over after {counted(game.hands_played, 'hand')}.")
    if hand and (fault := hand_fault(hand, game.names)):
        raise InputError(f"Hand {game.hands_played + 1}: " + fault)
    return hand or following_hand(game)


def _so_far(noted: tuple[_Move, ...], given: tuple[_Move, ...], what: str) -> tuple[_Move, ...]:
    if given and given[: len(noted)] != noted:
        raise InputError(
            f"The file has the {what} {' '.join(map(str, noted))} for this hand. Give all the "
            f"{what} so far, starting with those, or leave them to the file."
        )
    return given or noted


def _dealt_as(game: GameRecord, hand: HandRecord, cards: int, own: Mapping[str, Any]) -> HandRecord:
    """`own` are the size, trump or turned card that were given for this hand."""
    rules = hand.history.rules
    deal: dict[str, Any] = {"cards": cards if "cards" in hand.unknown else rules.cards}
    if rules.turned and not ({"turned", "trump"} & {*own, *hand.unknown}):
        deal["turned"] = rules.turned
    usual = Expected(cards, None if "trump" in hand.unknown else rules.trump, hand.dealer)
    found = read_hand(deal | dict(own), game.house, game.names, None, usual)
    if found.unread:
        raise InputError(found.unread)
    if "turned" in found.unknown:
        raise no_turned_card()
    if "trump" in found.unknown:
        raise InputError(
            "The file does not show this hand's trump. " + say_which("--trump H", "Give it")
        )
    return replace(found, dealt=hand.dealt)


def game_turn(
    game: GameRecord,
    hand: CardsLike,
    bids: BidsLike | None,
    played: CardsLike | None,
    player: object,
    own: Mapping[str, Any],
) -> GameTurn:
    """`player` holds `hand`. By default that is the file's `you`, or else whoever is to act.

    An empty `hand` stands for the cards that the file says were dealt to that player.
    """
    current, number = _current_hand(game), game.hands_played
    asker = game.you if player is None else find_player(game.names, player)
    made = _so_far(current.history.bids, parse_bids(bids), "bids")
    cards = _so_far(current.history.played, parse_cards(played), "cards")
    seat = None if asker is None else current.seating.index(asker)
    if not hand and seat is not None and not current.history.rules.is_forehead:
        hand = [card for card in current.dealt.get(seat, ()) if card not in cards]
    if not (held := len(parse_hand(hand))) and not current.history.rules.is_forehead:
        raise no_cards_held()
    size = 1 if current.history.rules.is_forehead else held + len(cards) // len(game.names)
    current = _dealt_as(game, current, size, own)
    history = History(rules := current.history.rules, made, cards)
    with blaming(f"Hand {number + 1}, of {counted(rules.cards, 'card')}"):
        if rules.bids_together and history.is_bidding:
            if seat is None:
                raise InputError("All bid at once, so say whose cards these are with --player.")
            made = ()
        elif seat is not None and len(made) <= rules.players and seat != history.seat:
            kind = "bids" if history.is_bidding else "cards played"
            raise InputError(
                f"It is the turn of {game.names[current.seating[history.seat]]}, not of "
                f"{game.names[current.seating[seat]]}. Give the {kind} so far, or name the holder "
                "of these cards with --player."
            )
        info = read_info_set(rules, hand, made, cards, None if seat is None else seat + 1)
    hands = (*game.hands[:number], replace(current, history=history), *game.hands[number + 1 :])
    return GameTurn(replace(game, hands=hands), number, info)
