"""The screen Table: a score pad for a real game. Hands count from 1, and players from 0."""

from datetime import date
from typing import Any, Literal

from fastapi import APIRouter, Response

from cutthroat import games as whole_games
from cutthroat.web.folder import SavedGame, TheGames, changed_elsewhere
from cutthroat.web.forms import Form, RuleForm, form_settings, settings_form
from cutthroat.web.jobs import TheJobs
from cutthroat.web.saved_games import advice_view
from cutthroat.web.screens.table_view import hand_entries, table_view
from gametree.errors import InputError, on_page
from gametree.game import editing
from gametree.game.records import GameRecord
from gametree.game.turns import game_turn
from gametree.parsing import parse_cards
from gametree.situation import read_history
from reports.formats.html import blocks_html
from reports.game.commentary import waiting_for
from reports.game.learning import allowed_for, learned_blocks
from reports.game.scorecard import standings_table
from reports.winning import rough_chance
from solver.engine.session import Session, working
from solver.play.counsel import adviser_for, clear_habits

router = APIRouter(prefix="/api/table")


class SheetSetup(Form):
    names: list[str]
    rules: RuleForm


class NewSheet(SheetSetup):
    dealer: int


class SetupChange(SheetSetup):
    game: str
    was: SheetSetup


class PadEntry(Form):
    """`was` is what the page showed. Two pages clash only if they change the very same entry."""

    game: str
    hand: int
    key: Literal["bids", "dealt", "tricks", "dealer", "cards", "trump", "turned"]
    player: int = 0  # for a bid, or for the cards dealt
    value: int | str | list[int] | None
    was: int | str | list[int] | None


class PadQuestion(Form):
    game: str
    player: int
    cards: str  # as dealt, or in a forehead hand the others' in seat order
    played: str = ""
    objective: Literal["points", "margin", "win"] = "points"
    why: bool = False


@router.get("")
def sheet(game: str, games: TheGames, hand: int | None = None) -> dict[str, Any]:
    if (saved := games.open(game)).screen != "table":  # the pad would show its hidden bids
        return {"game": saved.name, "screen": saved.screen}
    return table_view(saved, hand)


@router.post("/new")
def new(form: NewSheet, games: TheGames) -> dict[str, Any]:
    record = editing.new_sheet(form.names, form_settings(form.rules), form.dealer)
    return {"game": games.create(f"table {date.today()}", record).name}


def _sheet_record(saved: SavedGame) -> GameRecord:
    if saved.screen != "table":
        raise InputError("This is a game against the bots. Open it in Play.")
    return saved.record


@router.post("/setup")
def setup(form: SetupChange, games: TheGames) -> dict[str, Any]:
    def edit(saved: SavedGame) -> GameRecord:
        record = _sheet_record(saved)
        if (form.was.names, form.was.rules) != ([*record.names], settings_form(record.settings)):
            raise changed_elsewhere("the names or the rules")
        unseen = {key: it for key, it in record.settings.items() if key not in form.was.rules}
        return editing.with_setup(record, form.names, unseen | form_settings(form.rules))

    return {"game": games.change(form.game, edit).name}


def _entered(record: GameRecord, entry: PadEntry) -> GameRecord:
    number = entry.hand - 1
    match entry.key, entry.value:
        case "bids", int() | None as bid:
            return editing.with_bid(record, number, entry.player, bid)
        case "dealt", str(cards):
            return editing.with_dealt(record, number, entry.player, cards)
        case "tricks", list(tricks):
            return editing.with_tricks(record, number, tricks)
        case "dealer", int(dealer):
            return editing.with_dealer(record, number, dealer)
        case ("cards", int()) | ("trump" | "turned", str()):
            return editing.with_deal(record, number, entry.key, entry.value)
    raise InputError(f"That is no value for the {entry.key} of a hand.")


@router.post("/enter")
def enter(entry: PadEntry, games: TheGames) -> dict[str, Any]:
    def edit(saved: SavedGame) -> GameRecord:
        record = _sheet_record(saved)
        now = hand_entries(editing.hand_at(record, entry.hand - 1))[entry.key]
        if entry.key in ("bids", "dealt"):
            now = dict(enumerate(now)).get(entry.player)
        if now not in (entry.was, entry.value):
            raise changed_elsewhere(
                f"the {entry.key.replace('dealt', 'cards')} of hand {entry.hand}"
            )
        return _entered(record, entry)

    saved = games.change(entry.game, edit)
    return table_view(saved, min(entry.hand, editing.last_open(saved.record) + 1))


@router.get("/chances")
def chances(game: str, games: TheGames, jobs: TheJobs) -> Response:
    record = games.open(game).record

    def work(session: Session) -> dict[str, Any]:
        card = whole_games.score(record, session=session)
        is_guess = card.is_over and not record.house.has_own_end  # so nobody is sure to win
        shares = [] if is_guess else list((card.chances or {}).values())
        note = on_page(standings_table(card).note)
        return {"shares": shares, "words": list(map(rough_chance, shares)), "note": note}

    return jobs.run(("chances", game, *record.totals, record.hands_played, record.schedule), work)


@router.post("/advice")
def advice(question: PadQuestion, games: TheGames, jobs: TheJobs) -> Response:
    saved = games.open(question.game)
    record = _sheet_record(saved)

    def work(session: Session) -> dict[str, Any]:
        hand = editing.hand_at(record, record.hands_played)
        seat, rules = editing.seat_of(hand, question.player), hand.history.rules
        played = parse_cards(question.played) or hand.history.played
        history = read_history(rules, hand.history.bids, played)
        if history.seat != seat and not (history.is_bidding and rules.bids_together):
            return {"waiting": waiting_for(record.names[hand.seating[history.seat]], history)}
        held = [card for card in parse_cards(question.cards) if card not in history.played_by(seat)]
        turn = game_turn(record, held, None, played, record.names[question.player], {})
        with working(session) as runner:
            habits = clear_habits(turn)
            adviser = adviser_for(turn, question.objective, None, runner, learned=habits)
            view = advice_view(adviser.consult(turn.info), turn.game, turn.number, question.why)
            if habits and not question.why:
                view["html"] += blocks_html([allowed_for(list(habits.values()))])
            return view

    return jobs.run(("advice", saved.version, question.model_dump_json()), work)


@router.get("/learned")
def learned(game: str, games: TheGames, jobs: TheJobs) -> Response:
    record = _sheet_record(saved := games.open(game))

    def work(session: Session) -> dict[str, Any]:
        return {"html": blocks_html(learned_blocks(whole_games.learn(record, session=session)))}

    return jobs.run(("learned", saved.version), work)
