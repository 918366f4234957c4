"""All-Trump: what the lead is worth."""

from fractions import Fraction

from gametree.bridge.deals import FULL_HAND, SEATS, parse_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import AT1, AT2, AT3, Strain, parse_strain
from gametree.cards import NO_TRUMP
from reports.document import Heading
from reports.study.bridge import papers
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.bridge.verdicts import Claim, Findings, in_percent, in_units
from reports.study.content import table
from reports.words import listed
from solver.analysis.bridge.samples import column
from solver.analysis.intervals import every, mean, proportion
from solver.bridge.questions import open_hands

PLAYED_OUT = tuple(map(Strain, (NO_TRUMP, "S", AT1, AT3)))
CAPS = (2, 3, 5, 7)
_EVEN, _NEARLY = Fraction(1, 2), Fraction(1, 100)


def label(strain: Strain) -> str:
    return "A trump suit" if strain.name == "S" else str(strain)


def _exactly(chance: Fraction) -> str:
    return f"{float(chance):.2%}"


def last_trick(evidence: BridgeEvidence) -> Findings:
    cards, capped, deals = evidence.sizes.cards, evidence.sizes.capped_cards, evidence.sizes.lines
    hands = dict.fromkeys(PLAYED_OUT, cards) | {Strain(AT2, cap): capped for cap in CAPS}
    exact = {strain: evidence.random_last_trick(strain) for strain in hands}
    played = {
        strain: proportion(map(bool, column(evidence.best_lines(strain, size), "last_won")))
        for strain, size in hands.items()
    }
    first, second, third = (exact[parse_strain(name)] for name in (AT1, AT2, AT3))
    repaired, after_play = (second - first) / (_EVEN - first), played[Strain(AT1)]
    yield Claim(
        "AT1: the last trick's leader is worse off, with random cards",
        first < _EVEN,
        f"That side wins exactly {_exactly(first)} of last tricks.",
    )
    yield Claim(
        "AT1: the last trick's leader is worse off, after best play",
        after_play.is_below(0.5),
        f"From {cards} cards each it wins {in_percent(after_play)}; the test is under 50%.",
    )
    yield Claim(
        "AT2 helps the leader little",
        repaired < _EVEN,
        f"With random cards and a cap of 5 it wins exactly {_exactly(second)}, which makes up "
        f"{float(repaired):.0%} of AT1's shortfall; the test is under half.",
    )
    yield Claim(
        "AT3 ends the leader's penalty",
        third > _EVEN - _NEARLY,
        f"With random cards it wins exactly {_exactly(third)}; the test is over 49%. After "
        f"best play it wins {in_percent(played[Strain(AT3)])}.",
    )
    rows = [
        [label(s), exact[s], _exactly(exact[s]), in_percent(played[s]), hands[s]]
        for s in sorted(hands, key=lambda strain: (strain.denomination == "AT", strain.name))
    ]
    yield Heading("The last trick")
    yield table(
        "bridge-last-trick",
        "How often the side that leads to the last trick wins it",
        ["Strain", "Random cards", "As a share", "After best play", "Cards each"],
        rows,
        "lrrrr",
        f"Random cards count all ordered draws of four. Best play is on {deals} deals.",
    )


def whole_game(evidence: BridgeEvidence) -> Findings:
    def edges(strain: Strain, cards: int) -> list[float]:
        return [t - cards / 2 for t in column(evidence.leads(strain, cards), "leaders_tricks")]

    sizes, strains = evidence.sizes.lead_cards, (Strain(AT1), Strain(AT3))
    edge = {(strain, cards): mean(edges(strain, cards)) for strain in strains for cards in sizes}
    hurts = {cards: edge[strains[0], cards].is_below(0) for cards in sizes}
    helps = [str(cards) for cards in sizes if hurts[cards] is False]
    yield Claim(
        "AT1: the lead hurts all game long",
        every(hurts.values()),
        f"With {sizes[-1]} cards each the leader's side takes "
        f"{in_units(edge[strains[0], sizes[-1]])} tricks more than half; the test is below 0 at "
        "every size." + (f" The lead helps with {listed(helps)} cards." if helps else ""),
    )
    yield Heading("The lead")
    yield table(
        "bridge-lead",
        "The leader's side: tricks above half, with best play",
        ["Cards each", *map(str, strains)],
        [[cards, *(in_units(edge[strain, cards]) for strain in strains)] for cards in sizes],
        "rrr",
        f"{evidence.sizes.leads} random deals of each size, each solved with all four leaders.",
    )


def every_trick(evidence: BridgeEvidence) -> Findings:
    rows = []
    trials = {AT1: papers.ONE_SUITED_DEAL, AT2: papers.TOP_CARDS_DEAL, AT3: papers.TOP_CARDS_DEAL}
    solver = open_hands()
    for name, text in trials.items():
        deal, strain = parse_deal(text), parse_strain(name)
        leaders = [
            letter
            for seat, letter in enumerate(SEATS)
            if solver.reaches(Position.opening(deal, strain, seat), FULL_HAND)
        ]
        who = "whoever" if len(leaders) == len(SEATS) else f"when {' or '.join(leaders)}"
        found = f"North-South force all {FULL_HAND} {who} leads"
        yield Claim(
            f"{name}: no side can take all {FULL_HAND} tricks",
            False if leaders else None,
            f"In the deal given below, {found}." if leaders else "No counterexample.",
        )
        rows.append([strain, text, " ".join(leaders) or "none"])
    yield Heading("Every trick")
    title = f"North-South take all {FULL_HAND} tricks"
    yield table("bridge-every-trick", title, ["Rule", "Deal", "First lead by"], rows)
