"""Chooses how a policy is graded, and puts the grade together."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from gametree.errors import InputError, TooLargeError, one_of, whole_number
from gametree.explicit.size import is_solvable, most_endings, rough, smaller_game
from gametree.objective import Objective
from gametree.public_tree import PublicTree
from gametree.rules import Rules
from solver.analysis.intervals import mean_and_error
from solver.cfr.bidding import bid_tree, certify
from solver.core.limits import check_effort, check_seed
from solver.core.payoffs import tabulated
from solver.core.policy import RandomDraw
from solver.core.scale import payoff_size
from solver.engine.runner import Runner
from solver.grading import one_card
from solver.grading.asking import Asker, Entrant
from solver.grading.costliest import Costliest, Finding
from solver.grading.entrants import Entrants
from solver.grading.estimating import sample, sampled_deals
from solver.grading.grade import Grade
from solver.grading.sums import BidSums
from solver.methods.method import MAX_TWO_CARD_PLAYERS
from solver.runtime.events import Adjusted
from solver.runtime.scope import report

METHODS = ("auto", "exact", "estimate")
MAX_TOP = 1000
# Choices of a card in a two-card hand. The full deck has 51 million for three players, and 8
# billion for four.
_MOST_ASKED_SINGLY, _MOST_IN_BATCHES = 10**8, 2 * 10**10
_TINY_ENDINGS = 5_000_000  # the explicit tree of so few is ready before the walk has compiled

_Way = Callable[[Asker, Objective, Costliest], BidSums]  # it offers any choices of a card


def _on_small_tree(asker: Asker, objective: Objective, cards: Costliest) -> BidSums:
    from solver.grading.small_games import SmallGame  # loads numba

    return SmallGame(asker, objective, cards).sums()


def _by_walking(asker: Asker, objective: Objective, cards: Costliest) -> BidSums:
    from solver.grading.two_cards import GradingWalk  # loads numba

    return GradingWalk(asker, objective, cards).sums()


def _too_large(rules: Rules) -> TooLargeError:
    hint = f" A small deck is graded exactly, such as {smaller_game(rules, is_solvable)}."
    return TooLargeError(
        f"A game of {rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} each"
        f"{''.join(f', in which {words},' for words in rules.reshapings.values())} is too large "
        f"to grade exactly.{hint * (rules.cards > 1)}"
    )


def _check_choices(rules: Rules, entrants: Mapping[int, Entrant]) -> None:
    """Of a two-card hand, by counts alone, so that every machine grades it in the same way."""
    runs, rows = len(bid_tree(rules).leaves), PublicTree(rules, merges_twins=False).first_rows
    if runs * rows[-1] > _MOST_IN_BATCHES:
        raise _too_large(rules)
    singly = [(seat, it) for seat, it in entrants.items() if not it.policy.answers_in_batches]
    calls = runs * sum(rows[seat + 1] - rows[seat] for seat, _ in singly)
    if calls > _MOST_ASKED_SINGLY and not is_solvable(rules):
        raise TooLargeError(
            f"The bot {singly[-1][1].name} answers one turn at a time, and an exact grade would "
            f"ask it about up to {rough(calls)} turns. A bot that answers in batches is graded "
            "exactly here: see docs/grading.md."
        )


def _exact_way(rules: Rules, entrants: Entrants) -> _Way:
    """Raises if there is none, before any slow work."""
    is_walked = rules.cards == 2 and rules.players <= MAX_TWO_CARD_PLAYERS and not rules.reshapings
    way: _Way = _on_small_tree
    if rules.is_forehead:
        if len(rules.deck) ** rules.players > one_card.MAX_FOREHEAD_DEALS:
            raise _too_large(rules)
        way = one_card.forehead_sums
    elif rules.cards == 1 and rules.players <= one_card.MAX_PLAYERS:
        way = one_card.one_card_sums
    elif is_walked and most_endings(rules) > _TINY_ENDINGS:
        way = _by_walking
    elif not is_solvable(rules):
        raise _too_large(rules)
    for entrant in entrants.without_habits.values():
        if entrant.policy.samples:
            raise RandomDraw(f"The bot {entrant.name} chooses by sampling deals at random.")
    if way is _by_walking:
        _check_choices(rules, entrants.without_habits)
    return way


def _exactly(rules: Rules, objective: Objective, entrants: Entrants, top: int) -> Grade:
    way = _exact_way(rules, entrants)
    tree = bid_tree(rules)
    asker, paid = Asker(rules, entrants.tabulated()), tabulated(rules, objective)
    bids, cards = (Costliest(rules, top, payoff_size(rules, paid)) for _ in range(2))
    sums = way(asker, paid, cards)
    losses, deals = tree.losses(sums.chances, sums.best), sums.deals.max(axis=1)

    def find(node: int, hand: int) -> Finding:
        batch = asker.bid_batch(tree.nodes[node], sums.cards[[hand]])
        parts = sums.chances[node, :, hand], sums.best[node, :, hand] / deals[node, hand]
        return Finding(batch.turn(0, 0), *(batch.by_action(0, part) for part in parts))

    bids.offer(losses, deals, 1.0, find)
    found = certify(tree, {}, sums.chances, sums.played, sums.best)
    values, gains = (list(map(float, part)) for part in (found.values, found.gains))
    return Grade(
        rules, objective, entrants.names, values, gains, entrants.notes,
        bid_gains=np.minimum(tree.per_seat(losses), gains).tolist(),
        mistakes=sorted([*bids.turns, *cards.turns], key=lambda turn: -turn.cost),
    )  # fmt: skip


def _by_sampling(
    rules: Rules, objective: Objective, entrants: Entrants, why: list[str], seed: int, effort: float
) -> Grade:
    deals = sampled_deals(rules, policies := entrants.playing(), effort)
    found = sample(rules, objective, policies, entrants.instant, seed, deals)
    (values, value_errors), (gains, gain_errors) = (
        np.array(list(map(mean_and_error, part.T))).T.tolist() for part in found[:2]
    )
    return Grade(
        rules, objective, entrants.names, values,
        [max(gain, 0.0) for gain in gains],  # a seat can always gain 0, by changing nothing
        [*why, *entrants.notes], deals=deals, value_errors=value_errors, gain_errors=gain_errors,
        nash_conv_error=mean_and_error(found.gains.sum(axis=1))[1], changes=found.changes,
    )  # fmt: skip


def grade(
    runner: Runner, rules: Rules, objective: Objective, policy: Any,
    method: str, top: int, seed: int, effort: float,
) -> Grade:  # fmt: skip
    method, top = one_of("method", method, METHODS), whole_number("top", top, 0, MAX_TOP)
    seed, effort = check_seed(seed), check_effort(effort)
    entrants, why = Entrants(runner, rules, objective, policy), list[str]()
    try:
        if method != "estimate":
            return _exactly(rules, objective, entrants, top)
    except (TooLargeError, RandomDraw) as obstacle:
        why = [str(obstacle)]
        if isinstance(obstacle, RandomDraw):
            why[0] += " An exact grade needs the chance of each action, not one draw from them."
        if method == "exact":
            kind = TooLargeError if isinstance(obstacle, TooLargeError) else InputError
            raise kind(f"{why[0]} Method estimate gives a lower bound.") from None
        report(Adjusted("This grade cannot be exact, so a lower bound is being sampled."))
    return _by_sampling(rules, objective, entrants, why, seed, effort)
