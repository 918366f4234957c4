"""The chapter on Vincent Endrahadi's greedy defender."""

from gametree.bridge.deals import SEAT_NAMES, SEATS, parse_deal, parse_seat
from gametree.bridge.play import Position
from gametree.bridge.strains import parse_strain
from gametree.cards import NO_TRUMP, spell
from gametree.parsing import parse_cards
from reports.bridge.boards import hands_table, strain_words
from reports.bridge.positions import line_table
from reports.document import Heading
from reports.study.bridge import papers
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.bridge.verdicts import (
    Claim,
    Findings,
    in_losses,
    in_percent,
    in_units,
    paper_parts,
)
from reports.study.content import Bullets, Chapter, NamedTable, table
from reports.words import counted, listed
from solver.analysis.bridge import samples
from solver.analysis.bridge.samples import column
from solver.analysis.intervals import every, mean, paired, proportion
from solver.bridge import policies, questions
from solver.bridge.lines import play_out
from solver.habits.greedy import GreedyRule

_OPENING = (
    "Vincent Endrahadi's \"Winning the Trick as Defender in Contract Bridge Card Game Using Greedy "
    'Algorithm" gives six rules for a defender, and one worked deal. Here they meet best play with '
    "all four hands visible. A master is a card whose betters have all fallen or are in the same "
    "hand. The first rule that applies chooses the card:"
)
_PROCEDURE = Bullets(
    [
        "On lead: the highest master (lead a master), or else the lowest card, sparing trumps "
        "(lead low).",
        "Partner is winning: the lowest card, sparing trumps.",
        "Able to follow: the top card if it is a master and beats the trick so far (win with a "
        "master), or else the lowest (follow low).",
        "Void: the lowest trump that beats the trick so far (ruff), or else the lowest card, "
        "sparing trumps (throw).",
    ]
)
_READINGS = Bullets(
    [
        "The paper has no rule for leading. The two here are chosen in its spirit.",
        "Its rule to play low when partner is winning comes fourth, where the first three would "
        "hide it. It is moved up. Likewise a master is not played under a ruff, where the "
        "paper's words would have South play TD at trick 8 of its own deal.",
        "The defender never under-ruffs, and throws a trump only when nothing else is left.",
        "Equal ranks go in the order clubs, diamonds, hearts, spades. The worked deal forces all "
        "of that but the place of hearts.",
        "The worked deal prints South's 2D again at trick 2, where its own table picks 3H. At "
        "trick 6 it has West lead South's TC, and 3C is the one card otherwise missing.",
        "The seat on the declarer's left leads, though the paper's overview says otherwise.",
        '"Generally good" has no measure in the paper, so it gets a weak test and a strong one.',
        "Saving a card for a run of tricks is read as playing low when a master could win. One "
        "example makes that claim true, however little it costs.",
    ]
)
_DEFENCES = {"greedy": "Greedy", "lowest": "Always the lowest card", "random": "Random"}


def _worked_deal(evidence: BridgeEvidence) -> Findings:
    deal, record = parse_deal(papers.WORKED_DEAL), parse_cards(papers.WORKED_PLAY)
    leader, defender = parse_seat(papers.WORKED_LEADER), parse_seat(papers.WORKED_DEFENDER)
    opening = Position.opening(deal, parse_strain(papers.WORKED_STRAIN), leader)
    solver = questions.open_hands()
    replay = questions.defend(solver, opening, (), record=record)
    turns = [move for move in replay.moves if move.before.seat == defender]
    tests = sum(len(set(solver.card_values(move.before).values())) > 1 for move in turns)
    taken, due = replay.moves[-1].ns_tricks, replay.best_ns_tricks
    own_loss = sum(move.lost for move in turns)
    by_greedy, by_lowest = (
        sum(policy(move.before).card == move.card for move in turns)
        for policy in (policies.greedy, policies.lowest)
    )
    gifts = sum(move.lost for move in replay.moves if move.before.seat % 2 != leader % 2)
    yield Claim(
        "The rules give South's cards in the worked deal",
        by_greedy == len(turns),
        f"As read here they give {by_greedy} of {len(turns)}. It is a weak test: always "
        f"playing the lowest card gives {by_lowest}.",
    )
    yield Claim(
        "None of South's cards in the worked deal loses a trick",
        own_loss == 0,
        f"They lose {own_loss} against best play. South's choice matters at {tests} of its "
        f"{len(turns)} turns.",
    )
    yield Claim(
        f"The worked result, {counted(taken, 'trick')} for the defence, is optimal",
        taken == due,
        f"With best play by both sides the defence takes {due}; the test is that the two "
        f"agree. In the paper's play the declarer's side throws away {counted(gifts, 'trick')}, "
        f"and the defence gives back {due + gifts - taken}.",
    )
    rows = [
        [
            move.before.tricks_over + 1,
            SEAT_NAMES[move.before.seat],
            move.card,
            spell(replay.better[place]),
            deal.size - move.ns_tricks,
        ]
        for place, move in enumerate(replay.moves)
        if move.lost
    ]
    yield Heading("The worked deal")
    yield NamedTable("bridge-worked-deal", hands_table("1H by West", deal))
    yield table(
        "bridge-worked-errors",
        "Every card of the paper's play that changes the deal's value",
        ["Trick", "Seat", "Played", "Best", "Declarer can then make"],
        rows,
        "rlllr",
        f"Before the opening lead the declarer can make {deal.size - due}.",
    )


def _random_deals(evidence: BridgeEvidence) -> Findings:
    sample = evidence.defences()
    lost = {name: column(sample, name) for name in _DEFENCES}
    flawless = {name: proportion(not tricks for tricks in lost[name]) for name in lost}
    gains = [paired(lost[name], lost["greedy"]) for name in ("lowest", "random")]
    due = mean(column(sample, "due"))
    yield Claim(
        "Greedy defence is generally good: better than no plan",
        every(gain.exceeds(0) for gain in gains),
        f"It gains {in_units(gains[0])} tricks a deal over always playing low, and "
        f"{in_units(gains[1])} over random play; the test is above 0.",
    )
    yield Claim(
        "Greedy defence is generally good: usually as good as best play",
        flawless["greedy"].exceeds(0.5),
        f"It loses nothing on {in_percent(flawless['greedy'])} of deals; the test is over half. It "
        f"loses {in_losses(mean(lost['greedy']))} tricks a deal, of the {due.value:.2f} on offer.",
    )
    yield Heading("Random deals")
    yield (
        "The side with more high-card points declares, from its stronger hand, in its longest fit "
        "or with no fit in no trump. Both defenders keep to the policy. The declarer plays best, "
        "drawing lots between equal cards, and so sets no traps for it."
    )
    yield table(
        "bridge-defences",
        "Tricks that a defence loses against best play",
        ["Defence", "Lost in a deal", "Deals with none lost"],
        ([_DEFENCES[n], in_losses(mean(lost[n])), in_percent(flawless[n])] for n in lost),
        "lrr",
        f"{len(sample)} random deals of {evidence.sizes.cards} cards each. Best defence takes "
        f"{in_units(due)} tricks.",
    )


def _by_rule(evidence: BridgeEvidence) -> Findings:
    sample = evidence.defences()
    lost = {rule: [record["lost_by_rule"][rule] for record in sample] for rule in GreedyRule}
    cards = {rule: sum(record["cards_by_rule"][rule] for record in sample) for rule in GreedyRule}
    ranked = sorted(GreedyRule, key=lambda rule: -sum(lost[rule]))
    leading = GreedyRule.LEAD_LOW, GreedyRule.LEAD_MASTER
    on_lead = mean(sum(record["lost_by_rule"][rule] for rule in leading) for record in sample)

    def worst(first: GreedyRule, *others: GreedyRule) -> str:
        close = [f'"{rule}"' for rule in others if not paired(lost[first], lost[rule]).exceeds(0)]
        margin = f"but it is not clearly ahead of {listed(close)}" if close else "by a clear margin"
        return f'"{first}", {margin}'

    rows = [
        [
            rule.capitalize(),
            f"{cards[rule] / len(sample):.1f}",
            in_losses(mean(lost[rule])),
            f"{100 * sum(lost[rule]) / cards[rule]:.1f}" if cards[rule] else "",
        ]
        for rule in ranked
    ]
    columns = ["Rule", "Cards in a deal", "Tricks lost in a deal", "Lost per 100 cards"]
    yield Heading("Which rule loses")
    yield (
        f"The rule that loses most in the sample is {worst(*ranked)}. The two rules for leading, "
        f"which are this study's and not the paper's, lose {in_losses(on_lead)} tricks a deal. Of "
        f"the paper's own, the worst is {worst(*(it for it in ranked if it not in leading))}. "
        "Each loss is charged to the card that lowers the deal's value."
    )
    yield table("bridge-rules", "The greedy defence's losses, by rule", columns, rows, "lrrr")


def _saving_cards(evidence: BridgeEvidence) -> Findings:
    sample, text = evidence.defences(), "It fails where cards must be saved for a run of tricks"
    # Masters that were led are left out, as the paper has no rule for leading.
    missed = [
        [duck for duck in record["missed_ducks"] if len(duck["after"]) % len(SEATS)]
        for record in sample
    ]
    ducks = [
        (samples.natural_opening(deal).after(parse_cards(duck["after"])), duck["lost"])
        for number, in_deal in enumerate(missed)
        for deal in [samples.numbered_deal(number, evidence.sizes.cards)]
        for duck in in_deal
    ]
    if not ducks:
        yield Claim(text, None, "The sample has no example.")
        return
    # Without trumps, only a run of tricks can repay the duck.
    ducks.sort(key=lambda duck: (duck[0].strain.name != NO_TRUMP, -duck[1], duck[0].tricks_left))
    position = ducks[0][0]
    master = policies.greedy(position).card
    low = min(card for card in position.legal_cards if card.suit == master.suit)
    solver = questions.open_hands()
    values, line = solver.card_values(position), play_out(solver, position.play(low))
    won = position.tricks_over - position.ns_won if position.seat % 2 else position.ns_won
    now, later = (position.tricks_of(position.seat, values[card]) - won for card in (master, low))
    cost = mean(sum(duck["lost"] for duck in in_deal) for in_deal in missed)
    yield Claim(
        text,
        later > now,
        f"In the example below, saving the master takes {later} tricks and spending it {now}. "
        f"Such wins cost {in_losses(cost)} tricks a deal, of the "
        f"{mean(column(sample, 'greedy')).value:.2f} lost in all.",
    )
    yield Heading("Saving a master")
    yield (
        f"This position is from the sample, with {strain_words(position.strain)}. "
        f"{SEAT_NAMES[position.seat]} plays after {spell(position.trick)}. The greedy {master} "
        f"gives the defence {now} of the last {position.tricks_left} tricks, and {low} gives it "
        f"{later}."
    )
    yield NamedTable("bridge-duck", hands_table("The cards still held", position))
    yield NamedTable("bridge-duck-line", line_table(f"Best play after {low}", line))


def chapter(evidence: BridgeEvidence) -> Chapter:
    sections = _worked_deal, _random_deals, _by_rule, _saving_cards
    parts = [_OPENING, _PROCEDURE, *paper_parts("greedy", evidence, sections, _READINGS)]
    return Chapter("greedy-defender", "Bridge: the greedy defender", parts)
