"""The chapter's sections on bidding guides and on habits."""

from reports.document import Heading
from reports.study.content import Part, Section, table
from reports.study.game.evidence import HABITS, MAIN_TABLE, GameEvidence, plus_minus, win_rate
from reports.study.game.guide_page import costly_runs
from reports.study.phrases import COMMON, TRUMP_LABELS, between, game_words, rough
from reports.words import listed
from solver.analysis.intervals import differ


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
    sizes = evidence.sizes
    note = (
        "A cost is the points a hand that a seat loses by using the rule in place of the bot's own "
        "bid, and then playing as the bot does. It is a mean over seats and sizes of hand, on "
        f"about {sizes.priced_hands:,} deals that the counts were not fitted to. Playing the cards "
        "out is too noisy to price one rare run of bids, so the last two columns use the bot's "
        f"forecast of each bid's score, on {sizes.guide_deals:,} fresh deals for each size of "
        "hand. Their errors leave out how far the forecasts are themselves wrong. The worst run is "
        f"the largest average loss after any run of bids, among those that {COMMON}. As the "
        f"highest of many estimates, it tends to be too high. {costly_runs(evidence.prices)}"
    )
    title = "Estimated points lost by bidding with a point count"
    return table("game-guides", title, columns, rows, "lrrrrrr", note)


def guides_section(evidence: GameEvidence) -> Section:
    counts, plain = zip(*evidence.played.values(), strict=True)
    words = (
        "The cheat sheets give a point count for each table and size of hand. It weighs the cards, "
        "the seat and the tricks already bid. Bidding by the count, in place of the bot's own bid, "
        f"costs up to {rough(max(counts)[0])} points a hand. A plain rule, to bid a trick for each "
        f"trump or else for each ace, costs {between((cost for cost, _ in plain), rough)}."
    )
    ahead = [
        f"{game_words(band.kinds[0])} and {band.fewest} to {band.most} cards"
        for band, (cost, _) in evidence.played.items()
        if cost[0] < 0 and differ(cost)
    ]
    if ahead:
        words += (
            f" The count's cost is clearly negative for {listed(ahead)}. There it bids better than "
            "the bot, which shows that the bot is not perfect."
        )
    return Section([Heading("Bidding by a point count"), words], [_guide_table(evidence)])


def habits_section(evidence: GameEvidence) -> Section:
    found = evidence.habits
    ranked = sorted(found, key=lambda habit: found[habit]["cost"][0])
    rows = [
        [habit, HABITS[habit], plus_minus(found[habit]["cost"], 1), win_rate(found[habit]["wins"])]
        for habit in ranked
    ]
    cheapest = found[ranked[0]]
    words = (
        f"In a game for {MAIN_TABLE}, a bot scores about {evidence.seats[MAIN_TABLE]['total']:.0f} "
        f"points and wins {1 / MAIN_TABLE:.0%} of the time. We gave one player each of "
        f"{len(ranked)} habits, and left the rest of its choices to the bot. The player who does "
        f"least badly {HABITS[ranked[0]]}. Even that costs {cheapest['cost'][0]:.0f} points a "
        f"game, and that player won {cheapest['wins'][0]:.0%} of the "
        f"{evidence.sizes.habit_games:,} games sampled."
    )
    costs = table(
        "game-habits",
        f"Each habit against {MAIN_TABLE - 1} bots, over {evidence.sizes.habit_games:,} games",
        ["Habit", "The player", "Points lost a game", "Games won (%)"],
        rows,
        "llrr",
        "Every habit meets the same deals. The bots know the kind of habit at the table, such as "
        "always playing high, and allow for it roughly. They do not work out the owner's cards "
        "from it, as cutthroat advise does.",
    )
    return Section([Heading("What a habit costs over a game"), words], [costs])
