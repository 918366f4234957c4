"""The bidding tables of a forehead hand."""

from gametree.cards import RANK_LETTERS, spell
from gametree.forehead import views
from gametree.rules import Rules
from reports.document import Block, Cell, Record, Table
from reports.focus import Focus
from reports.words import SIDE_CARD, after_bids, decimals, listed, share, spaced, spell_bids
from solver.analysis.forehead_rules import ForeheadTurn, Rung, SightRule
from solver.core.solution import Solution

_BEST_CARD = (
    "The best card is the one that would take the trick among those that you see. If you lead, it "
    "is the highest trump, or else the highest card."
)


def _turns(solution: Solution, focus: Focus) -> list[ForeheadTurn]:
    runs = focus.runs(solution.rules, solution.rules.distinct_histories)
    return [ForeheadTurn(solution, bids) for bids in runs]


def rung_name(rules: Rules, rung: Rung) -> str:
    kind = "trump " if rung.is_trump else "side " * rules.has_trump_suit
    return kind + RANK_LETTERS[rung.rank].replace("T", "10")


def rule_words(rules: Rules, rule: SightRule) -> str:
    """The best cards on which a rule bids 1."""
    arising, span = list(rule.ones), rule.span
    if span in ([], arising):
        return "any" if span else "never" if arising else "-"
    low, high = (rung_name(rules, span[end]) for end in (0, -1))
    if span[0] == arising[0]:
        return f"up to {high}"
    return f"from {low}" if span[-1] == arising[-1] else low if low == high else f"{low} to {high}"


def _fixed_words(turn: ForeheadTurn) -> str | None:
    if (one := turn.fixed_one) is None:
        return None
    if len(turn.rules.legal_bids(turn.bids)) == 1:
        return f"hook: {one}"
    return f"habit: {one if one in (0, 1) else share(one)}"


def _rule_cells(turn: ForeheadTurn) -> list[str | Cell]:
    words = {seat: rule_words(turn.rules, rule) for seat, rule in turn.by_holder.items()}
    if fixed := _fixed_words(turn):
        return [Cell(fixed * (seat in words), faint=True) for seat in range(turn.rules.players)]
    return [words.get(seat, "") for seat in range(turn.rules.players)]


def _overview(solution: Solution, found: list[ForeheadTurn]) -> list[Block]:
    rules, arising = solution.rules, [turn for turn in found if turn.rate]
    rows = [
        [str(turn.seat + 1), spell_bids(turn.heard), share(turn.rate), *_rule_cells(turn)]
        + [decimals(turn.cost / turn.rate, 3)]
        for turn in arising
    ]
    seats = dict.fromkeys(turn.seat for turn in arising)
    costs = [decimals(sum(it.cost for it in arising if it.seat == seat), 4) for seat in seats]
    whose = listed([f"seat {seat + 1} {cost}" for seat, cost in zip(seats, costs, strict=True)])
    note = (
        f'{_BEST_CARD}{f" {SIDE_CARD}" * rules.has_trump_suit} "Costs" is what the rule loses each '
        "time against the best bid for the very cards seen, counted over every deal. Per hand "
        f"dealt, the rules cost {whose}. For one turn's best bid, use advise with --seen."
    )
    holders = [f"Seat {seat + 1}" for seat in range(rules.players)]
    title = "Rules of thumb: find who holds the best card in sight, and bid 1 if that card is"
    columns = ["You", "After", "Arises", *holders, "Costs"]
    table = Table(title, columns, rows, "rlr" + "l" * rules.players + "r", note)
    return [table] if rows else ["These bids never arise. Use advise with --seen for one turn."]


def _detail(turn: ForeheadTurn) -> Table:
    by_holder = {f"Seat {seat + 1} has it": rule.ones for seat, rule in turn.by_holder.items()}
    if turn.leads:
        by_holder = {"Bids 1": next(iter(by_holder.values()))}
    rungs = sorted({rung for ones in by_holder.values() for rung in ones}, reverse=True)
    rows = [
        [rung_name(turn.rules, rung)]
        + [share(ones[rung]) if rung in ones else "-" for ones in by_holder.values()]
        for rung in rungs
    ]
    after = f" {after_bids(turn.bids)}" if turn.heard else ""
    note = "A share between 0% and 100% means that the other cards matter, or that the seat mixes."
    title = f"How often seat {turn.seat + 1} bids 1{after}"
    return Table(title, ["Best card", *by_holder], rows, "l" + "r" * len(by_holder), note)


def blocks(solution: Solution, focus: Focus) -> list[Block]:
    found = _turns(solution, focus)
    is_one_turn = len(found) == 1 and found[0].rate and found[0].fixed_one is None
    return [*_overview(solution, found), *([_detail(found[0])] if is_one_turn else [])]


def _turn_record(turn: ForeheadTurn) -> Record:
    return {"seat": turn.seat + 1, "bids": spaced(turn.heard)}


def _rule_records(turn: ForeheadTurn) -> list[Record]:
    return [
        {
            **_turn_record(turn),
            "reach": turn.rate,
            "bid_1": float(turn.reach @ turn.ones / turn.rate),
            "best_card_with": holder + 1,
            "rule": _fixed_words(turn) or rule_words(turn.rules, rule),
            "turn_cost": turn.cost / turn.rate,
        }
        for holder, rule in turn.by_holder.items()
    ]


def _view_records(turn: ForeheadTurn) -> list[Record]:
    classes, legal, start = views(turn.rules), turn.rules.legal_bids(turn.bids), _turn_record(turn)
    return [
        {
            **start,
            "seen": spell(classes.example(view)),
            "twins": int(classes.sizes[view]),
            "reach": float(turn.reach[view]),
            "bid_1": float(turn.ones[view]),
            **{f"value_{b}": float(turn.values[b, view]) if b in legal else None for b in (0, 1)},
        }
        for view in turn.arises.nonzero()[0].tolist()
    ]


def records(solution: Solution, focus: Focus) -> list[Record]:
    """The rules of thumb, or for one seat every view that arises, of which there are thousands."""
    write = _rule_records if focus.seat is None else _view_records
    return [record for turn in _turns(solution, focus) if turn.rate for record in write(turn)]
