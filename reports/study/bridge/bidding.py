"""All-Trump: which hands should bid it, and what a trick should be worth."""

from gametree.bridge.auction import Bid
from gametree.bridge.scoring import AT_VALUE
from gametree.bridge.strains import ORDINARY
from gametree.cards import ALL_TRUMP, NO_TRUMP
from reports.document import Heading
from reports.study.bridge import papers
from reports.study.bridge.evidence import BridgeEvidence, shapes_name
from reports.study.bridge.verdicts import Claim, Findings, in_percent, in_points, in_units
from reports.study.content import table
from reports.words import listed
from solver.analysis.bridge import samples
from solver.analysis.bridge.scoring import (
    SideTricks,
    against_the_rest,
    all_trump_scores_best,
    break_even,
    game_bid,
    is_balanced,
    par_shares,
    stronger_sides,
)
from solver.analysis.intervals import Measured, every, mean, paired, proportion, unpaired

_AT_VALUES = (30, AT_VALUE, 50, 60)
_MAJOR, _MINOR, _NO_FIT = "A major fit", "A minor fit only", "No fit"
_ALL = "Any shape"


def _sides_by_shape(evidence: BridgeEvidence) -> dict[str, list[SideTricks]]:
    groups: dict[str, list[SideTricks]] = {name: [] for name in (_ALL, _MAJOR, _MINOR, _NO_FIT)}
    for fits, side in stronger_sides(evidence.tables()):
        for name in _ALL, _MAJOR if fits & {"S", "H"} else _MINOR if fits else _NO_FIT:
            groups[name].append(side)
    for shapes in papers.TAMS_MISFIT, *papers.OTHER_SHAPES:
        groups[shapes_name(*shapes)] = [
            {strain: max(tricks) for strain, tricks in found.items()}
            for found in evidence.shaped_tables(*shapes)
        ]
    return groups


def shapes(evidence: BridgeEvidence) -> Findings:
    groups = _sides_by_shape(evidence)
    best = {name: proportion(map(all_trump_scores_best, sides)) for name, sides in groups.items()}
    extra = {
        name: mean(side[ALL_TRUMP] - max(side[other] for other in ORDINARY) for side in sides)
        for name, sides in groups.items()
    }

    def claim(text: str, name: str, others: Measured, who: str) -> Claim:
        gap = unpaired(best[name], others)
        return Claim(
            text,
            gap.exceeds(0),
            f"AT scores strictly best on {in_percent(best[name])} of such deals, and on "
            f"{in_percent(others)} of {who}. The difference is {in_points(gap)}; the test is "
            "above 0.",
        )

    misfit = shapes_name(*papers.TAMS_MISFIT)
    not_minor = proportion(map(all_trump_scores_best, groups[_MAJOR] + groups[_NO_FIT]))
    yield claim(f"AT3 suits misfit two-suiters ({misfit})", misfit, best[_ALL], "all deals")
    yield claim("AT3 suits minor fits, more than major fits", _MINOR, best[_MAJOR], "major fits")
    yield claim("AT3 suits minor fits, more than all other deals", _MINOR, not_minor, "the rest")
    ranked = sorted(best.keys() - {_ALL}, key=lambda name: (-best[name].value, name))
    keen, cool = (
        [name.lower() for name in ranked if test(unpaired(best[name], best[_ALL]), 0)]
        for test in (Measured.exceeds, Measured.is_below)
    )
    yield Heading("Which shapes prefer All-Trump")
    yield (
        f"Shapes that prefer All-Trump clearly more often than the average deal: "
        f"{'; '.join(keen) or 'none'}. Clearly less often: {'; '.join(cool) or 'none'}."
    )
    yield table(
        "bridge-shapes",
        "The side with more high-card points",
        ["Shape", "Deals", "AT scores strictly best", "Tricks over the best other strain"],
        ([name, it.samples, in_percent(it), in_units(extra[name])] for name, it in best.items()),
        "lrrr",
        f"Scores are for the best contract that makes, not vulnerable, at {AT_VALUE} a trick. A "
        f"fit is {samples.FIT} cards or more. Lengths run S-H-D-C.",
    )


def trick_value(evidence: BridgeEvidence) -> Findings:
    tables = evidence.tables()
    shares = {value: par_shares(tables, value) for value in _AT_VALUES}
    games = {value: game_bid(ALL_TRUMP, value) for value in _AT_VALUES}
    chances = {value: break_even(game, value) for value, game in games.items()}
    usual, higher = shares[AT_VALUE], [value for value in _AT_VALUES if value > AT_VALUE]
    rarest, commonest, over_least, over_most = against_the_rest(usual)
    rises = {value: paired(shares[value][ALL_TRUMP], usual[ALL_TRUMP]) for value in higher}
    odds = [f"{float(chances[v]):.1%} for {games[v]} at {v}" for v in (AT_VALUE, *higher)]
    changes = [f"{in_points(rise)} at {value}" for value, rise in rises.items()]
    yield Claim(
        f"{AT_VALUE} a trick is balanced",
        is_balanced(usual),
        f"AT is par on {in_percent(mean(usual[ALL_TRUMP]))} of deals. The test is that it lies "
        f"among the other strains: it exceeds the commonest, {commonest}, by "
        f"{in_points(over_most)}, and the rarest, {rarest}, by {in_points(over_least)}.",
    )
    yield Claim(
        f"More than {AT_VALUE} invites wild bids: game pays on a thinner chance",
        all(chances[value] < chances[AT_VALUE] for value in higher),
        f"The exact break-even chance is {listed(odds)}; the test is below the first.",
    )
    yield Claim(
        f"More than {AT_VALUE} invites wild bids: AT is par more often",
        every(rise.exceeds(0) for rise in rises.values()),
        f"Its share of pars changes by {listed(changes)}; the test is above 0 at each.",
    )

    def row(name: str, game: Bid, value: int) -> list[object]:
        is_par, chance = mean(shares[value][game.denomination]), break_even(game, value)
        makes = proportion(max(found[game.denomination]) >= game.tricks for found in tables)
        return [name, in_percent(is_par), game, in_percent(makes), f"{float(chance):.1%}"]

    rows = [row(f"AT at {value}", game, value) for value, game in games.items()]
    rows += [row(name, game_bid(name, AT_VALUE), AT_VALUE) for name in reversed(ORDINARY)]
    extra = mean(side[ALL_TRUMP] - side[NO_TRUMP] for _, side in stronger_sides(tables))
    answers = {True: "yes", False: "no", None: "unsettled"}
    balance = listed([f"{answers[is_balanced(shares[v])]} at {v}" for v in _AT_VALUES])
    yield Heading("What a trick should be worth")
    yield (
        f"Does AT's share of pars lie among the other strains'? The answer is {balance}. For the "
        f"side with more high-card points, AT's tricks less no trump's are {in_units(extra)}. "
        "Par is what two sides bid when both know the table of strains, so it shows what the "
        "scoring rewards, and not what people would bid."
    )
    yield table(
        "bridge-at-value",
        "Each strain's place in the auction",
        ["Strain", "Is par", "Game", "A side can make it", "Break-even chance"],
        rows,
        "lrlrr",
        f"{len(tables)} whole deals, with dealer and vulnerability in rotation. Strains that tie "
        f"share the par, and the ordinary ones meet AT at {AT_VALUE}. The break-even chance is "
        "exact: game against one level lower, not vulnerable, when game makes or goes down one.",
    )
