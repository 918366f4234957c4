"""All-Trump: how the play goes, and how much skill is worth."""

from gametree.bridge.strains import AT1, AT2, AT3, Strain
from gametree.cards import NO_TRUMP
from reports.document import Heading
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.bridge.lead import CAPS, PLAYED_OUT, label
from reports.study.bridge.verdicts import (
    Claim,
    Findings,
    in_losses,
    in_percent,
    in_points,
    in_units,
)
from reports.study.content import table
from reports.words import listed
from solver.analysis.bridge.samples import column
from solver.analysis.intervals import every, mean, paired

_POLICY_NAMES = {
    "greedy": "Greedy",
    "shortest": "Greedy, leading its shortest suit",
    "longest": "Greedy, leading its longest suit",
    "random": "Random",
}


def course_of_play(evidence: BridgeEvidence) -> Findings:
    cards, capped = evidence.sizes.cards, evidence.sizes.capped_cards
    endings = [*(Strain(AT2, cap) for cap in CAPS), Strain(AT1), Strain(AT3)]
    games = [*((strain, cards) for strain in PLAYED_OUT), *((each, capped) for each in endings)]
    lines = {game: evidence.best_lines(*game) for game in games}
    trumped = {game: column(sample, "trumped") for game, sample in lines.items()}
    changes = {game: mean(column(sample, "lead_changes")) for game, sample in lines.items()}

    def cap_claim(caps: tuple[int, ...], fault: str, is_loose: bool) -> Claim:
        accepted = trumped[Strain(AT3), capped]
        excess = [paired(trumped[Strain(AT2, cap), capped], accepted) for cap in caps]
        figures = [f"{in_points(gap)} at {cap}" for cap, gap in zip(caps, excess, strict=True)]
        return Claim(
            f"AT2: caps of {caps[0]} to {caps[-1]} are too {fault}, measured against AT3",
            every(gap.exceeds(0) if is_loose else gap.is_below(0) for gap in excess),
            f"The share of tricks won by trumping, less AT3's, is {listed(figures)}; the test is "
            f"{'above' if is_loose else 'below'} 0.",
        )

    swings = changes[Strain(AT1), cards]
    over_no_trump, over_suit = (
        paired(*(column(lines[Strain(name), cards], "lead_changes") for name in (AT1, ordinary)))
        for ordinary in (NO_TRUMP, "S")
    )
    yield cap_claim(CAPS[:2], "tight", is_loose=False)
    yield cap_claim(CAPS[2:], "loose", is_loose=True)
    yield Claim(
        "AT1: the lead swings back and forth, more than in ordinary bridge",
        every([over_no_trump.exceeds(0), over_suit.exceeds(0)]),
        f"The share of tricks on which it changes sides exceeds no trump's by "
        f"{in_points(over_no_trump)} and a suit's by {in_points(over_suit)}; the test is above 0.",
    )
    yield Claim(
        "AT1: the lead swings back and forth, on most tricks",
        swings.exceeds(0.5),
        f"It changes sides on {in_percent(swings)} of tricks; the test is over half.",
    )
    rows = [
        [label(g[0]), g[1], in_percent(mean(trumped[g])), in_percent(changes[g])] for g in games
    ]
    yield Heading("The course of play")
    yield (
        '"Too tight" and "too loose" are matters of taste, so the yardstick is AT3, which the '
        "testers accepted: a cap is tight if fewer tricks are won by trumping, and loose if more. "
        f"AT2 is slow to solve, so caps are compared on deals of {capped} cards each, which have "
        "more voids than whole deals do."
    )
    yield table(
        "bridge-best-play",
        "Tricks in best play",
        ["Strain", "Cards each", "Won by trumping", "Lead changes sides"],
        rows,
        "lrrr",
        f"{swings.samples} random deals, the same for every strain. The trump suit is spades, "
        "whoever holds them.",
    )


def skill(evidence: BridgeEvidence) -> Findings:
    tried = {NO_TRUMP: ["greedy", "random"], AT1: list(_POLICY_NAMES), AT3: ["greedy", "random"]}
    found = {name: evidence.policy_losses(Strain(name), names) for name, names in tried.items()}

    def lost(strain: str, key: str) -> list[float]:
        return column(found[strain], key)

    def short_leads(rival: str, instead: str) -> Claim:
        gain = paired(lost(AT1, rival), lost(AT1, "shortest"))
        return Claim(
            f"AT1: lead short suits, rather than {instead}",
            gain.exceeds(0),
            f"Leading the shortest suit gains {in_units(gain)} tricks a deal; the test is above 0.",
        )

    luck = {key: paired(lost(AT1, "luck"), lost(AT1, key)) for key in ("greedy", "random")}
    harder = paired(lost(AT3, "greedy"), lost(NO_TRUMP, "greedy"))
    yield short_leads("longest", "long ones")
    yield short_leads("greedy", "the greedy rule's card")
    yield Claim(
        "AT1: luck outweighs skill",
        luck["greedy"].exceeds(0),
        f"The luck of the deal, less what greedy play loses, is {in_units(luck['greedy'])} "
        "tricks; the test is above 0. With random play in place of greedy it is "
        f"{in_units(luck['random'])}.",
    )
    yield Claim(
        "AT3 is harder than no trump",
        harder.exceeds(0),
        f"What greedy play loses in AT3, less what it loses in no trump, is {in_units(harder)} "
        "tricks a deal; the test is above 0. For random play it is "
        f"{in_units(paired(lost(AT3, 'random'), lost(NO_TRUMP, 'random')))}.",
    )
    rows = [
        [
            title,
            *(in_losses(mean(lost(name, key))) if key in found[name][0] else "" for name in tried),
        ]
        for key, title in (_POLICY_NAMES | {"luck": "The luck of the deal"}).items()
    ]
    yield Heading("Skill")
    yield (
        "North-South keep to one policy, and East-West play best. Skill is what the policy loses. "
        "Luck is how far the deal, played best by both sides, lies from an even split. Best play "
        "sees all four hands, so this measures more skill than any player has."
    )
    yield table(
        "bridge-policies",
        "Tricks lost in a deal against best play",
        ["Policy", *tried],
        rows,
        "lrrr",
        f"{harder.samples} random deals of {evidence.sizes.cards} cards each, the same throughout.",
    )
