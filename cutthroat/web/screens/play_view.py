"""What the person may see of a game against the bots. See `Game` in static/js/play/felt.js."""

from typing import Any

from cutthroat.web.folder import SavedGame
from cutthroat.web.screens.table_view import hand_row
from gametree.game.editing import by_player
from gametree.game.records import HandRecord
from gametree.game.rules import by_suit
from gametree.hand import History
from reports.game import commentary
from reports.words import score
from solver.core.solution import public_action
from solver.play.sitting import Sitting


def _on_the_table(history: History) -> tuple[dict[int, str], int | None]:
    """By seat: the trick in progress, or else the last one, with its winner."""
    size = len(history.trick) or history.rules.players
    cards = {play.seat: str(play.card) for play in history.plays[-size:]}
    return cards, history.leaders[-1] if cards and not history.trick else None


def _players(sitting: Sitting, hand: HandRecord) -> list[dict[str, Any]]:
    history, record = hand.history, sitting.record
    cards, winner = _on_the_table(history)
    bids = by_player(hand, history.shown_bids)
    players = []
    for player, name in enumerate(record.names):
        seat, is_you = hand.seating.index(player), player == sitting.you
        is_hidden = bids[player] is None and seat < len(history.bids)
        on_forehead = history.rules.is_forehead and not (is_you or seat in cards)
        players.append({
            "name": name,
            "bot": record.bots.get(player),
            "total": score(record.totals[player]),
            "bid": (history.bids[seat] if is_you else "?") if is_hidden else bids[player],
            "taken": history.tricks_won[seat],
            "card": str(hand.dealt[seat][0]) if on_forehead else cards.get(seat),
            "is_on_forehead": on_forehead,
            "has_led": bool(history.trick) and seat == history.leaders[-1],
            "took_trick": seat == winner,
        })  # fmt: skip
    return players


def _own_cards(sitting: Sitting, hand: HandRecord) -> list[str | None]:
    """None is a card on the person's own forehead."""
    history, seat = hand.history, hand.seating.index(sitting.you)
    if history.is_over:
        return []
    if history.rules.is_forehead and history.is_bidding:
        return [None]
    return [
        str(card) for suit in by_suit(history.rules, sitting.state.hands[seat]) for card in suit
    ]


def play_view(saved: SavedGame, sitting: Sitting, number: int) -> dict[str, Any]:
    """Of the hand with this number, from 0, which is in progress or has just ended."""
    record, hand = sitting.record, sitting.record.hands[number]
    history, rules = hand.history, hand.history.rules
    to_act = None if history.is_over else sitting.player
    legal = sitting.state.info_set.legal_actions if to_act == sitting.you else ()
    return {
        "game": saved.name,
        "version": saved.version,
        "screen": saved.screen,
        "you": sitting.you,
        "players": _players(sitting, hand),
        "hand": {"number": number + 1, "cards": rules.cards, "dealer": hand.dealer}
        | {"trump": rules.trump, "turned": rules.turned},
        "length": None if record.play_to else record.length,
        "play_to": record.play_to,
        "is_bidding": history.is_bidding,
        "to_act": to_act,
        "duty": commentary.duty(sitting.state.info_set) if legal else "",
        "held": _own_cards(sitting, hand),
        "legal": [*map(public_action, legal)],
        "can_undo": sitting.can_undo,
        "moves": [line.strip() for line in commentary.moves(record, number, 0) if line],
        "rules": [*commentary.rules_in_short(rules)],
        "rows": [hand_row(record, it) for it in range(record.hands_played)],
        "outcome": commentary.outcome(record) if sitting.is_over else None,
    }
