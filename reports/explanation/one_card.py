"""The one-card hand, derived step by step: the bids, the deals, the chance and the choice."""

from collections.abc import Iterator

from gametree.hand import InfoSet
from reports.document import Table
from reports.explanation.card_sets import describe_unseen
from reports.explanation.choosing import choice_steps, exact
from reports.explanation.counting import count_step, multiplied
from reports.explanation.steps import Step, seat_numbers, seats_named, sentences
from reports.habits import ruling_habit
from reports.one_card_words import describe_row
from reports.words import listed, percent
from solver.analysis.explaining.cases import Cards
from solver.analysis.explaining.one_card import Derivation, Route, derive
from solver.core.advice import advise
from solver.core.solution import Solution


def one_card_steps(solution: Solution, info: InfoSet) -> list[Step]:
    found = derive(solution, info)
    choice = choice_steps(solution, info, advise(solution, info), found.chance)
    return [*_chance_steps(solution, info, found), *choice]


def _chance_steps(solution: Solution, info: InfoSet, found: Derivation) -> Iterator[Step]:
    yield Step(sentences(*_house_rules(info, found), _what_wins(info, found)))
    if not found.routes or _is_unbeatable(found):
        return
    if found.likelihoods:
        yield _what_bids_reveal(solution, info, found)
    if found.slips:
        yield Step(
            "No deal fits all of these bids, so some seat has slipped: it has made a bid that it "
            "never makes with its card. Slips are taken to be very rare, so "
            f"only the deals with the fewest count: here, {found.slips} among "
            f"{seats_named(_counted(found))}. A seat that slipped may hold any card."
        )
    routes = [route for route in found.routes if route.wins.deals]
    if not routes:
        yield Step(f"{_why_hopeless(found)} So your chance of the trick is 0.")
    elif not all(count.cases for count in (found.count, *(route.wins for route in routes))):
        yield Step(
            "Weigh each deal by the chance that the seats would bid as they did. With chances "
            "like these the cases are too many, or their weights too awkward, to list. Adding "
            f"them up by computer puts your chance of the trick at {exact(found.chance)}."
        )
    else:
        yield from _counting_steps(info, found, routes)


def _house_rules(info: InfoSet, found: Derivation) -> Iterator[str]:
    history, rules = info.history, info.history.rules
    if history.is_bidding and rules.bids_together:
        yield "All bid at once, so no bid tells you anything."
    if "first_lead" in rules.reshapings and not history.played:
        role = "highest bidder" if rules.leader_needs_bids else "dealer"
        who = "you" if found.leader == history.seat else f"seat {found.leader + 1}"
        yield f"The {role} leads, and that is {who}."


def _counted(found: Derivation) -> list[int]:
    return sorted(seat for claim in found.claims for seat in claim.seats)


def _is_unbeatable(found: Derivation) -> bool:
    return all(route.leads is None and not route.threats for route in found.routes)


def _what_wins(info: InfoSet, found: Derivation) -> str:
    rules, (card,), trick = info.history.rules, info.hand, info.history.played
    if not found.routes:
        why = f"there is no card that seat {found.leader + 1} can lead and yours can beat"
        if trick:
            why = f"it does not beat the {trick[rules.trick_winner(trick)]} already played"
        return f"You hold {card}, and {why}. So your chance of the trick is 0."
    is_last = len(trick) == rules.players - 1
    opening = f"You hold {card}{', which beats every card played so far' * bool(trick)}."
    if is_last or _is_unbeatable(found):
        why = "Nobody plays after you" if is_last else "No card that you cannot see beats it"
        return f"{opening} {why}, so your chance of the trick is 1."

    def those(cards: Cards) -> str:
        if len(cards) == 1:
            return f"the {min(cards)}"
        return f"any of {len(cards)} cards ({describe_unseen(rules, cards, found.unseen)})"

    def way(route: Route) -> str:
        rest = f", and no other seat holds {those(route.threats)}"
        has_rest = rules.players > 2 and bool(route.threats)
        if route.leads is not None:
            return f"seat {found.leader + 1} leads {those(route.leads)}{rest * has_rest}"
        return f"no {'later' if trick else 'other'} seat holds {those(route.threats)}"

    ways = ". You also take it if ".join(map(way, found.routes))
    unseen = f"There are {len(found.unseen)} cards that you cannot see."
    return f"{opening} {unseen} You take the trick if {ways}."


def _what_bids_reveal(solution: Solution, info: InfoSet, found: Derivation) -> Step:
    bids, alike = info.history.bids, dict[tuple[str, str, str], list[int]]()
    for seat, by_card in found.likelihoods.items():
        chances = {by_card[card] for card in found.unseen}
        possible = sum(by_card[card] > 0 for card in found.unseen)
        cards = describe_row(solution.rules, solution.strategy.bid_chances(bids[:seat])[bids[seat]])
        if len(solution.rules.legal_bids(bids[:seat])) == 1:
            cards = "any card, as the hook forced it"
        elif not possible:
            cards = f"{cards if any(by_card.values()) else 'no card'}, so this bid was a slip"
        elif len(chances) == 1:
            cards += ", so the bid says nothing"
        row = str(bids[seat]), cards, str(possible or len(found.unseen))
        alike.setdefault(row, []).append(seat)
    rows = [[seat_numbers(seats), *row] for row, seats in alike.items()]
    table = Table("", ["Seat", "Bid", "It makes that bid with", "Possible cards"], rows, "lrlr")
    habits = [
        f"Seat {seat + 1} follows the habit {habit}."
        for seat in found.likelihoods
        if (habit := ruling_habit(solution, seat, is_bidding=True))
    ]
    opening = "A bid shows which of those unseen cards a seat can hold."
    if len(habits) < len(found.likelihoods):
        others = "Every other seat" if habits else "Each seat"
        given = ", given the bids before it" * (not solution.rules.bids_together)
        habits.append(f"{others} is taken to bid as the solution does{given}.")
    return Step(sentences(opening, *habits), table)


def _why_hopeless(found: Derivation) -> str:
    if found.slips:
        return "In every such deal, one of those seats holds a card that keeps you from the trick."
    claims = found.routes[0].claims
    for claim in sorted(claims, key=lambda claim: len(claim.cards)) * (len(found.routes) == 1):
        seats = [seat for other in claims if other.cards <= claim.cards for seat in other.seats]
        if not claim.cards:
            return f"Every card that seat {claim.seats[0] + 1} can hold keeps you from the trick."
        if len(seats) > len(claim.cards):
            return sentences(
                f"{seats_named(seats)} need {len(seats)} different cards, and only "
                f"{len(claim.cards)} of their possible cards would let you take the trick."
            )
    return "In every deal that fits those bids, some seat's card keeps you from the trick."


def _counting_steps(info: InfoSet, found: Derivation, routes: list[Route]) -> Iterator[Step]:
    rules, seats, total = info.history.rules, _counted(found), found.count.deals
    needs_counting = any(route.wins.deals < total for route in routes)
    is_simple = len(seats) == 1 and not _weights(found)
    if needs_counting and not is_simple:
        opening = f"Count the ways to deal to {seats_named(seats)} that fit the bidding."
        yield count_step(
            rules, found.unseen, sentences(opening, _weights(found)), found.count, True
        )
    elif seats and not needs_counting:
        yield Step(f"No card that {seats_named(seats)} can hold keeps you from the trick.")
    terms = []
    for route in routes:
        factors = []
        if needs_counting:
            yield _harmless(info, found, route, is_simple)
            factors.append(f"{route.wins.deals:,}/{total:,}")
        if route.blind and route.threats:
            yield Step(_survival(found, route))
            factors.append(f"{route.survival.numerator:,}/{route.survival.denominator:,}")
        terms.append(multiplied(factors))
    working, result = " + ".join(terms), exact(found.chance)
    is_bare = not working or result.partition(", or")[0] == working or found.chance in (0, 1)
    yield Step(f"So your chance of the trick is {'' if is_bare else f'{working} = '}{result}.")


def _weights(found: Derivation) -> str:
    """What the weights in a count stand for."""
    parts = []
    for claim in found.claims:
        weights = {weight for weight in claim.weights.values() if weight}
        if max(weights) > 1:
            chances = sorted({found.likelihoods[claim.seats[0]][c] for c in claim.cards})
            parts.append(
                f"for {seats_named(claim.seats)}, {listed(list(map(percent, chances)))} "
                f"become{'s' * (len(chances) == 1)} {listed([f'{w:,}' for w in sorted(weights)])}"
                + f", and a slip weighs {claim.slip:,}"
                * bool(found.slips)
            )
    how = "A deal counts in proportion to the chance of the bids. As whole-number weights"
    return f"{how}, {'; '.join(parts)}." if parts else ""


def _harmless(info: InfoSet, found: Derivation, route: Route, is_simple: bool) -> Step:
    rules, how = info.history.rules, ""
    if len(found.routes) > 1 and route.leads:
        is_ruff = info.hand[0].suit != min(route.leads).suit
        how = " by a ruff" if is_ruff else " in the suit led"
    if not is_simple:
        opening = f"Count again, with only the cards that let you take the trick{how}."
        return count_step(rules, found.unseen, opening, route.wins, False)
    (claim,), deals = route.claims, route.wins.deals
    return Step(
        f"Of seat {claim.seats[0] + 1}'s {found.count.deals} possible cards, {deals} "
        f"let{'s' * (deals == 1)} you take the trick{how}: "
        f"{describe_unseen(rules, claim.cards, found.unseen)}."
    )


def _survival(found: Derivation, route: Route) -> str:
    threats, safe = len(route.threats), max(route.stock - len(route.threats), 0)
    draws = [f"{max(safe - dealt, 0)}/{route.stock - dealt}" for dealt in range(route.blind)]
    left = f"the {route.stock} {'cards left' if found.claims else 'unseen cards'}"
    who = "it misses" if route.blind == 1 else f"they {'both' if route.blind == 2 else 'all'} miss"
    result = route.survival
    shown = f"{result.numerator:,}/{result.denominator:,}" if result else "0"
    working = shown if [shown] == draws else f"{multiplied(draws)} = {shown}"
    return sentences(
        f"{'in those deals, ' * bool(found.claims)}"
        f"{seats_named(found.blind)} may hold any of {left}, of which {threats} "
        f"beat{'s' * (threats == 1)} yours.",
        f"The chance that {who} {'that card' if threats == 1 else 'those'} is {working}.",
    )
