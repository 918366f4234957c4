"""All-Trump: which hands should bid it, and what a trick should be worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from gametree.bridge.auction import BIDS, DENOMINATIONS, Bid, Contract
from gametree.bridge.deals import SEATS, Deal
from gametree.bridge.scoring import AT_VALUE, GAME, VULNERABILITIES, contract_points, score
from gametree.bridge.strains import ORDINARY
from gametree.cards import ALL_TRUMP, NO_TRUMP
from reports.document import Heading, Table
from reports.study.bridge import papers, samples
from reports.study.bridge.evidence import Evidence, shapes_name
from reports.study.bridge.verdicts import (
    Claim,
    Estimate,
    Findings,
    Verdict,
    every,
    mean,
    paired,
    share,
    unpaired,
)
from reports.study.content import NamedTable
from reports.words import listed
from solver.bridge.par import TrickTable, par

_AT_VALUES = (30, AT_VALUE, 50, 60)
_MAJOR, _MINOR, _NO_FIT = "A major fit", "A minor fit only", "No fit"
_ALL = "Any shape"

SideTricks = Mapping[str, int]  # by denomination, with the better declarer


def _best_score(denomination: str, tricks: int) -> int:
    """Not vulnerable, and 0 if nothing makes."""
    bids = (bid for bid in BIDS if bid.denomination == denomination and bid.tricks <= tricks)
    return max((score(Contract(bid, 0), tricks, vulnerable=False) for bid in bids), default=0)


def _scores_best(tricks: SideTricks) -> bool:
    best_other = max(_best_score(name, tricks[name]) for name in ORDINARY)
    return _best_score(ALL_TRUMP, tricks[ALL_TRUMP]) > best_other


def _kind_of_fit(deal: Deal, side: int) -> str:
    lengths = Counter(card.suit for card in samples.side_cards(deal, side))
    fits = {suit for suit, length in lengths.items() if length >= samples.FIT}
    return _MAJOR if fits & {"S", "H"} else _MINOR if fits else _NO_FIT


def _sides_by_shape(evidence: Evidence) -> dict[str, list[SideTricks]]:
    groups: dict[str, list[SideTricks]] = {name: [] for name in (_ALL, _MAJOR, _MINOR, _NO_FIT)}
    for number, table in enumerate(evidence.tables()):
        deal = samples.numbered_deal(number)
        side = samples.stronger_side(deal)
        for name in _ALL, _kind_of_fit(deal, side):
            groups[name].append({strain: max(table[strain][side::2]) for strain in table})
    for shapes in papers.TAMS_MISFIT, *papers.OTHER_SHAPES:
        groups[shapes_name(*shapes)] = [
            {strain: max(tricks) for strain, tricks in table.items()}
            for table in evidence.shaped_tables(*shapes)
        ]
    return groups


def shapes(evidence: Evidence) -> Findings:
    groups = _sides_by_shape(evidence)
    best = {name: share(map(_scores_best, sides)) for name, sides in groups.items()}
    extra = {
        name: mean(side[ALL_TRUMP] - max(side[other] for other in ORDINARY) for side in sides)
        for name, sides in groups.items()
    }

    def claim(text: str, name: str, others: Estimate, who: str) -> Claim:
        gap = unpaired(best[name], others)
        return Claim(
            text,
            gap.exceeds(0),
            f"AT scores strictly best on {best[name].percent} of such deals, and on "
            f"{others.percent} of {who}. The difference is {gap.points}; the test is above 0.",
        )

    misfit = shapes_name(*papers.TAMS_MISFIT)
    not_minor = share(map(_scores_best, groups[_MAJOR] + groups[_NO_FIT]))
    claims = [
        claim(f"AT3 suits misfit two-suiters ({misfit})", misfit, best[_ALL], "all deals"),
        claim("AT3 suits minor fits, more than major fits", _MINOR, best[_MAJOR], "major fits"),
        claim("AT3 suits minor fits, more than all other deals", _MINOR, not_minor, "the rest"),
    ]
    table = Table(
        "The side with more high-card points",
        ["Shape", "Deals", "AT scores strictly best", "Tricks over the best other strain"],
        [[name, str(best[name].deals), best[name].percent, extra[name].number] for name in groups],
        "lrrr",
        f"Scores are for the best contract that makes, not vulnerable, at {AT_VALUE} a trick. A "
        f"fit is {samples.FIT} cards or more. Lengths run S-H-D-C.",
    )
    ranked = sorted(best.keys() - {_ALL}, key=lambda name: (-best[name].value, name))
    keen, cool = (
        [name.lower() for name in ranked if test(unpaired(best[name], best[_ALL]), 0)]
        for test in (Estimate.exceeds, Estimate.is_below)
    )
    summary = (
        f"Shapes that prefer All-Trump clearly more often than the average deal: "
        f"{'; '.join(keen) or 'none'}. Clearly less often: {'; '.join(cool) or 'none'}."
    )
    parts = Heading("Which shapes prefer All-Trump"), summary, NamedTable("bridge-shapes", table)
    return Findings(claims, [*parts])


def _par_shares(tables: Sequence[TrickTable], at_value: int) -> dict[str, list[float]]:
    """For each deal. Strains that tie for par share it, and boards rotate as in a tournament."""
    shares: dict[str, list[float]] = {name: [] for name in DENOMINATIONS}
    vulnerabilities = list(VULNERABILITIES.values())
    for number, table in enumerate(tables):
        round_, dealer = divmod(number, len(SEATS))
        found = par(table, dealer, vulnerabilities[(round_ + dealer) % 4], at_value)
        names = {contract.bid.denomination for contract in found.contracts}
        for name in DENOMINATIONS:
            shares[name].append(1 / len(names) if name in names else 0)
    return shares


def _against_the_rest(shares: Mapping[str, list[float]]) -> tuple[str, str, Estimate, Estimate]:
    """The ordinary strains that are par least and most often, and AT's excess over each."""
    rarest, *_, commonest = sorted(ORDINARY, key=lambda name: sum(shares[name]))
    over_least, over_most = (paired(shares[ALL_TRUMP], shares[n]) for n in (rarest, commonest))
    return rarest, commonest, over_least, over_most


def _is_balanced(shares: Mapping[str, list[float]]) -> Verdict:
    *_, over_least, over_most = _against_the_rest(shares)
    return every([over_most.is_below(0), over_least.exceeds(0)])


def game_bid(denomination: str, at_value: int) -> Bid:
    bids = (bid for bid in BIDS if bid.denomination == denomination)
    return next(bid for bid in bids if contract_points(Contract(bid, 0), at_value) >= GAME)


def break_even(game: Bid, at_value: int) -> Fraction:
    """The chance of making game that repays bidding it, when it makes or goes down one."""

    def gain(tricks: int) -> int:
        bold, timid = Contract(game, 0), Contract(game._replace(level=game.level - 1), 0)
        return score(bold, tricks, False, at_value) - score(timid, tricks, False, at_value)

    return Fraction(-gain(game.tricks - 1), gain(game.tricks) - gain(game.tricks - 1))


def trick_value(evidence: Evidence) -> Findings:
    tables = evidence.tables()
    shares = {value: _par_shares(tables, value) for value in _AT_VALUES}
    games = {value: game_bid(ALL_TRUMP, value) for value in _AT_VALUES}
    chances = {value: break_even(game, value) for value, game in games.items()}
    usual, higher = shares[AT_VALUE], [value for value in _AT_VALUES if value > AT_VALUE]
    rarest, commonest, over_least, over_most = _against_the_rest(usual)
    rises = {value: paired(shares[value][ALL_TRUMP], usual[ALL_TRUMP]) for value in higher}
    odds = [f"{float(chances[v]):.1%} for {games[v]} at {v}" for v in (AT_VALUE, *higher)]
    changes = [f"{rise.points} at {value}" for value, rise in rises.items()]
    claims = [
        Claim(
            f"{AT_VALUE} a trick is balanced",
            _is_balanced(usual),
            f"AT is par on {mean(usual[ALL_TRUMP]).percent} of deals. The test is that it lies "
            f"among the other strains: it exceeds the commonest, {commonest}, by "
            f"{over_most.points}, and the rarest, {rarest}, by {over_least.points}.",
        ),
        Claim(
            f"More than {AT_VALUE} invites wild bids: game pays on a thinner chance",
            all(chances[value] < chances[AT_VALUE] for value in higher),
            f"The exact break-even chance is {listed(odds)}; the test is below the first.",
        ),
        Claim(
            f"More than {AT_VALUE} invites wild bids: AT is par more often",
            every(rise.exceeds(0) for rise in rises.values()),
            f"Its share of pars changes by {listed(changes)}; the test is above 0 at each.",
        ),
    ]

    def can_make(bid: Bid) -> str:
        return share(max(table[bid.denomination]) >= bid.tricks for table in tables).percent

    def row(name: str, game: Bid, value: int) -> list[str]:
        is_par, chance = mean(shares[value][game.denomination]), break_even(game, value)
        return [name, is_par.percent, str(game), can_make(game), f"{float(chance):.1%}"]

    rows = [row(f"AT at {value}", game, value) for value, game in games.items()]
    rows += [row(name, game_bid(name, AT_VALUE), AT_VALUE) for name in reversed(ORDINARY)]
    table = Table(
        "Each strain's place in the auction",
        ["Strain", "Is par", "Game", "A side can make it", "Break-even chance"],
        rows,
        "lrlrr",
        f"{len(tables)} whole deals, with dealer and vulnerability in rotation. Strains that tie "
        f"share the par, and the ordinary ones meet AT at {AT_VALUE}. The break-even chance is "
        "exact: game against one level lower, not vulnerable, when game makes or goes down one.",
    )
    extra = mean(
        max(table[ALL_TRUMP][side::2]) - max(table[NO_TRUMP][side::2])
        for number, table in enumerate(tables)
        for side in [samples.stronger_side(samples.numbered_deal(number))]
    )
    answers = {True: "yes", False: "no", None: "unsettled"}
    balance = listed([f"{answers[_is_balanced(shares[v])]} at {v}" for v in _AT_VALUES])
    words = (
        f"Does AT's share of pars lie among the other strains'? The answer is {balance}. For the "
        f"side with more high-card points, AT's tricks less no trump's are {extra.number}. "
        "Par is what two sides bid when both know the table of strains, so it shows what the "
        "scoring rewards, and not what people would bid."
    )
    parts = Heading("What a trick should be worth"), words, NamedTable("bridge-at-value", table)
    return Findings(claims, [*parts])
