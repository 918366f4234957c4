"""What cannot have happened in a game as it was written down."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from gametree.cards import spell, trump_name
from gametree.errors import InputError, Phrase, blaming
from gametree.game.hand_entries import check_trump_known, counted, were
from gametree.game.records import GameRecord, HandRecord
from gametree.hand import History, State
from gametree.situation import check_cards_go_round

# Most tables play without one of these limits, and a typed game easily forgets to say so.
_LOOSER_RULES: tuple[dict[str, Any], ...] = (
    {"hook_from": 2},
    {"hook": False},
    {"free_lead": True},
    {"hook": False, "free_lead": True},
)


@dataclass(frozen=True)
class SheetProblem:
    hand: int  # from 1
    row: int | None  # the line of a CSV file
    text: str
    is_scored: bool  # whether the hand still counts in the totals

    @property
    def message(self) -> str:
        place = f"Row {self.row} (hand {self.hand})" if self.row else f"Hand {self.hand}"
        return f"{place}: " + self.text

    def __str__(self) -> str:
        return str(self.message)


def check_tricks(counts: Sequence[int], cards: int) -> None:
    if (taken := sum(counts)) != cards:
        raise InputError(
            f"The tricks do not add up: {counted(taken, 'trick')} {were(taken)} given for a hand "
            f"of {cards}."
        )


def _check_play(record: HandRecord, names: Sequence[str]) -> None:
    """Replays the hand. A seat whose cards are not given holds just those that it shows."""
    history, rules = record.history, record.history.rules
    who = [names[player] for player in record.seating]
    if record.counts:
        check_tricks(record.counts, rules.cards)
    if record.has_cards:
        check_trump_known(record.unknown)
    for card in (*history.played, *(card for hand in record.dealt.values() for card in hand)):
        rules.check_in_deck(card)
    for seat, hand in record.dealt.items():
        if len(hand) != rules.cards:
            raise InputError(
                f"The hand has {counted(rules.cards, 'card')} each, but {len(hand)} "
                f"{were(len(hand))} dealt to {who[seat]} ({spell(hand)}). Give the cards held "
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
    if record.has_cards and not history.is_over:
        check_cards_go_round(history, {seat: state.hands[seat] for seat in record.dealt})


def _as_flag(key: str, value: object) -> str:
    flag = key.replace("_", "-")
    return f"--no-{flag}" if value is False else f"--{flag} {value}".removesuffix(" True")


def _house_rule_hint(record: HandRecord, names: Sequence[str]) -> str:
    """The keys that would make an illegal hand legal, if there are any."""
    for keys in _LOOSER_RULES:
        history = replace(record.history, rules=replace(record.history.rules, **keys))
        with suppress(InputError):
            _check_play(replace(record, history=history), names)
            flags = " ".join(_as_flag(*item) for item in keys.items())
            lines = " and ".join(f"{key} = {str(value).lower()}" for key, value in keys.items())
            mend = f"add {flags}" if record.row else f"put {lines} at the top of the file"
            return " If your table allows that, " + Phrase(mend, "change the house rules") + "."
    return ""


def hand_fault(record: HandRecord, names: Sequence[str]) -> str:
    """Why the hand cannot have gone as written. It is empty for a sound hand, finished or not."""
    if record.unread:
        return record.unread
    try:
        _check_play(record, names)
    except InputError as error:
        return error.message + _house_rule_hint(record, names)
    return ""


def problems(game: GameRecord) -> Iterator[SheetProblem]:
    """At most one for each hand."""
    for number, hand in enumerate(game.hands, start=1):
        text, is_late = hand_fault(hand, game.names), number > game.hands_counted
        if is_late and hand.history.bids:
            text = (
                f"The game had ended, as a total reached {game.play_to} in hand "
                f"{game.hands_counted}."
            )
        elif not (text or is_late or hand.scores) and number <= game.hands_played:
            text = "It has no result, though a later hand has."
        if text:
            yield SheetProblem(number, hand.row, text, bool(hand.scores) and not is_late)
