"""What advice believes of the other seats' hands."""

from collections.abc import Sequence

from gametree.cards import ACE, SUIT_NAMES, SUITS, Card
from gametree.hand import InfoSet
from gametree.rules import Rules
from gametree.situation import could_hold
from reports.document import Table
from reports.forehead.own_card import own_card_table
from reports.words import SIDE_CARD, share
from solver.analysis.beliefs import Beliefs, chance_of_any, mean_held
from solver.core.advice import Advice

_JACK = ACE - 3
_MOST_FOR_CHANCES = 2  # cards; a longer hand nearly always holds one of a kind, so count them


def still_holding(advice: Advice) -> dict[int, Beliefs]:
    return {seat: hands for seat, hands in advice.beliefs.items() if any(hands)}


def _features(rules: Rules, unseen: Sequence[Card], is_counting: bool) -> dict[str, set[str]]:
    """The unseen cards of each sort that tells them apart."""
    trumps = {str(card) for card in unseen if card.suit == rules.trump}
    features = {"Trumps" if is_counting else "A trump": trumps}
    if rules.deck_ranks[0] < _JACK:
        high = {str(card) for card in unseen if card.rank >= _JACK}
        side = "Side J+" if rules.trump in set(SUITS) else "J+"
        features |= {"Trump J+": high & trumps, side: high - trumps}
    return {name: cards for name, cards in features.items() if 0 < len(cards) < len(unseen)}


def beliefs_table(info: InfoSet, advice: Advice) -> list[Table]:
    if info.sees_others:
        return [own_card_table(info, advice)]
    history, rules = info.history, info.history.rules
    unseen = [card for card in rules.deck if card not in (*history.played, *info.hand)]
    is_counting = len(info.hand) > _MOST_FOR_CHANCES
    features, rows = _features(rules, unseen, is_counting), []
    measure, write = (mean_held, "{:.1f}".format) if is_counting else (chance_of_any, share)
    for seat, hands in still_holding(advice).items():
        figures = (measure(hands, cards, len(unseen)) for cards in features.values())
        cells = [f"{write(believed)} ({write(blind)})" for believed, blind in figures]
        lacking = {card.suit for card in unseen if not could_hold(history, seat - 1, card)}
        voids = ", ".join(name for suit, name in SUIT_NAMES.items() if suit in lacking)
        bid = str(history.bids[seat - 1]) if seat <= len(history.shown_bids) else "-"
        rows.append([str(seat), bid, *cells, voids or "-"])
    figure = "the average number held" if is_counting else "the chance of holding such a card"
    note = f"Each figure is {figure}, and the one in brackets is what a random hand would give."
    columns = ["Seat", "Bid", *features, "Has no"]
    title, align = "What the others still hold", "rr" + "r" * len(features)
    note += " The figures are rough, as they come from sampled deals." * advice.is_estimate
    note += " They rest on a guess at how a seat would slip." * advice.off_path
    note += " J+ is a jack or higher." * any("J+" in name for name in features)
    note += f" {SIDE_CARD}" * ("Side J+" in features)
    return [Table(title, columns, rows, align, note)] if rows else []
