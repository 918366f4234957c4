"""Finds the rows of a compact table that each choice of a card reads. Compiled.

Nothing here depends on the run of bids, so one coding serves every block.
"""

from typing import Any

from gametree.public_tree import Layout
from solver.methods.compact.rows import ALIKE, CELL_ROWS, SITUATIONS, VERDICTS, first_situation
from solver.methods.sampled.dominance import guarded
from solver.methods.sampled.game import BIDS, FirstTrick, Game
from solver.methods.sampled.tables import OTHERS
from solver.methods.sampled.views import others_bids, play_cell
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point, inlined

_first_situation = inlined(first_situation)


@inlined
def _cell_row(game: Game, bids: Array, trick: FirstTrick, hand: Any, played: int) -> int:
    if hand.is_even:
        return CELL_ROWS
    position, rest = divmod(play_cell(game, bids, trick, hand), BIDS * OTHERS * ALIKE)
    situation = _first_situation(trick.seat, trick.winner) + position * ALIKE + rest % ALIKE
    return situation + SITUATIONS * (played != hand.first)


@inlined
def _verdict_row(game: Game, bids: Array, trick: FirstTrick, hand: Any, played: int) -> int:
    verdicts = trick.seat
    for bid in range(BIDS):
        bids[trick.seat] = bid
        verdict = int(2 * guarded(game, bids, trick, hand, 0.5))
        verdicts = verdicts * VERDICTS + (verdict if played == hand.first else 2 - verdict)
    return CELL_ROWS + 1 + verdicts


@entry_point("the compact strategy")
def write_rows(
    game: Game, layout: Layout, tasks: Array, is_verdict: bool, bids: Array, rows: Array
) -> None:
    """`tasks` are [task, (node, lead, cards seen, place in `rows`)]. `bids` is working space."""
    for task in range(len(tasks)):
        node, lead, seen = layout.nodes[tasks[task, 0]], tasks[task, 1], tasks[task, 2]
        trick = FirstTrick(
            1 * node.seat, lead, 1 * node.led, 1 * node.winning, 1 * node.winner, 0, 0, seen
        )
        for slot in range(layout.slot_counts[node.context]):
            played, kept = layout.slot_cards[node.context, slot]
            hand = game.hands[played, kept]
            if is_verdict:
                row = _verdict_row(game, bids, trick, hand, played)
            else:
                row = _cell_row(game, bids, trick, hand, played)
            rows[tasks[task, 3] + slot] = row


@entry_point()
def write_others(game: Game, runs: Array, others: Array) -> None:
    """`others[run, seat, winner]`: what the seat's cell sees of the other seats' bids."""
    for run in range(len(runs)):
        bids, before, after = runs[run], 0, 0
        for seat in range(game.players):
            after += bids[seat]
        for seat in range(game.players):
            for winner in range(max(seat, 1)):
                trick = FirstTrick(seat, 0, 0, 0, winner, before, after, 0)
                others[run, seat, winner] = others_bids(game, bids, trick)
            before, after = before + bids[seat], after - bids[seat]
