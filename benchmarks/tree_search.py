"""A compiled information-set Monte Carlo tree search, quick enough to meet our bot at equal time.

It is the single-observer search of Cowling, Powley and Whitehouse (2012), with random play-outs.
Each seat in the tree goes for its own score. The deals come from our own sampler, so it reads the
bids and the cards played as well as our bot does, and sees nothing hidden.
"""

import time
from functools import cache
from math import inf, log, sqrt

import numpy as np

from benchmarks.contests import Answer, Turns
from gametree.hand import History, InfoSet
from gametree.rules import Rules
from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit, random_state
from solver.runtime.compiling import compiled, entry_point
from solver.search.instant import InstantPolicy
from solver.search.kernel.data import ACTIONS, CHAIN, TRIAL, Context, Record, records
from solver.search.kernel.position import act, any_of, deal, legal_actions, payoff
from solver.search.kernel.sampling import move, replay, start
from solver.search.tables import action_number, mask_of, shown_actions

_EXPLORATION = 0.7  # in `table.unit`
_RUNS_PER_MOVE = 4  # of the chain of deals, which then takes about a third of the time
_NODE = np.dtype(
    [
        *((name, np.int64) for name in ("parent", "seat", "tried")),  # tried: a mask of actions
        *((name, np.float64) for name in ("visits", "offers", "payoffs")),
        ("children", np.int32, ACTIONS),
    ]
)


@compiled
def _most_promising(nodes: Array, node: int, options: int) -> int:
    """By UCB1, where an action has been on offer only in the deals that allowed it."""
    best, top = 0, -inf
    while options:
        action = lowest_bit(options)
        options &= options - 1
        child = nodes[nodes[node].children[action]]
        child.offers += 1
        bound = child.payoffs / child.visits + _EXPLORATION * sqrt(log(child.offers) / child.visits)
        if bound > top:
            best, top = action, bound
    return best


@compiled
def _simulate(context: Context, random: Array, position: Record, nodes: Array, new: int) -> None:
    """Goes down the tree, adds the node `new` if it leaves it, and plays on at random."""
    table, node = context.table, 0
    while position.left:
        options = legal_actions(table, position, context.desk.hands[position.seat] & ~position.seen)
        untried = options & ~nodes[node].tried
        if node == new:
            action = lowest_bit(any_of(random, options))
        elif untried:
            action = lowest_bit(any_of(random, untried))
            nodes[node].tried |= 1 << action
            nodes[node].children[action] = new
            nodes[new].parent, nodes[new].seat, nodes[new].offers = node, position.seat, 1
            node = new
        else:
            action = _most_promising(nodes, node, options)
            node = nodes[node].children[action]
        act(table, position, action)
    while node:
        nodes[node].visits += 1
        nodes[node].payoffs += payoff(table, position, nodes[node].seat) / table.unit
        node = nodes[node].parent


@entry_point()
def _grow(context: Context, chains: Array, actions: Array, hand: int, nodes: Array) -> None:
    table, hands, chain = context.table, context.desk.hands, chains[0]
    now = replay(context, actions)
    start(context, chain, actions, hand)
    for new in range(1, len(nodes)):
        if chain.hidden and new % _RUNS_PER_MOVE == 0:
            move(context, chain, actions)
        for seat in range(table.players):
            hands[seat] = hand if seat == now.seat else chain.hands[seat]
        undealt = -(1 << now.bid_count) & ~(1 << now.seat)
        deal(table, chain.random, chain.hands[table.players], hands, undealt)
        context.positions[TRIAL] = now
        _simulate(context, chain.random, context.positions[TRIAL], nodes, new)


def _tree(policy: InstantPolicy, info: InfoSet, seed: int, simulations: int) -> Array:
    context, chains, nodes = policy.context(), records(CHAIN), records(_NODE, simulations + 1)
    chains.random[:, 0] = random_state(seed)
    actions, context.desk.first_bidder = shown_actions(info.history)
    _grow(context, chains, actions, mask_of(info.hand), nodes)
    return nodes


@cache
def _policy(rules: Rules) -> InstantPolicy:
    policy = InstantPolicy(rules)
    _tree(policy, InfoSet(History(rules), rules.deck[: rules.cards]), 0, 1)  # loads the kernel
    return policy


def _answer(simulations: int, info: InfoSet, seed: int) -> Answer:
    policy, started = _policy(info.history.rules), time.process_time()
    nodes = _tree(policy, info, seed, simulations)
    visits = nodes["visits"][nodes["children"][0]]
    action = max(info.legal_actions, key=lambda it: visits[action_number(it)])
    return Answer(action, seconds=time.process_time() - started)


def tree_searcher(simulations: int, turns: Turns) -> list[Answer]:
    return [_answer(simulations, info, seed) for info, seed in turns]
