"""The instant policy's chances for many turns in one call."""

from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point
from solver.search.kernel.data import Context
from solver.search.kernel.playing import has_habit, weigh
from solver.search.kernel.position import legal_actions
from solver.search.kernel.sampling import replay


@entry_point("the instant policy")
def weigh_hands(
    context: Context, histories: Array, hands: Array, actions: Array, needed: Array, chances: Array
) -> None:
    """Fills `chances` [run, hand, place] for the `actions` [hand, place] that are legal.

    `histories` [run, step] are the bids and cards so far, and `hands` are masks.
    """
    table, desk = context.table, context.desk
    for run in range(len(histories)):
        now = replay(context, histories[run])
        for hand in range(len(hands)):
            if needed[run, hand]:
                options = legal_actions(table, now, hands[hand])
                weigh(context, now, hands[hand], options, has_habit(table, now))
                for place in range(actions.shape[1]):
                    if options >> actions[hand, place] & 1:
                        chances[run, hand, place] = desk.chances[actions[hand, place]]
