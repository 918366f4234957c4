"""The screen Explore. A page asks for the table first, so that every position shares one solve."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from cutthroat.web.forms import Form
from cutthroat.web.solving import Json, Seated, SolvedTables, TableForm, TheTables
from gametree.hand import History, InfoSet
from reports.exploring.advice import advice_view, reasons_view
from reports.exploring.position import holding_view, position_view, table_view
from solver.analysis.exploring.walk import has_ended, read_walk, still_held, turn_with
from solver.engine.adviser import Consultation

router = APIRouter(prefix="/api/explore")


class PositionForm(Form):
    table: TableForm
    bids: str = ""
    played: str = ""
    hands: dict[int, str] = {}  # by seat, from 1: the cards chosen for it, played ones included

    def history(self, table: Seated) -> History:
        return read_walk(table.rules, self.bids, self.played)

    def dealt(self, history: History) -> str:
        return self.hands.get(history.seat + 1, "")

    def turn(self, table: Seated) -> InfoSet:
        history = self.history(table)
        return turn_with(history, still_held(history, self.dealt(history)))


@router.post("/table")
def table(form: TableForm, tables: TheTables) -> Response:
    def work(table: Seated) -> Json:
        view = table_view(table.rules, table.objective, table.solution)
        return view | {"can_solve": table.can_solve and not table.solution}

    return tables.run(form, "table", work)


@router.post("/position")
def position(form: PositionForm, tables: TheTables) -> Response:
    def work(table: Seated) -> Json:
        history = form.history(table)
        view = table.views.get(history, lambda: position_view(history, table.solution))
        if has_ended(history):
            return view
        return view | {"holding": holding_view(history, form.dealt(history), bool(view["grid"]))}

    return tables.run(form.table, ("position", form), work)


def _consulted(
    form: PositionForm, tables: SolvedTables, view: Callable[[Consultation], Json]
) -> Response:
    def work(table: Seated) -> Json:
        info = form.turn(table)
        return table.views.get((view, info), lambda: view(table.adviser.consult(info)))

    return tables.run(form.table, (view.__name__, form), work)


@router.post("/advice")
def advice(form: PositionForm, tables: TheTables) -> Response:
    return _consulted(form, tables, advice_view)


@router.post("/reasons")
def reasons(form: PositionForm, tables: TheTables) -> Response:
    return _consulted(form, tables, reasons_view)
