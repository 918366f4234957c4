"""Deals played out by a solution."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from gametree.hand import Action, History, InfoSet
from gametree.symmetry import Hand
from solver.analysis.explaining.playouts import BATCHES, Playouts
from solver.core.solution import Solution
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

_DEALS_PER_EFFORT, _FEWEST_DEALS, _MOST_DEALS = 3200, 320, 32_000
# With two cards and four players, nearly every deal asks for a choice that must be computed.
_SLOW_TABLE, _SLOW_SHARE = 4, 0.3
_SLIP = 1e-5  # the chance of an action that the solution never takes, off the path


def play_by_solution(
    solution: Solution,
    info: InfoSet,
    actions: Sequence[Action],
    is_off_path: bool,
    seed: int,
    effort: float,
) -> Playouts:
    rules, random = solution.rules, np.random.default_rng(seed)
    effort *= _SLOW_SHARE if rules.cards > 1 and rules.players >= _SLOW_TABLE else 1
    count = min(max(int(effort * _DEALS_PER_EFFORT), _FEWEST_DEALS), _MOST_DEALS)
    deals, weights = _deal(solution, info, _SLIP * is_off_path, count, random)
    held = np.zeros((len(deals), rules.players, len(rules.deck)), bool)
    place = {card: number for number, card in enumerate(rules.deck)}
    for row, hands in enumerate(deals):
        for seat, hand in enumerate(hands):
            held[row, seat, [place[card] for card in hand]] = True
    luck = random.random((len(deals), max(rules.cards, 2) * rules.players))  # for each choice
    bids, tricks = np.zeros((2, len(deals), len(actions), rules.players), np.int64)
    before = _with_hidden_bids(solution, info.history, deals, luck)
    for column, action in enumerate(actions):
        ends = bids[:, column], tricks[:, column]
        for history, rows in before.items():
            _play(solution, history.after(action), deals, rows, luck, *ends)
    return Playouts(held, weights, np.arange(len(deals)) % BATCHES, bids, tricks)


def _with_hidden_bids(
    solution: Solution, now: History, deals: list[list[Hand]], luck: Array
) -> dict[History, Sequence[int]]:
    """The rows of the deals, by the bids that the earlier seats have really made, heard or not."""
    found: dict[History, Sequence[int]] = {}
    found[History(now.rules, now.shown_bids, now.played)] = range(len(deals))
    for _ in range(len(now.bids) - len(now.shown_bids)):
        found = {
            history.after(bid): alike
            for history, rows in found.items()
            for bid, alike in _by_action(solution, history, deals, rows, luck).items()
        }
    return found


def _range(solution: Solution, info: InfoSet, seat: int, slip: float) -> tuple[list[Hand], Array]:
    """The hands that a seat may still hold, and the chance that each would have acted as it did."""
    now, rules = info.history, solution.rules
    unseen = [card for card in rules.deck if card not in (*now.played, *info.hand)]
    hands = list(combinations(unseen, rules.cards - len(now.played_by(seat))))
    return hands, chances_of_acting(solution, now, seat, hands, slip)


def chances_of_acting(
    solution: Solution, now: History, seat: int, hands: Sequence[Hand], slip: float = 0.0
) -> Array:
    """[hand]: the chance that the seat, if it still holds that, would have acted as it did."""
    chances, turn = np.ones(len(hands)), History(solution.rules)
    actions: list[Action] = [*now.shown_bids, *now.played]
    for action in actions:
        if turn.seat == seat:
            since = now.played_by(seat)[len(turn.played_by(seat)) :]
            for place, hand in enumerate(hands):
                then = InfoSet(turn.as_seen, (*since, *hand))
                chance = dict(_choices(solution, then)).get(action, 0.0) + slip
                chances[place] *= chance * (action in then.legal_actions)
        turn = turn.after(action)
    return chances


def _deal(
    solution: Solution, info: InfoSet, slip: float, count: int, random: np.random.Generator
) -> tuple[list[list[Hand]], Array]:
    """Each seat in turn draws from what is left of its range, and that share weighs the deal."""
    rules = solution.rules
    others = (seat for seat in range(rules.players) if seat != info.history.seat)
    ranges = {seat: _range(solution, info, seat, slip) for seat in others}
    bit = {card: 1 << place for place, card in enumerate(rules.deck)}
    deals = [[info.hand] * rules.players for _ in range(count)]
    taken, weights = np.zeros(count, np.int64), np.ones(count)
    for seat in sorted(ranges, key=lambda seat: ranges[seat][1].mean()):  # narrowest first
        hands, chances = ranges[seat]
        masks = np.array([sum(map(bit.__getitem__, hand)) for hand in hands], np.int64)
        for row, share in enumerate(random.random(count)):
            running = np.cumsum(chances * (masks & taken[row] == 0))
            pick = int(running.searchsorted((1 - share) * running[-1]))
            deals[row][seat] = hands[pick]
            taken[row] |= masks[pick]
            weights[row] *= running[-1] / chances.sum()
    kept = np.flatnonzero(weights)
    return [deals[row] for row in kept], weights[kept]


def _play(
    solution: Solution,
    history: History,
    deals: list[list[Hand]],
    rows: Sequence[int],
    luck: Array,
    bids: Array,
    tricks: Array,
) -> None:
    """Fills `bids` and `tricks`. Deals go on together, as reading a strategy at a point is slow."""
    rules = history.rules
    if not history.is_bidding and len(history.played) >= (rules.cards - 1) * rules.players:
        for row in rows:
            bids[row], tricks[row] = history.bids, _final_tricks(history, deals[row])
        return
    for action, alike in _by_action(solution, history, deals, rows, luck).items():
        _play(solution, history.after(action), deals, alike, luck, bids, tricks)


def _by_action(
    solution: Solution, history: History, deals: list[list[Hand]], rows: Sequence[int], luck: Array
) -> dict[Action, list[int]]:
    """The rows, by what the seat to act does in each deal."""
    check_cancelled()
    step, by_action = len(history.bids) + len(history.played), dict[Action, list[int]]()
    policies: dict[Hand, list[tuple[Action, float]]] = {}
    for row in rows:
        hand = deals[row][history.seat]
        if hand not in policies:
            held = tuple(card for card in hand if card not in history.played)
            policies[hand] = _choices(solution, InfoSet(history.as_seen, held))
        by_action.setdefault(_drawn(policies[hand], luck[row, step]), []).append(row)
    return by_action


def _choices(solution: Solution, turn: InfoSet) -> list[tuple[Action, float]]:
    if len(legal := turn.legal_actions) == 1:
        return [(legal[0], 1.0)]
    return [(action, float(p)) for action, p in solution.strategy.policy(turn).items() if p]


def _drawn(choices: list[tuple[Action, float]], luck: float) -> Action:
    for action, chance in choices:
        if (luck := luck - chance) < 0:
            return action
    return choices[-1][0]


def _final_tricks(history: History, hands: list[Hand]) -> list[int]:
    """Once the last trick has been reached, every card is forced."""
    rules, earlier = history.rules, history.rules.cards - 1
    order = [(history.leaders[earlier] + place) % rules.players for place in range(rules.players)]
    shown = history.played[earlier * rules.players :]
    rest = (c for seat in order[len(shown) :] for c in hands[seat] if c not in history.played)
    winners = [*history.leaders[1 : earlier + 1], order[rules.trick_winner([*shown, *rest])]]
    return [winners.count(seat) for seat in range(rules.players)]
