"""A walk through a hand. Unlike a seat, the walker knows hidden bids and may reach the end."""

from collections.abc import Iterator
from random import Random

from gametree.cards import Card, spell
from gametree.errors import InputError
from gametree.hand import History, InfoSet, State
from gametree.parsing import BidsLike, CardsLike, parse_bids, parse_cards
from gametree.rules import Rules
from gametree.situation import NO_CHOICE_AFTER_BIDS, could_hold, read_history, read_info_set
from solver.core.solution import Solution


def read_walk(rules: Rules, bids: BidsLike, played: CardsLike) -> History:
    history = History(rules, parse_bids(bids), parse_cards(played))
    if rules.is_forehead and history.played:
        raise InputError(NO_CHOICE_AFTER_BIDS)
    if history.is_over:
        read_info_set(rules, history.played[-1:], history.bids, history.played[:-1])
    else:
        read_history(rules, history.bids, history.played)
    return history


def has_ended(history: History) -> bool:
    """Whether nothing is left to choose."""
    return history.is_over or (history.rules.is_forehead and not history.is_bidding)


def cards_to_name(history: History) -> int:
    """How many cards the seat to act sees: those it still holds, or in a forehead hand the rest."""
    rules = history.rules
    if rules.is_forehead:
        return rules.players - 1
    return rules.cards - len(history.played_by(history.seat))


def possible_cards(history: History) -> list[Card]:
    """Those that the seat to act may hold, for all that the play has shown."""
    unplayed = (card for card in history.rules.deck if card not in history.played)
    return [card for card in unplayed if could_hold(history, history.seat, card)]


def still_held(history: History, dealt: CardsLike) -> tuple[Card, ...]:
    """What is left of the cards chosen for the seat to act, which may be only part of a hand."""
    own = history.played_by(history.seat)
    held = tuple(card for card in parse_cards(dealt) if card not in own)
    if gone := [card for card in held if card in history.played]:
        raise InputError(f"Another seat has played {spell(gone)}, so this one cannot hold it.")
    if len(held) > (count := cards_to_name(history)):
        raise InputError(f"{spell(held)} is too many cards here, as the number is now {count}.")
    for card in held:
        history.rules.check_in_deck(card)
    return held


def turn_with(history: History, held: CardsLike) -> InfoSet:
    return read_info_set(history.rules, held, history.bids, history.played)


def sampled_turns(solution: Solution, chance: Random) -> Iterator[InfoSet]:
    """Every turn of one random deal, as the solution plays it."""
    rules = solution.rules
    cards = chance.sample(rules.deck, rules.players * rules.cards)
    hands = tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))
    state = State(History(rules), hands)
    while not has_ended(state.history):
        yield (info := state.info_set)
        policy = solution.strategy.policy(info)
        state = state.after(chance.choices(list(policy), list(map(float, policy.values())))[0])
