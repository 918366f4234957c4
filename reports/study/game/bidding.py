"""The chapter's sections on bidding guides and on habits."""

from reports.document import Heading
from reports.study.content import Part, table
from reports.study.game.evidence import HABITS, MAIN_TABLE, GameEvidence, plus_minus, win_rate
from reports.study.game.guide_page import misses
from reports.study.phrases import COMMON_RUNS, TRUMP_LABELS, how_many, rough
from solver.analysis.intervals import differ


def guides_answer(evidence: GameEvidence) -> str:
    cost = max(guide[0] for guide, _ in evidence.played.values())
    return f"Bidding by a point count costs at most {rough(cost)} points a hand."


def _guide_table(evidence: GameEvidence) -> Part:
    rows = []
    for band, (played, plain) in evidence.played.items():
        prices = [evidence.prices[rules] for rules in band.kinds]
        rows.append(
            [TRUMP_LABELS[band.trump], band.players, f"{band.fewest} to {band.most}"]
            + [plus_minus(played), plus_minus(plain), rough(max(it.cost[0] for it in prices))]
            + [plus_minus(max(it.worst_run for it in prices))]
        )
    columns = ["Game", "Players", "Cards", "Cost", "Cost of the plain rule"]
    columns += ["Highest cost by forecast", "Worst run by forecast"]
    note = "The plain rule bids a trick for each trump, or without trump for each ace."
    return table("game-guides", "Estimated points lost by a guide", columns, rows, "lrrrrrr", note)


def guides_section(evidence: GameEvidence) -> list[Part]:
    played, sizes = evidence.played.values(), evidence.sizes
    better = sum(guide[0] < plain[0] and differ(guide, plain) for guide, plain in played)
    return [
        Heading("Bidding guides"),
        "The cheat sheets give a point count for each table and size of hand. It weighs the cards, "
        "the seat and the tricks already bid, and has exceptions where a run of bids needs them. "
        "Each loss below is an estimate, measured against the bot and not against perfect play.",
        _guide_table(evidence),
        "A cost is the points a hand lost by bidding so, in place of the bot's own bid, and then "
        "playing the cards as the bot does. It is a mean over the seats and hand sizes, on "
        f"about {sizes.priced_hands:,} deals that the guides were not fitted to. The count "
        f"clearly beats the plain rule in {how_many(better, len(played))} rows.",
        "Playing the cards out is too noisy to price one rare run of bids. So the last two columns "
        f"use the bot's own forecast of each bid's score, on {sizes.guide_deals:,} fresh deals for "
        "each size of hand. Their errors leave out how far the forecasts are themselves wrong. "
        f"The worst run is the most lost on average after {COMMON_RUNS} of its size. As the "
        f"highest of many estimates, it tends to be too high. {misses(evidence.prices)}",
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
