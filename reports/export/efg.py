"""Gambit's extensive-form format, version 2, streamed so that the tree is never in memory."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from gametree.cards import spell
from gametree.explicit.walk import Choice, End, action_label, walk
from gametree.objective import Objective
from gametree.rules import Bids, Rules
from reports.export.titles import game_title


def _braced(items: Iterable[object]) -> str:
    return f"{{ {' '.join(map(str, items))} }}"


def efg_lines(rules: Rules, objective: Objective, merge_suits: bool = False) -> Iterator[str]:
    # Gambit numbers chance nodes, outcomes and each seat's information sets from 1.
    deals, outcomes = count(1), count(1)
    info_sets = [count(1) for _ in range(rules.players)]

    @cache
    def choice_line(node: Choice) -> str:
        actions = _braced(f'"{action_label(action)}"' for action in node.actions)
        return f'p "" {node.seat + 1} {next(info_sets[node.seat])} "{node.label}" {actions} 0\n'

    @cache
    def end_line(bids: Bids, tricks: tuple[int, ...]) -> str:
        return f't "" {next(outcomes)} "" {_braced(rules.payoffs(bids, tricks, objective))}\n'

    # Readers disagree on how to escape these two characters.
    title = game_title(rules, objective).replace('"', "'").replace("\\", "/")
    title += "; equivalent suits are merged" * merge_suits
    seats = _braced(f'"Seat {seat + 1}"' for seat in range(rules.players))
    yield f'EFG 2 R "{title}" {seats}\n'
    yield '""\n'
    for node in walk(rules, merge_suits):
        if isinstance(node, End):
            yield end_line(node.bids, node.tricks)
        elif isinstance(node, Choice):
            yield choice_line(node)
        else:
            total, dealt = sum(node.counts), zip(node.hands, node.counts, strict=True)
            hands = _braced(f'"{spell(hand)}" {alike}/{total}' for hand, alike in dealt)
            # No label: Gambit refuses one that repeats, and checks each against all the others.
            yield f'c "" {next(deals)} "" {hands} 0\n'
