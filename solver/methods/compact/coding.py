"""Reads the sampled solver's cells and its guard against dominated cards. Compiled."""

from gametree.public_tree import Layout
from solver.methods.compact.outlines import VERDICTS
from solver.methods.sampled.dominance import guarded
from solver.methods.sampled.game import BIDS, NONE, FirstTrick, Game
from solver.methods.sampled.views import play_cell
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point


@entry_point("the compact strategy")
def write_verdicts(game: Game, layout: Layout, tasks: Array, bids: Array, codes: Array) -> None:
    """`tasks` are [task, (node, lead, cards seen, place in `codes`)]. `bids` is working space.

    Each slot gets its row among those of the verdicts. Under points, a verdict depends on no bid
    but the seat's own, so these serve every block.
    """
    for task in range(len(tasks)):
        node, lead, seen = layout.nodes[tasks[task, 0]], tasks[task, 1], tasks[task, 2]
        seat = 1 * node.seat
        trick = FirstTrick(seat, lead, 1 * node.led, 1 * node.winning, 1 * node.winner, 0, 0, seen)
        for slot in range(layout.slot_counts[node.context]):
            played, kept = layout.slot_cards[node.context, slot]
            hand, code = game.hands[played, kept], seat
            for bid in range(BIDS):
                bids[seat] = bid
                chance = guarded(game, bids, trick, hand, 0.5)
                chance = chance if played == hand.first else 1.0 - chance
                code = code * VERDICTS + int(chance * (VERDICTS - 1))
            codes[tasks[task, 3] + slot] = code


@entry_point()
def write_cells(
    game: Game, cells: Array, layout: Layout, examples: Array, runs: Array, table: Array
) -> None:
    """`table[row, lane]` from `cells[seat, play cell]`, for the run of bids `runs[lane]`."""
    first_row = 0
    for example in examples:
        node = layout.nodes[example]
        seat, led, winning, winner = 1 * node.seat, 1 * node.led, 1 * node.winning, 1 * node.winner
        for lane in range(len(runs)):
            bids, before, after = runs[lane], 0, 0
            for other in range(game.players):
                before += bids[other] * (other < seat)
                after += bids[other] * (other >= seat)
            trick = FirstTrick(seat, NONE, led, winning, winner, before, after, 0)
            for slot in range(layout.slot_counts[node.context]):
                played, kept = layout.slot_cards[node.context, slot]
                hand = game.hands[played, kept]
                chance = 0.5 if hand.is_even else cells[seat, play_cell(game, bids, trick, hand)]
                table[first_row + slot, lane] = chance if played == hand.first else 1.0 - chance
        first_row += layout.slot_counts[node.context]
