"""All that the score pad shows of a game. See `Sheet` in static/js/table/sheet.js."""

from typing import Any

from cutthroat.web.folder import SavedGame
from cutthroat.web.forms import settings_form
from gametree.errors import on_page
from gametree.files.unsolved import cannot_solve
from gametree.game import editing
from gametree.game.problems import problems
from gametree.game.records import GameRecord, HandRecord
from gametree.schedule import MAX_CARDS
from reports.game.commentary import outcome
from reports.game.scorecard import problem_lines
from reports.game.scoring import scoring_in_words
from reports.words import score

_PLAYING_ON = ' To play on, fill in "Cards in each hand" under Setup.'


def hand_entries(hand: HandRecord) -> dict[str, Any]:
    """What can be changed. Lists are by player."""
    rules, won = hand.history.rules, hand.tricks_won
    return {
        "dealer": hand.dealer,
        "cards": rules.cards,
        "trump": None if "trump" in hand.unknown else rules.trump,
        "turned": None if "turned" in hand.unknown else rules.turned,
        "bids": editing.by_player(hand, hand.history.bids),
        "tricks": won and editing.by_player(hand, won),
        "dealt": [editing.dealt_to(hand, player) for player in range(rules.players)],
    }


def hand_row(game: GameRecord, number: int) -> dict[str, Any]:
    """A row of the score sheet."""
    hand = editing.hand_at(game, number)
    entries = {key: it for key, it in hand_entries(hand).items() if key != "dealt"}
    scores, won = [*map(score, hand.scores or ())], hand.tricks_won or ()
    made = [bid == tricks for bid, tricks in zip(hand.history.bids, won, strict=False)]
    return entries | {
        "number": number + 1,
        "scores": editing.by_player(hand, scores) if scores else None,
        "made": editing.by_player(hand, made),
        "totals": [*map(score, game.totals_after(number + 1))],
    }


def _open_hand(game: GameRecord, number: int) -> dict[str, Any]:
    hand = editing.hand_at(game, number)
    rules = hand.history.rules
    return hand_row(game, number) | hand_entries(hand) | {
        "seating": hand.seating,
        "barred": editing.barred_bid(hand),
        "needs_turned": "turned" in hand.unknown,
        "is_forehead": rules.is_forehead,
        "deck": [*map(str, rules.deck)] if not game.unsolved else [],
        "scoring": scoring_in_words(rules),
    }  # fmt: skip


def table_view(saved: SavedGame, hand: int | None) -> dict[str, Any]:
    """`hand`, from 1, is by default the latest."""
    game = saved.record
    last, is_guess = editing.last_open(game), not game.house.has_own_end
    return {
        "game": saved.name,
        "version": saved.version,
        "screen": saved.screen,
        "setup": {"names": game.names, "rules": settings_form(game.settings)},
        "you": game.you,
        "length": None if game.play_to else game.length,
        "play_to": game.play_to,
        "most_cards": min(game.house.deck_size // len(game.names), MAX_CARDS),
        "latest": last + 1,
        "hand": _open_hand(game, last if hand is None else hand - 1),
        "rows": [hand_row(game, number) for number in range(game.hands_played)],
        "totals": [*map(score, game.totals)],
        "problems": [*game.notes, *map(on_page, problem_lines(problems(game)))],
        "outcome": outcome(game) + _PLAYING_ON * is_guess if game.is_over else None,
        "has_cards": game.has_cards,
        "why_no_advice": on_page(cannot_solve(game.unsolved).message) if game.unsolved else None,
    }
