"""The chapter's sections on bidding guides and on habits."""

from gametree.cards import NO_TRUMP
from gametree.parsing import parse_cards
from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.game.evidence import HABITS, MAIN_TABLE, GameEvidence, plus_minus, win_rate
from reports.study.phrases import how_many, rough
from solver.analysis.intervals import differ
from solver.analysis.point_counts import PER_TRICK
from solver.core.turns import BidTurn

_EXAMPLE = "KS 4S AH 7D 3C"
# What a guide counts, in the order of its weights.
_WITH_TRUMP = "Trump A, K or Q", "Trump J, 10 or 9", "Lower trump", "Side ace", "Side king"
_WITHOUT = "Ace", "King", "Queen", "Jack or 10", "In seat 1"


def _guides(evidence: GameEvidence) -> list[dict[str, tuple[float, float]]]:
    return [guide for by_band in evidence.guides.values() for guide in by_band.values()]


def guides_answer(evidence: GameEvidence) -> str:
    costs = (guide["cost"][0] for guide in _guides(evidence))
    return f"Bidding by a short point count costs at most {rough(max(costs))} points a hand."


def _guide_table(evidence: GameEvidence, trump: str) -> Part:
    is_plain = trump == NO_TRUMP
    rows = [
        [band.players, f"{band.fewest} to {band.most}", *guide["weights"]]
        + [plus_minus(guide["cost"]), plus_minus(guide["plain cost"])]
        for band, guide in evidence.guides[trump].items()
    ]
    plain = f"Cost of a trick for each {'ace' if is_plain else 'trump'}"
    counted = _WITHOUT if is_plain else _WITH_TRUMP
    columns = ["Players", "Cards", "Start at", *counted, "Cost", plain]
    name, title = ("no-trump", "without trump") if is_plain else ("trump", "with trump")
    return table(
        f"game-guides-{name}", f"Points to count {title}", columns, rows, "r" * len(columns)
    )


def _example(evidence: GameEvidence) -> str:
    hand = parse_cards(_EXAMPLE)
    rules = Rules(MAIN_TABLE, len(hand))
    guide, turn = evidence.guide_for(rules), BidTurn(rules, 1, hand, ())
    return (
        f"With {MAIN_TABLE} players and spades trump, {_EXAMPLE} counts {guide.points(turn)}, "
        f"and bids {guide.bid(turn)}."
    )


def guides_section(evidence: GameEvidence) -> list[Part]:
    guides = _guides(evidence)
    better = sum(
        guide["cost"][0] < guide["plain cost"][0] and differ(guide["cost"], guide["plain cost"])
        for guide in guides
    )
    return [
        Heading("Bidding guides"),
        "Find your row, and to its start add the points for each card, and any for your seat. "
        f"Bid one trick for every full {PER_TRICK} points. If the hook bars that bid, go down with "
        f"0 or 1 point left over, and up with 2 or 3. {_example(evidence)}",
        *(_guide_table(evidence, trump) for trump in evidence.guides),
        "A cost is the points a hand lost by bidding so, in place of the bot's own bid, and then "
        "playing the cards as the bot does. It is a mean over the seats and hand sizes, on "
        f"about {evidence.sizes.priced_hands:,} deals that the guide was not fitted to. The count "
        f"clearly beats the plain rule beside it in {how_many(better, len(guides))} rows. It "
        "ignores the earlier bids and the lengths of side suits, which the bot uses.",
    ]


def _by_cost(evidence: GameEvidence) -> list[str]:
    return sorted(evidence.habits, key=lambda habit: evidence.habits[habit]["cost"][0])


def habits_answer(evidence: GameEvidence) -> str:
    cheapest, *_, dearest = _by_cost(evidence)
    low, high = (evidence.habits[habit]["cost"][0] for habit in (cheapest, dearest))
    return (
        f"Of the {evidence.seats[MAIN_TABLE]['total']:.0f} points that a bot scores in a game for "
        f"{MAIN_TABLE}, a fixed habit costs from {low:.0f} ({cheapest}) to {high:.0f} ({dearest})."
    )


def habits_section(evidence: GameEvidence) -> list[Part]:
    found = evidence.habits
    rows = [
        [habit, HABITS[habit], plus_minus(found[habit]["cost"], 1), win_rate(found[habit]["wins"])]
        for habit in _by_cost(evidence)
    ]
    return [
        Heading("What a habit costs over a game"),
        "One player keeps to the habit, and leaves the rest of its choices to the bot. Every bot "
        "knows the kind of habit at the table, such as always playing high, and allows for it "
        "roughly. None works out the owner's cards from it, as the adviser does.",
        table(
            "game-habits",
            f"Each habit against {MAIN_TABLE - 1} bots, over {evidence.sizes.habit_games:,} games",
            ["Habit", "Fixes", "Points lost a game", "Games won (%)"],
            rows,
            "llrr",
            f"Without a habit a player wins {1 / MAIN_TABLE:.0%} of games. Every habit meets the "
            "same deals. from:9 bids a trick for each trump of 9 or higher, or for each such card "
            "when there is no trump.",
        ),
    ]
