"""Finds dominated actions in a two-card game from every deal and every way to play it.

Unlike `dominance`, it uses no strategy, and counts an action that is only sometimes worse.
"""

from collections import defaultdict
from functools import cache
from itertools import permutations

from gametree.hand import History, InfoSet
from tests.support.reference import all_deals, list_lines

ROUNDING = 1e-9


@cache
def listed_endings(rules):
    """What may follow each choice, as {(seat, hand, cards before): endings}, and each bid, as
    {(seat, hand): {the lead: tricks}}.

    An ending is a pair of tricks won by seat: after the hand's first card, and after its second.
    The two share a deal, and every other seat's cards unless the leader's choice changes the suit.
    """
    cards, bids = defaultdict(set), defaultdict(lambda: defaultdict(set))
    for deal in all_deals(rules.deck, rules.players, 2):
        lines = {played[: rules.players]: won for _, played, won in list_lines(rules, [deal])}
        for played, won in lines.items():
            for seat, hand in enumerate(deal):
                bids[seat, hand][played[: min(seat, 1)]].add(won[seat])
                if played[seat] != hand[0]:
                    continue
                if seat or hand[0].suit == hand[1].suit:
                    others = [(*played[:seat], hand[1], *played[seat + 1 :])]
                else:
                    others = [line for line in lines if line[0] == hand[1]]
                for other in filter(lines.__contains__, others):
                    cards[seat, hand, played[:seat]].add((won, lines[other]))
    return cards, bids


def dominated_cards(rules, objective="points", runs=None):
    """Each (information set, card) where the other card never pays less, and may pay more."""
    for info, may_gain in gaining_cards(rules, objective, runs):
        if sum(may_gain) == 1:
            yield info, info.hand[may_gain[0]]


def gaining_cards(rules, objective, runs=None):
    """Each choice after these runs of bids, and whether each card may pay more than the other."""
    payoffs = cache(lambda bids, won: [float(p) for p in rules.payoffs(bids, won, objective)])

    @cache
    def may_gain(seat, bids, endings):
        gains = [payoffs(bids, one)[seat] - payoffs(bids, other)[seat] for one, other in endings]
        return max(gains) > ROUNDING, min(gains) < -ROUNDING

    runs = runs or list(rules.bid_histories(rules.players))
    for (seat, hand, played), endings in listed_endings(rules)[0].items():
        endings = frozenset(endings)
        for bids in runs:
            yield InfoSet(History(rules, bids, played), hand), may_gain(seat, bids, endings)


def dominated_bids(rules):
    """Each (information set, bid) where another bid never scores less, and may score more.

    The cards fall alike after both bids, except that the seat may pick its card by the lead.
    """
    cards, bids = listed_endings(rules)
    choices = defaultdict(set)
    for (seat, hand, played), endings in cards.items():
        choices[seat, hand, played[:1]] |= {(one[seat], two[seat]) for one, two in endings}

    @cache
    def is_matched(seat, hand, bid, other):
        def holds(pairs, way, other_way):
            scores = rules.scores
            return all(scores[other][pair[other_way]] >= scores[bid][pair[way]] for pair in pairs)

        return all(
            holds(pairs, way, 0) or holds(pairs, way, 1)
            for lead, tricks in bids[seat, hand].items()
            for pairs in [choices.get((seat, hand, lead)) or [(won, won) for won in tricks]]
            for way in (0, 1)
        )

    for seat, hand in bids:
        for earlier in rules.bid_histories(seat):
            for bid, other in permutations(rules.legal_bids(earlier), 2):
                if is_matched(seat, hand, bid, other) and not is_matched(seat, hand, other, bid):
                    yield InfoSet(History(rules, earlier), hand), bid


def taken(solution, dominated):
    """Those that the solution takes with any chance."""
    return [(info, action) for info, action in dominated if solution.chances(info)[action] > 0]
