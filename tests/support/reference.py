"""A slow, obvious evaluator of one- and two-card hands, to check the solvers against.

It shares only the rules with them. It lists every real deal and every legal way to play it out,
and uses no suit symmetry. With at most two cards a seat makes one bid and picks one first card,
so its best response is a maximum over that card, then a maximum over that bid.

A *line* is a deal with one way to play it out. Lines do not depend on the bids.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import combinations, product

import numpy as np

from gametree.hand import History, InfoSet


def all_deals(deck, players, cards):
    if players == 0:
        yield ()
        return
    for hand in combinations(sorted(deck), cards):
        for rest in all_deals([card for card in deck if card not in hand], players - 1, cards):
            yield hand, *rest


def numbered(items):
    """The distinct items, and each item's place among them."""
    places = {}
    numbers = [places.setdefault(item, len(places)) for item in items]
    return list(places), np.array(numbers)


def list_lines(rules, deals):
    """(deal, cards in the order played, tricks won by each seat) for every line."""
    seats, trick_winner = range(rules.players), cache(rules.trick_winner)

    @cache
    def choices(hand, led):
        """(card played, cards kept) at the first trick."""
        legal = rules.legal_cards(hand, led)
        return [(card, tuple(kept for kept in hand if kept != card)) for card in legal]

    for deal in deals:
        for lead in choices(deal[0], None):
            for follows in product(*(choices(hand, lead[0].suit) for hand in deal[1:])):
                played, kept = zip(lead, *follows, strict=True)
                winners = [trick_winner(played)]
                if rules.cards == 2:
                    last_trick = sum(kept[winners[0] :] + kept[: winners[0]], ())
                    winners.append((winners[0] + trick_winner(last_trick)) % rules.players)
                    played += last_trick
                yield deal, played, tuple(map(winners.count, seats))


class Lines:
    """Every line of a game, as arrays with one entry for each."""

    def __init__(self, rules):
        assert rules.cards <= 2, "later tricks would hold further choices"
        deals = list(all_deals(rules.deck, rules.players, rules.cards))
        lines = list(list_lines(rules, deals))
        self.deal_chance = 1 / len(deals)
        self.card_number = {card: number for number, card in enumerate(rules.deck)}
        self.played = np.array([[self.card_number[c] for c in played] for _, played, _ in lines])
        self.outcomes, self.outcome = numbered(tricks for _, _, tricks in lines)
        self.seats = [SeatLines(seat, lines) for seat in range(rules.players)]


class SeatLines:
    """A *view* is the seat's hand and the cards before its first; a *move* adds that card."""

    def __init__(self, seat, lines):
        self.hands, self.hand_of_line = numbered(deal[seat] for deal, _, _ in lines)
        self.moves, self.move_of_line = numbered(
            ((deal[seat], played[:seat]), played[seat]) for deal, played, _ in lines
        )
        self.views, self.view_of_move = numbered(view for view, _ in self.moves)
        hand_number = {hand: number for number, hand in enumerate(self.hands)}
        self.hand_of_move = np.array([hand_number[hand] for (hand, _), _ in self.moves])
        self.moves_of_view = [[] for _ in self.views]
        for move, view in enumerate(self.view_of_move):
            self.moves_of_view[view].append(move)
        # With one legal card, the first and last moves of a view are the same.
        self.first_move = np.array([moves[0] for moves in self.moves_of_view])
        self.last_move = np.array([moves[-1] for moves in self.moves_of_view])


all_lines = lru_cache(maxsize=4)(Lines)


class Result:
    """`values`, `gains` (any change) and `free_gains` (unlocked parts only), seat 1 first."""

    def __init__(self, rules, policy, objective, locked):
        self._rules, self._policy, self._objective = rules, policy, objective
        self._lines = all_lines(rules)
        self._bid_chances = cache(self._bid_chances)
        self._move_chances = cache(self._move_chances)
        self._payoff_table = cache(self._payoff_table)
        self._auctions = [b for b in rules.bid_histories(rules.players) if self._can_matter(b)]
        self.values, self.gains, self.free_gains = [], [], []
        for seat in range(rules.players):
            worths = {bids: self._move_worths(seat, bids) for bids in self._auctions}
            value = self._value(seat, worths, True, True)
            self.values.append(value)
            self.gains.append(self._value(seat, worths, False, False) - value)
            parts = locked.get(seat, (False, False))
            self.free_gains.append(self._value(seat, worths, *parts) - value)

    # What the policy says.

    def _ask(self, info):
        chances = self._policy(info)
        assert set(chances) <= set(info.legal_actions), (info, chances)
        assert min(chances.values()) >= 0 and abs(sum(chances.values()) - 1) < 1e-5, (info, chances)
        return chances

    def _bid_chances(self, earlier):
        """[hand, bid] for the seat that bids after `earlier`."""
        history, hands = History(self._rules, earlier), self._lines.seats[len(earlier)].hands
        answers = [self._ask(InfoSet(history, hand)) for hand in hands]
        bids = range(self._rules.cards + 1)
        return np.array([[float(answer.get(bid, 0)) for bid in bids] for answer in answers])

    def _move_chances(self, seat, bids):
        """[move]"""
        own = self._lines.seats[seat]
        history_after = cache(lambda before: History(self._rules, bids, before))
        chances = np.ones(len(own.moves))
        for (hand, before), moves in zip(own.views, own.moves_of_view, strict=True):
            if len(moves) > 1:
                answer = self._ask(InfoSet(history_after(before), hand))
                for move in moves:
                    chances[move] = answer.get(own.moves[move][1], 0)
        return chances

    def _can_matter(self, bids):
        """If two seats never bid this way, no one seat's change can bring it about."""
        return sum(not self._bid_chances(bids[:s])[:, b].any() for s, b in enumerate(bids)) < 2

    # Values.

    def _others_chance(self, seat, bids):
        """[line]: the chance of the deal, and of all the other seats' bids and cards."""
        chance = self._lines.deal_chance
        for other, lines in enumerate(self._lines.seats):
            if other != seat:
                chance = chance * self._bid_chances(bids[:other])[lines.hand_of_line, bids[other]]
                chance = chance * self._move_chances(other, bids)[lines.move_of_line]
        return chance

    def _payoff_table(self, bids):
        """[outcome, seat]"""
        payoffs = [self._rules.payoffs(bids, won, self._objective) for won in self._lines.outcomes]
        return np.array(payoffs, dtype=float)

    def _payoffs(self, seat, bids):
        """[line]"""
        return self._payoff_table(bids)[self._lines.outcome, seat]

    def _move_worths(self, seat, bids):
        """[move]: what it adds to the seat's value, if the seat bids and plays to it for sure."""
        weighted = self._others_chance(seat, bids) * self._payoffs(seat, bids)
        return np.bincount(self._lines.seats[seat].move_of_line, weighted)

    def _best_moves(self, seat, worths):
        """[move]: 1 for the best move of each view, else 0."""
        own, chances = self._lines.seats[seat], np.zeros(len(worths))
        is_first_best = worths[own.first_move] >= worths[own.last_move]
        chances[np.where(is_first_best, own.first_move, own.last_move)] = 1
        return chances

    def _bid_worths(self, seat, move_worths, keeps_play):
        """{earlier bids: [hand, bid]}, when the seat keeps the policy's play or does its best."""
        own = self._lines.seats[seat]
        bid_worths = defaultdict(lambda: np.zeros((len(own.hands), self._rules.cards + 1)))
        for bids, worths in move_worths.items():
            play = self._move_chances(seat, bids) if keeps_play else self._best_moves(seat, worths)
            bid_worths[bids[:seat]][:, bids[seat]] += np.bincount(own.hand_of_move, play * worths)
        return bid_worths

    def _value(self, seat, move_worths, keeps_bids, keeps_play):
        """The seat's value when it keeps these parts of the policy and does its best otherwise."""
        bid_worths = self._bid_worths(seat, move_worths, keeps_play)
        total = 0.0
        for earlier, worths in bid_worths.items():
            if keeps_bids:
                total += (self._bid_chances(earlier) * worths).sum()
            else:
                total += worths[:, self._rules.legal_bids(earlier)].max(axis=1).sum()
        return float(total)

    # Losses, given that a situation has arisen.

    def _move_reach(self, seat, bids):
        """[move]: the chance that the other seats bid so and lead to its view."""
        return np.bincount(self._lines.seats[seat].move_of_line, self._others_chance(seat, bids))

    def bid_losses(self, seat, keeps_play=False):
        """{(earlier bids, hand): loss} for every turn to bid that the other seats reach."""
        worths, reaches = (
            self._bid_worths(seat, {bids: of(seat, bids) for bids in self._auctions}, keeps_play)
            for of in (self._move_worths, self._move_reach)
        )
        losses = {}
        for earlier, by_bid in worths.items():
            best = by_bid[:, self._rules.legal_bids(earlier)].max(axis=1)
            lost = best - (self._bid_chances(earlier) * by_bid).sum(axis=1)
            hands = zip(
                self._lines.seats[seat].hands, lost, reaches[earlier].max(axis=1), strict=True
            )
            losses |= {(earlier, hand): loss / reach for hand, loss, reach in hands if reach}
        return losses

    def card_losses(self, seat, fewest_deals):
        """The loss at every choice of a card that the seat and the others reach."""
        own, losses = self._lines.seats[seat], []
        first, last = own.first_move, own.last_move
        for bids in self._auctions:
            worths, chances = self._move_worths(seat, bids), self._move_chances(seat, bids)
            played = (chances * worths)[first] + (chances * worths)[last]
            lost, reach = (
                np.maximum(worths[first], worths[last]) - played,
                self._move_reach(seat, bids),
            )
            bids_so = self._bid_chances(bids[:seat])[own.hand_of_move[first], bids[seat]] > 0
            arises = (
                (first != last) & bids_so & (reach[first] > fewest_deals * self._lines.deal_chance)
            )
            losses += list(lost[arises] / reach[first][arises])
        return np.array(losses)

    # One information set, which the other seats must reach.

    def _endings(self, info, action):
        """{all bids: [line] chance}, given `info`, `action` and the seat's best play afterwards."""
        lines, seat, seen = self._lines, info.history.seat, info.history.after(action)
        own = lines.seats[seat]
        dealt = tuple(sorted((*info.hand, *info.history.played_by(seat))))
        played = [lines.card_number[card] for card in seen.played]
        fits = own.hand_of_line == own.hands.index(dealt)
        fits &= (lines.played[:, : len(played)] == played).all(axis=1)
        endings = {}
        for bids in self._auctions:
            if bids[: len(seen.bids)] == seen.bids:
                endings[bids] = fits * self._others_chance(seat, bids)
                if info.history.is_bidding:
                    best = self._best_moves(seat, self._move_worths(seat, bids))
                    endings[bids] *= best[own.move_of_line]
        reach = sum(chances.sum() for chances in endings.values())
        if reach == 0:
            raise LookupError(f"The other seats never reach {info}.")
        return {bids: chances / reach for bids, chances in endings.items()}

    def _expected(self, info, measure):
        return {
            action: float(
                sum(chance @ measure(bids) for bids, chance in self._endings(info, action).items())
            )
            for action in info.legal_actions
        }

    def action_values(self, info):
        """The expected payoff of each legal action, when the seat plays its best afterwards."""
        return self._expected(info, lambda bids: self._payoffs(info.history.seat, bids))

    def made(self, info):
        """The chance of making the bid. Where two later cards tie, it rests on either one."""
        seat = info.history.seat
        tricks = np.array(self._lines.outcomes)[self._lines.outcome, seat]
        return self._expected(info, lambda bids: tricks == bids[seat])

    def beliefs(self, info):
        """{other seat: {the cards that it still holds, sorted: chance}}, without zero chances."""
        chances = sum(self._endings(info, info.legal_actions[0]).values())
        return {
            other: {
                tuple(card for card in hand if card not in info.history.played): float(chance)
                for hand, chance in zip(
                    lines.hands, np.bincount(lines.hand_of_line, chances), strict=True
                )
                if chance > 0
            }
            for other, lines in enumerate(self._lines.seats)
            if other != info.history.seat
        }


def evaluate(rules, policy, objective="points", locked=None):
    """`policy(info)` gives chances by action; it is not asked about a card that is forced.

    `locked` maps a seat, from 0, to (bids locked, play locked).
    """
    return Result(rules, policy, objective, locked or {})


def random_policy(info):
    return dict.fromkeys(info.legal_actions, 1 / len(info.legal_actions))
