"""One sampled choice of a first card, hand by hand."""

from itertools import combinations

from gametree.cards import SUIT_NAMES, spell
from gametree.hand import History
from gametree.symmetry import Hand, by_strength, hand_classes
from reports.document import Block, Cell, Heading, Record
from reports.sampled.hands import kind_grids
from reports.two_card.hands import CLEAR, KINDS, kind_of
from reports.words import spell_bids
from solver.sampled.strategy import sampled_strategy
from solver.solution import Solution
from solver.two_card.kernel.data import ONE_TRUMP, SUITED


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
        kind, place = kind_of(solution.rules, hand), int(chance < 0.5)
        is_even = kind != ONE_TRUMP and hand[0].rank == hand[1].rank
        if (bids_so or not is_on_path) and not is_even:
            follows = kind == SUITED and hand[0].suit == history.led
            name = f"two {SUIT_NAMES[hand[0].suit]}" if follows else KINDS[kind]
            is_mixed = max(chance, 1 - chance) < CLEAR
            cell = Cell(_words(kind)[place][0].upper() + "*" * is_mixed, 1 - place, is_mixed)
            groups.setdefault((kind, name), {})[hand[0].rank, hand[1].rank] = cell
    remarks = [
        f"Only hands that bid {bid} here and leave a choice are shown."
        if is_on_path
        else f"No hand with a choice bids {bid} here, so every hand with a choice is shown.",
        "H is the higher card and L the lower; T is the trump and S the side card.",
        "Side cards of equal rank are played equally often.",
    ]
    if seat in solution.job.locks and solution.job.locks[seat].play is not None:
        remarks.append(f"This play is the seat's habit: {solution.job.locks[seat].name}.")
    verb = f"plays to {spell(history.played)}" if history.played else "leads"
    return [
        Heading(f"What seat {seat + 1} {verb}, after bids of {spell_bids(history.bids)}"),
        " ".join(remarks),
        *kind_grids(groups, lambda kind, cell: f"play the {_words(kind)[not cell.tone]}"),
    ]


def records(solution: Solution, history: History) -> list[Record]:
    return [
        {
            "seat": history.seat + 1,
            "bids": " ".join(map(str, history.bids)),
            "played": spell(history.played),
            "first_card": str(first),
            "second_card": str(second),
            "play_first": chance,
            "play_second": 1 - chance,
            "bids_so": bids_so,
        }
        for (first, second), chance, bids_so in _choices(solution, history)
    ]
