"""One sampled choice of a first card, hand by hand."""

from itertools import combinations

from gametree.cards import SUIT_NAMES
from gametree.hand import History
from gametree.symmetry import ONE_TRUMP, SUITED, Hand, by_strength, hand_classes, kind_of
from reports.document import Block, Cell, Record
from reports.sampled.hands import kind_grids
from reports.two_card import common
from reports.two_card.hands import KIND_NAMES
from solver.core.solution import Solution
from solver.methods.sampled.strategy import sampled_strategy


def _choices(solution: Solution, history: History) -> list[tuple[Hand, float, float]]:
    """Each hand that leaves a choice, its chance of the stronger card, and of the seat's bid."""
    rules, strategy, seat = solution.rules, sampled_strategy(solution), history.seat
    unseen = [card for card in rules.deck if card not in history.played]
    hands = [by_strength(rules, hand) for hand in combinations(unseen, 2)]
    hands = [hand for hand in hands if len(history.legal_actions(hand)) == 2]
    bids_so = strategy.bid_chances(history.bids[:seat])[history.bids[seat]].tolist()
    return [
        (hand, chance, bids_so[hand_classes(rules).index(hand)])
        for hand, chance in zip(hands, strategy.play_chances(history, hands).tolist(), strict=True)
    ]


def _words(kind: int) -> tuple[str, str]:
    """For the stronger card and the weaker."""
    return ("trump", "side card") if kind == ONE_TRUMP else ("higher", "lower")


def grids(solution: Solution, history: History) -> list[Block]:
    seat, choices = history.seat, _choices(solution, history)
    bid, is_on_path = history.bids[seat], any(bids_so for *_, bids_so in choices)
    groups: dict[tuple[int, str], dict[tuple[int, int], Cell]] = {}
    for hand, chance, bids_so in choices:
        kind = kind_of(solution.rules, hand)
        is_even = kind != ONE_TRUMP and hand[0].rank == hand[1].rank
        if (bids_so or not is_on_path) and not is_even:
            follows = kind == SUITED and hand[0].suit == history.led
            name = f"two {SUIT_NAMES[hand[0].suit]}" if follows else KIND_NAMES[kind]
            stronger, weaker = (word[0].upper() for word in _words(kind))
            cell = common.card_cell((stronger, weaker), chance)
            groups.setdefault((kind, name), {})[hand[0].rank, hand[1].rank] = cell
    remarks = [
        f"Only hands that bid {bid} here and leave a choice are shown."
        if is_on_path
        else f"No hand with a choice bids {bid} here, so every hand with a choice is shown.",
        "H is the higher card and L the lower; T is the trump and S the side card.",
        "Side cards of equal rank are played equally often.",
        *common.play_limits(solution, seat),
    ]
    return [
        common.play_heading(history),
        " ".join(remarks),
        *kind_grids(groups, lambda kind, cell: f"play the {_words(kind)[not cell.tone]}"),
    ]


def records(solution: Solution, history: History) -> list[Record]:
    return [
        common.play_record(history, hand, chance) | {"bids_so": bids_so}
        for hand, chance, bids_so in _choices(solution, history)
    ]
