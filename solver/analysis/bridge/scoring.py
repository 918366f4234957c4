"""What the scoring rewards in each strain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from gametree.bridge.auction import BIDS, DENOMINATIONS, Bid, Contract
from gametree.bridge.deals import SEATS
from gametree.bridge.scoring import GAME, VULNERABILITIES, contract_points, score
from gametree.bridge.strains import ORDINARY
from gametree.cards import ALL_TRUMP
from solver.analysis.bridge.samples import FIT, numbered_deal, side_cards, stronger_side
from solver.analysis.intervals import Measured, Verdict, every, paired
from solver.bridge.par import TrickTable, par

SideTricks = Mapping[str, int]  # by denomination, with the better declarer


def _best_score(denomination: str, tricks: int) -> int:
    """Not vulnerable, and 0 if nothing makes."""
    bids = (bid for bid in BIDS if bid.denomination == denomination and bid.tricks <= tricks)
    return max((score(Contract(bid, 0), tricks, vulnerable=False) for bid in bids), default=0)


def all_trump_scores_best(tricks: SideTricks) -> bool:
    best_other = max(_best_score(name, tricks[name]) for name in ORDINARY)
    return _best_score(ALL_TRUMP, tricks[ALL_TRUMP]) > best_other


def par_shares(tables: Sequence[TrickTable], at_value: int) -> dict[str, list[float]]:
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


def against_the_rest(shares: Mapping[str, list[float]]) -> tuple[str, str, Measured, Measured]:
    """The ordinary strains that are par least and most often, and AT's excess over each."""
    rarest, *_, commonest = sorted(ORDINARY, key=lambda name: sum(shares[name]))
    over_least, over_most = (paired(shares[ALL_TRUMP], shares[n]) for n in (rarest, commonest))
    return rarest, commonest, over_least, over_most


def is_balanced(shares: Mapping[str, list[float]]) -> Verdict:
    *_, over_least, over_most = against_the_rest(shares)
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


def stronger_sides(tables: Iterable[TrickTable]) -> Iterator[tuple[set[str], SideTricks]]:
    """For the stronger side of each numbered deal: the suits in which it fits, and its tricks."""
    for number, table in enumerate(tables):
        side = stronger_side(deal := numbered_deal(number))
        lengths = Counter(card.suit for card in side_cards(deal, side))
        fits = {suit for suit, length in lengths.items() if length >= FIT}
        yield fits, {strain: max(table[strain][side::2]) for strain in table}
