"""A game in normal form, and its equilibria, as a document."""

from typing import Any

from gametree.cards import spell
from reports.certificate import with_exact
from reports.document import Block, Document, Record, Table
from reports.winning import standings_lines
from reports.words import playing_for, points, spell_bids
from solver.analysis.normal_form import Equilibrium, Matrix, NormalForm

_LETTERS = "AB"
_MOST_COLUMNS = 6  # of payoffs in one table, so that it fits a page


def _name(form: NormalForm, seat: int, plan: int) -> str:
    return f"{_LETTERS[seat]}{form.kept[seat].index(plan) + 1}"


def _in_words(matrix: Matrix, seat: int, plan: int) -> str:
    parts = []
    for bids in dict.fromkeys(each.bids for each in matrix.situations[seat]):
        pairs = zip(matrix.situations[seat], matrix.plans[seat][plan], strict=True)
        cards = [card for each, bid in pairs if bid and each.bids == bids for card in each.cards]
        which = "any card" if len(cards) == len(matrix.rules.deck) else spell(cards) or "nothing"
        forced = " (forced)" * (len(matrix.rules.legal_bids(bids)) == 1)
        parts.append(f"after {spell_bids(bids)}: {which}{forced}" if bids else which)
    return "; ".join(parts)


def _payoff_tables(form: NormalForm) -> list[Block]:
    rows, columns = form.kept
    tables: list[Block] = []
    for start in range(0, len(columns), _MOST_COLUMNS):
        shown = columns[start : start + _MOST_COLUMNS]
        cells = [
            [_name(form, 0, row)]
            + [", ".join(map(points, form.matrix.payoffs(row, column))) for column in shown]
            for row in rows
        ]
        heads = ["Plan", *(_name(form, 1, column) for column in shown)]
        title = "Payoffs, continued" if start else "Expected payoffs to seat 1 and seat 2"
        tables.append(Table(title, heads, cells, "l" + "r" * len(shown)))
    return tables


def _equilibria_block(form: NormalForm) -> Block:
    if not form.equilibria:
        return (
            f"No equilibrium from nashpy's {form.method} passed the exact check. The game has "
            "one all the same: try cutthroat solve."
        )
    rows = [
        [
            str(number),
            str(seat + 1),
            " + ".join(
                _name(form, seat, plan) if chance == 1 else f"{chance} {_name(form, seat, plan)}"
                for plan, chance in mix.items()
            ),
            points(value),
            str(value),
        ]
        for number, equilibrium in enumerate(form.equilibria, start=1)
        for seat, (mix, value) in enumerate(zip(*equilibrium, strict=True))
    ]
    note = (
        f"Each was found by nashpy's {form.method} and confirmed in exact fractions against every "
        "plan. There may be more: ties can hide some, and others use a plan that was set aside."
    )
    columns = ["Equilibrium", "Seat", "Plays", "Expected", "Exactly"]
    return Table("Equilibria", columns, rows, "rrlrr", note)


def _blocks(form: NormalForm) -> list[Block]:
    matrix = form.matrix
    whole, kept = (" by ".join(f"{len(own):,}" for own in by) for by in (matrix.plans, form.kept))
    plans = [
        [_name(form, seat, plan), str(seat + 1), _in_words(matrix, seat, plan)]
        for seat in (0, 1)
        for plan in form.kept[seat]
    ]
    return [
        f"A plan fixes a seat's bid in every situation. The whole matrix is {whole} plans. "
        "Setting aside, in turn, each plan that never does better than some other plan (a repeated "
        f"or weakly dominated one) leaves {kept}.",
        Table("Plans", ["Plan", "Seat", "Bids 1 with"], plans, "lrl"),
        *_payoff_tables(form),
        _equilibria_block(form),
    ]


def _strategy(matrix: Matrix, equilibrium: Equilibrium) -> list[Record]:
    return [
        {
            "seat": seat + 1,
            "earlier_bids": ",".join(map(str, situation.bids)),
            "cards": spell(situation.cards),
            "bid_0": float(1 - chance),
            "bid_1": float(chance),
            "seat_value": float(equilibrium.values[seat]),
        }
        for seat, mix in enumerate(equilibrium.mixes)
        for situation, chance in zip(
            matrix.situations[seat], matrix.chances_of_one(seat, mix), strict=True
        )
    ]


def _data(form: NormalForm) -> dict[str, Any]:
    matrix, (rows, columns) = form.matrix, form.kept
    payoffs = [[matrix.payoffs(row, column) for column in columns] for row in rows]
    return {
        "rules": matrix.rules.to_json(),
        "objective": matrix.objective.name,
        **matrix.objective.settings(),
        "method": form.method,
        "plan_counts": [len(own) for own in matrix.plans],
        "plans": [
            {_name(form, seat, plan): _in_words(matrix, seat, plan) for plan in own}
            for seat, own in enumerate(form.kept)
        ],
        "payoffs": [[list(map(float, cell)) for cell in row] for row in payoffs],
        "payoffs_exact": [[list(map(str, cell)) for cell in row] for row in payoffs],
        "equilibria": [
            with_exact("values", list(equilibrium.values))
            | with_exact(
                "chances",
                {
                    _name(form, seat, plan): chance
                    for seat, mix in enumerate(equilibrium.mixes)
                    for plan, chance in mix.items()
                },
            )
            | {"strategy": _strategy(matrix, equilibrium)}
            for equilibrium in form.equilibria
        ],
    }


def normal_form_document(form: NormalForm) -> Document:
    def records() -> list[Record]:
        return [
            {"equilibrium": number, **row}
            for number, equilibrium in enumerate(form.equilibria, start=1)
            for row in _strategy(form.matrix, equilibrium)
        ]

    title = f"Normal form: {form.matrix.rules.describe()}{playing_for(form.matrix.objective)}"
    standings = standings_lines(form.matrix.objective)
    return Document(title, lambda: [*standings, *_blocks(form)], records, lambda: _data(form))
