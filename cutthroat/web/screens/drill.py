"""The screen Drill."""

import hashlib
import random
import secrets
from pathlib import Path

from fastapi import APIRouter, Response
from pydantic import Field

from cutthroat.web.folder import GamesFolder, TheGames
from cutthroat.web.forms import Form, RuleForm
from cutthroat.web.solving import Json, Seated, TableForm, TheTables
from gametree.situation import read_info_set
from reports.exploring.drill import question_address, question_view, record_view, verdict_view
from solver.analysis.drills.drawing import draw_choice
from solver.analysis.drills.record import add_answer, marked, read_answers, weights

RECORD = "drill-record.json"

router = APIRouter(prefix="/api/drill")


class DrillForm(Form):
    rules: RuleForm

    @property
    def table(self) -> TableForm:
        return TableForm(rules=self.rules, method="exact")


class QuestionForm(DrillForm):
    hand: str
    bids: str = ""
    played: str = ""
    id: str = Field("", max_length=32)  # tells two draws of one situation apart
    answer: str | None = None

    @property
    def name(self) -> str:
        text = repr((sorted(self.rules.items()), self.hand, self.bids, self.played, self.id))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def _record(games: GamesFolder) -> Path:
    return games.own_file(RECORD)


@router.get("/record")
def record(games: TheGames) -> Json:
    return record_view(read_answers(_record(games)))


@router.post("/next")
def next_question(form: DrillForm, tables: TheTables, games: TheGames) -> Response:
    def work(table: Seated) -> Json:
        assert table.solution
        info = draw_choice(table.solution, weights(read_answers(_record(games))), random.Random())
        return question_address(info) | {"id": secrets.token_hex(3)}

    return tables.run(form.table, "next", work)


@router.post("/question")
def question(form: QuestionForm, tables: TheTables, games: TheGames) -> Response:
    """With an `answer`, it first records that. It has a verdict once it has been answered."""

    def work(table: Seated) -> Json:
        assert table.solution
        info, path = read_info_set(table.rules, form.hand, form.bids, form.played), _record(games)
        if form.answer is not None:
            answer = marked(form.name, table.solution, info, form.answer)
            with games.writing():
                add_answer(path, answer)
        given = next((it for it in read_answers(path) if it.question == form.name), None)
        verdict = given and verdict_view(given)
        return question_view(info) | {"verdict": verdict}

    return tables.run(form.table, form, work)
