"""An estimated response to habits as a document: first what to change, then what it earns."""

from collections.abc import Mapping, Sequence
from typing import Any

from reports.certificate import NO_CERTIFICATE
from reports.document import Block, Document, Record, Table
from reports.habits import habit_lines, habits_data
from reports.winning import standings_lines
from reports.words import (
    action_name,
    after_bids,
    counted,
    decimals,
    listed,
    percent,
    playing_for,
    seats_named,
    spaced,
    spell_bids,
    values_title,
)
from solver.analysis.intervals import Interval
from solver.analysis.responding.results import AdvisedChange, ChangedTurn, EstimatedResponse

_ROWS = 14  # of a table; csv and json have them all
_CARDS_IN_EXAMPLES = 6  # for one change of bid, though a larger hand still gets one example
_FIGURES = "value_before", "value_after", "change", "adjusting_earns", "cost_if_wrong"


def _figure(response: EstimatedResponse, found: Interval | None, sign: str = "") -> str:
    if found is None or found.high is None:
        return "-"
    places = 4 if response.objective.is_chance else 3
    return f"{decimals(found.value, places, sign)} ± {decimals(found.high - found.value, places)}"


def _setting(response: EstimatedResponse) -> str:
    if not response.seats:
        return "No seat is left free to respond."
    if response.others == "fixed":
        return f"Only seat {response.seats[0]} knows this, and the rest act as usual."
    return "Everyone knows this, and each seat in turn adjusts the choices left free."


def _headline(response: EstimatedResponse) -> str:
    lines, steady = [], []
    unit = "in its chance of winning" if response.objective.is_chance else "per hand"
    for seat in response.seats:
        own = [change for change in response.changes if change.seat == seat]
        if not own:
            steady.append(seat)
            continue
        rate = sum(change.how_often for change in own if change.stage == "bid")
        parts = [f"bids differently in {percent(rate)} of hands"] * bool(rate)
        parts += ["changes its play"] * any(change.stage == "play" for change in own)
        earns = response.earning_intervals.get(seat)
        worth = f", which earns {_figure(response, earns)} {unit}" if earns else ""
        lines.append(f"Seat {seat} {listed(parts)}{worth}.")
    if steady:
        lines.append(
            f"For {seats_named(steady)}, no change stands clear of the noise. A higher --effort "
            "may find small ones."
        )
    return "\n".join(lines) or "Nothing changes: the habits leave no seat anything to choose."


def _their_tricks(change: AdvisedChange, verb: str) -> str:
    assert change.their_tricks
    least, most = change.their_tricks
    total = str(least) if least == most else f"{least} to {most}"
    if least < most and change.stage == "play":
        total = f"{least} or more"
    in_all = " in all" * (len(change.habit_seats) > 1)
    return f"{seats_named(change.habit_seats)} {verb} {total}{in_all}"


def _when(change: AdvisedChange) -> str:
    if change.stage == "bid":
        if change.habit_seats:
            return _their_tricks(change, "bid").capitalize()
        return "Whatever is bid" if change.seat > 1 else "Opening"
    role, need = "Leading" if change.role == "lead" else "Following", "short of the bid"
    own = need if change.is_short else "with enough tricks"
    if not change.habit_seats:
        return f"{role}, {own}"
    is_one = len(change.habit_seats) == 1
    if change.role != "lead":
        whom = "them" if change.role == "after" else "one of them"
        role = f"Playing {change.role} {'it' if is_one else whom}"
    theirs = _their_tricks(change, "needs" if is_one else "need")
    return f"{theirs.capitalize()}; {role.lower()}, {own}"


def _advice(change: AdvisedChange) -> str:
    return f"{change.stage} {'higher' if change.is_higher else 'lower'}"


def _is_doubtful(change: AdvisedChange) -> bool:
    return (change.gain.low or 0) <= 0


def _gain(response: EstimatedResponse, change: AdvisedChange) -> str:
    return "? " * _is_doubtful(change) + _figure(response, change.gain)


def _shown(changes: Sequence[AdvisedChange]) -> list[AdvisedChange]:
    """Those that earn the most, in their own order."""
    best = sorted(changes, key=lambda change: -change.how_often * change.gain.value)[:_ROWS]
    return [change for change in changes if change in best]


def _cautions(changes: Sequence[AdvisedChange]) -> str:
    doubt = " A ? marks a change that passed its test, though the final deals leave it in doubt."
    rest = len(changes) - _ROWS
    more = f" Use --format csv to see {counted(rest, 'smaller change')}."
    return doubt * any(map(_is_doubtful, _shown(changes))) + more * (rest > 0)


def _bid_tables(response: EstimatedResponse, changes: Sequence[AdvisedChange]) -> list[Block]:
    shown, each = _shown(changes), max(_CARDS_IN_EXAMPLES // response.rules.cards, 1)
    rows = [
        [str(c.seat), _when(c), _advice(c), percent(c.share_there or 0), _gain(response, c)]
        for c in shown
    ]
    note = (
        "A change applies to the share of hands shown, among those with such earlier bids. These "
        f"are mostly the hands that lie between two bids.{_cautions(changes)}"
    )
    examples = [
        [str(change.seat), spell_bids(turn.bids), turn.hand, str(turn.usual), str(turn.new)]
        for change in shown
        for turn in change.examples[: each if len(shown) * each <= _ROWS else 1]
    ]
    columns = ["Seat", "When", "Change", "Share of hands", "Gain each time"]
    example_columns = ["Seat", "Earlier bids", "Hand", "Usual bid", "Bid now"]
    return [
        Table("What to change in the bidding", columns, rows, "rllrr", note),
        Table("Examples of bids", example_columns, examples, "rllrr"),
    ]


def _play_tables(response: EstimatedResponse, changes: Sequence[AdvisedChange]) -> list[Block]:
    shown = _shown(changes)
    rows = [
        [str(c.seat), _when(c), _advice(c), percent(c.how_often), _gain(response, c)] for c in shown
    ]
    note = (
        "A seat needs the tricks that it still lacks for its bid. The share is of all hands, and "
        "the gain is for a hand in which the change comes up. Any "
        f"trump counts as higher than any other card.{_cautions(changes)}"
    )
    examples = [
        [str(c.seat), spell_bids(t.bids), t.played or "none", t.hand, str(t.usual), str(t.new)]
        for c in shown
        for t in c.examples[:1]
    ]
    columns = ["Seat", "When", "Change", "Share of hands", "Gain each time"]
    example_columns = ["Seat", "Bids", "Played so far", "Hand", "Usual card", "Play now"]
    return [
        Table("What to change in the play", columns, rows, "rllrr", note),
        Table("Examples of play", example_columns, examples, "rlllll"),
    ]


def _seat_figures(response: EstimatedResponse, seat: int) -> dict[str, Interval | None]:
    everyones = response.usual_intervals, response.value_intervals, response.change_intervals
    stakes = response.earning_intervals.get(seat), response.cost_intervals.get(seat)
    return dict(zip(_FIGURES, [*(each[seat - 1] for each in everyones), *stakes], strict=True))


def _values_table(response: EstimatedResponse) -> Table:
    rows, players = [], response.rules.players
    changing = {change.seat for change in response.changes}
    for seat in range(1, players + 1):
        before, _, change, *stakes = _seat_figures(response, seat).values()
        cells = [_figure(response, before), _figure(response, change, "+")]
        cells += [_figure(response, each if seat in changing else None) for each in stakes]
        rows.append([f"{seat}{' (dealer)' * (seat == players)}", *cells])
    note = (
        '"Before" is with no habit at the table. "Adjusting earns" is what a seat gains from its '
        'changes, over acting as usual. "Cost if wrong" is what it loses by them if nobody has '
        "the habit."
    )
    columns = ["Seat", "Before", "Change", "Adjusting earns", "Cost if wrong"]
    return Table(values_title(response.objective, "Estimated"), columns, rows, "lrrrr", note)


def _basis(response: EstimatedResponse) -> str:
    cut = ", cut short by the time limit" * response.is_cut_short
    return (
        f"This is an estimate, not an equilibrium (seed {response.seed}, effort "
        f"{response.effort:g}{cut}). To act as usual is to follow the bot's quick rule of play, "
        "with its bids tuned to this table. Each ± is a 95% interval, from "
        f"{response.deals:,} deals that had no part in choosing the changes. It covers only the "
        "sampling. A best response could earn more than these changes do."
    )


def _with_bounds(name: str, found: Interval | None) -> Record:
    value, low, high = found or (None, None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _example(turn: ChangedTurn) -> str:
    played = f" and the cards {turn.played}" * bool(turn.played)
    after = f" {after_bids(turn.bids)}{played}" * bool(turn.bids)
    return f"{turn.hand}{after}: {action_name(turn.new)}, not {turn.usual}"


def _change_record(change: AdvisedChange) -> Record:
    least, most = change.their_tricks or (None, None)
    return {
        "seat": change.seat,
        "stage": change.stage,
        "when": _when(change),
        "direction": "higher" if change.is_higher else "lower",
        "habit_seats": spaced(change.habit_seats),
        "their_tricks_least": least,
        "their_tricks_most": most,
        "role": change.role,
        "is_short": change.is_short,
        "how_often": change.how_often,
        "share_there": change.share_there,
        **_with_bounds("gain_each_time", change.gain),
        "examples": "; ".join(map(_example, change.examples)),
    }


def _records(response: EstimatedResponse) -> list[Record]:
    """A row of values for each seat, then a row for each change."""
    seats: list[Record] = []
    for seat in range(1, response.rules.players + 1):
        seats.append({"seat": seat, "stage": "value", "certified": False})
        for name, found in _seat_figures(response, seat).items():
            seats[-1] |= _with_bounds(name, found)
        seats[-1]["habit"] = response.habits[seat][0] if seat in response.habits else None
    return seats + [_change_record(change) | {"certified": False} for change in response.changes]


def _intervals_data(
    name: str, found: Sequence[Interval] | Mapping[int, Interval]
) -> dict[str, Any]:
    def each(part: int | slice) -> Any:
        if isinstance(found, Mapping):
            return {str(seat): interval[part] for seat, interval in found.items()}
        return [interval[part] for interval in found]

    return {name: each(0), f"{name}_exact": None, f"{name}_intervals": each(slice(1, None))}


def _data(response: EstimatedResponse) -> dict[str, Any]:
    """With the keys of a certified response, null where only a certificate could fill them."""
    return {
        **NO_CERTIFICATE,
        **_intervals_data("values", response.value_intervals),
        **_intervals_data("usual_values", response.usual_intervals),
        **_intervals_data("value_changes", response.change_intervals),
        **_intervals_data("adjusting_earns", response.earning_intervals),
        **_intervals_data("cost_if_wrong", response.cost_intervals),
        "reached_target": not response.is_cut_short,
        "stopped": "time" if response.is_cut_short else "target",
        "rules": response.rules.to_json(),
        "objective": response.objective.name,
        **response.objective.settings(),
        "method": "estimate",
        "target": None,
        **habits_data({seat - 1: words for seat, words in response.habits.items()}),
        "seed": response.seed,
        "effort": response.effort,
        "deals": response.deals,
        "others": response.others,
        "seats": list(response.seats),
        "equilibrium": None,
        "changes": [
            _change_record(change) | {"examples": [turn._asdict() for turn in change.examples]}
            for change in response.changes
        ],
    }


def estimated_response_document(response: EstimatedResponse) -> Document:
    def blocks() -> list[Block]:
        (habits,) = habit_lines({seat - 1: words for seat, words in response.habits.items()})
        bids, plays = ([c for c in response.changes if c.stage == it] for it in ("bid", "play"))
        return [
            *standings_lines(response.objective),
            f"{habits}\n{_setting(response)}",
            _headline(response),
            *(_bid_tables(response, bids) if bids else []),
            *(_play_tables(response, plays) if plays else []),
            _values_table(response),
            _basis(response),
        ]

    title = f"{response.rules.describe()}{playing_for(response.objective)} (an estimate)"
    return Document(title, blocks, lambda: _records(response), lambda: _data(response))
