"""One choice of a first card, hand by hand."""

from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from gametree.cards import ALL_TRUMP, SUIT_NAMES, spell
from gametree.hand import History
from gametree.symmetry import (
    ONE_TRUMP,
    SUITED,
    Hand,
    by_strength,
    canonical_hand,
    hand_classes,
    has_whole_cycle,
    kind_of,
    renamed,
    suit_renaming,
)
from reports.document import Block, Cell, Heading, Record
from reports.habits import ruling_habit
from reports.two_card.hands import (
    Grids,
    Holding,
    by_suits,
    choice_cell,
    grid,
    mixed_key,
    place_of,
    with_holding,
)
from reports.two_card.sampling import deals_record, few_deals_key, marked
from reports.words import OFF_PATH, listed, spaced, spell_bids
from solver.core.solution import Solution
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.two_card.strategy import two_card_strategy

_BY_RANK = "lower", "higher"
_SAMPLED_KEY = (
    "H is the higher card and L the lower; T is the trump and S the side card. Side cards of "
    "equal rank are played equally often, unless the cards already played settle the choice."
)


class _Choice(NamedTuple):
    hand: Hand
    first_chance: float  # of playing the hand's first card
    is_forced: bool
    own_reach: float  # the chance that this hand bids as the seat did
    deals: int | None = None  # that an estimate learned it from

    def cell(self, first: object, second: object) -> Cell:
        if self.first_chance < 0.5:
            return choice_cell(second, 0, 1 - self.first_chance)
        return choice_cell(first, 1, self.first_chance)


def _unshown(history: History) -> list[str]:
    """The suits that can still change places."""
    rules, shown = history.rules, {card.suit for card in history.played}
    return [s for s in rules.side_suits if s not in shown and rules.trump != ALL_TRUMP]


def _certified_choices(solution: Solution, history: History) -> list[_Choice]:
    """One hand for each set of twins, with suits in the order of the grids."""
    rules, strategy = solution.rules, two_card_strategy(solution)
    unshown = _unshown(history)
    order = sorted(rules.deck_suits, key=lambda suit: (suit != rules.trump, suit in unshown))
    unseen = [card for card in rules.deck if card not in history.played]
    cards = sorted(unseen, key=lambda card: (order.index(card.suit), -card.rank))
    pairs = list(combinations(cards, 2))
    if rules.trump == ALL_TRUMP:  # or a class's first hand could open a second grid for its kind
        pairs.sort(key=lambda hand: by_suits(hand[0].suit, hand[1].suit))
    hands: dict[Hand, Hand] = {}
    for hand in pairs:
        ranked = by_strength(rules, hand) if hand[0].suit in unshown else hand
        twin = renamed(ranked, suit_renaming(rules, history.played + ranked))
        hands.setdefault(twin if history.played else canonical_hand(rules, hand), hand)
    decision = strategy.decision(history)
    return [
        _Choice(
            hand,
            decision.chance(*hand),
            len(history.legal_actions(hand)) == 1,
            strategy.own_reach(history, history.seat, hand),
        )
        for hand in hands.values()
    ]


def _sampled_choices(solution: Solution, history: History) -> list[_Choice]:
    """Each hand that leaves a choice, with its stronger card first."""
    rules, strategy, seat = solution.rules, sampled_strategy(solution), history.seat
    unseen = [card for card in rules.deck if card not in history.played]
    hands = [by_strength(rules, hand) for hand in combinations(unseen, 2)]
    hands = [hand for hand in hands if len(history.legal_actions(hand)) == 2]
    bids_so = strategy.bid_chances(history.bids[:seat])[history.bids[seat]].tolist()
    chances, counts = strategy.play_chances(history, hands), strategy.play_deals(history, hands)
    return [
        _Choice(hand, chance, False, bids_so[hand_classes(rules).index(hand)], deals)
        for hand, chance, deals in zip(hands, chances.tolist(), counts, strict=True)
    ]


def _choices(solution: Solution, history: History) -> list[_Choice]:
    return (_certified_choices if solution.certified else _sampled_choices)(solution, history)


def _suits_block(first: str, second: str, choices: list[_Choice], are_twins: bool) -> Block:
    holding = by_suits(first, second)
    holding = holding._replace(
        name=holding.name + " that is no higher" * (are_twins and first != second)
    )
    if all(choice.first_chance == 0.5 for choice in choices):
        return f"{with_holding(holding)}, play each card equally often."
    cells = {(c.hand[0].rank, c.hand[1].rank): c.cell(*c.hand) for c in choices}
    words = _BY_RANK if first == second else (SUIT_NAMES[second][:-1], SUIT_NAMES[first][:-1])
    return grid(holding, cells, [f"play the {word}" for word in words])


def _by_suits(history: History, choices: list[_Choice]) -> tuple[list[str], list[Block]]:
    """Remarks, and a block for each pair of suits."""
    groups: dict[tuple[str, str], list[_Choice]] = {}
    for choice in choices:
        groups.setdefault((choice.hand[0].suit, choice.hand[1].suit), []).append(choice)
    alike, remarks = _unshown(history), []
    if len(alike) > 1:
        remarks.append(f"{listed([SUIT_NAMES[s] for s in alike]).capitalize()} are played alike.")
    if has_whole_cycle(history.rules) and not history.played:
        remarks.append("Any two suits as far apart in the cycle of trumps are played alike.")
        alike = ["S", "D"]  # by half a turn
    if any(choice.cell(*choice.hand).faint for choice in choices):
        remarks.append("A star marks a mixed choice, where the commoner card is shown.")
    return remarks, [_suits_block(*s, group, set(s) <= set(alike)) for s, group in groups.items()]


def _by_kind(solution: Solution, history: History, choices: list[_Choice]) -> list[Block]:
    """A block for each kind of hand. A square shows the mean of its hands, whose suits differ."""
    squares: dict[tuple[Holding, tuple[int, int], str], list[_Choice]] = {}
    by_tone = {}
    for choice in choices:
        hand, kind = choice.hand, kind_of(history.rules, choice.hand)
        holding, ranks = place_of(history.rules, hand)
        if kind == SUITED and hand[0].suit == history.led:
            holding = holding._replace(name=f"two {SUIT_NAMES[hand[0].suit]}")
        if kind == ONE_TRUMP or ranks[0] != ranks[1]:
            weaker, stronger = ("side card", "trump") if kind == ONE_TRUMP else _BY_RANK
            by_tone[holding] = f"play the {weaker}", f"play the {stronger}"
            squares.setdefault((holding, ranks, f"{stronger[0]}{weaker[0]}".upper()), []).append(
                choice
            )
    cells: Grids = {}
    for (holding, ranks, letters), alike in squares.items():
        mean = alike[0]._replace(first_chance=fmean(choice.first_chance for choice in alike))
        cells.setdefault(holding, {})[ranks] = marked(mean.cell(*letters), mean.deals)
    key = mixed_key(cells, "choice") + few_deals_key(solution, cells, history.seat, False)
    return [*(grid(h, cells[h], by_tone[h]) for h in sorted(cells)), *key]


def grids(solution: Solution, history: History) -> list[Block]:
    seat, choices = history.seat, _choices(solution, history)
    bid, is_on_path = history.bids[seat], any(choice.own_reach for choice in choices)
    shown = [c for c in choices if not c.is_forced and (c.own_reach or not is_on_path)]
    habit = ruling_habit(solution, seat, is_bidding=False)
    on_habit = [f'This play comes from the habit "{habit}".'] if habit else []
    if solution.certified:
        nobody = f"No hand bids {bid} here, so every hand that leaves a choice is shown."
        key, blocks = _by_suits(history, shown)
        remarks = [*on_habit, *key]
        if is_on_path and not two_card_strategy(solution).others_could_reach(history):
            remarks.insert(0, OFF_PATH)
    else:
        nobody = f"No hand with a choice bids {bid} here, so every hand with a choice is shown."
        remarks, blocks = [_SAMPLED_KEY, *on_habit], _by_kind(solution, history, shown)
    which = (
        f"Only hands that bid {bid} here and leave a choice are shown." if is_on_path else nobody
    )
    verb = f"plays to {spell(history.played)}" if history.played else "leads"
    heading = Heading(f"What seat {seat + 1} {verb}, after bids of {spell_bids(history.bids)}")
    return [heading, " ".join([which, *remarks]), *blocks]


def records(solution: Solution, history: History) -> list[Record]:
    return [
        {
            "seat": history.seat + 1,
            "bids": spaced(history.bids),
            "played": spell(history.played),
            "first_card": str(choice.hand[0]),
            "second_card": str(choice.hand[1]),
            "play_first": choice.first_chance,
            "play_second": 1 - choice.first_chance,
            **({"forced": choice.is_forced} if solution.certified else {}),
            "bids_so": choice.own_reach,
            **({} if solution.certified else deals_record(choice.deals)),
        }
        for choice in _choices(solution, history)
    ]
