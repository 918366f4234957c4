"""Hands of two or more cards: what is known, how each action fares, and what decides."""

from math import ceil

from gametree.hand import InfoSet
from gametree.objective import POINTS, Objective
from reports.advice import worth_columns
from reports.beliefs import beliefs_table
from reports.document import Table
from reports.explanation.holdings import describe_fact
from reports.explanation.reasons import reason
from reports.explanation.steps import Step, sentences, what_counts
from reports.words import action_name, counted, doing, listed, payoff, share, with_error
from solver.analysis.explaining.contrast import Contrast, Measure
from solver.core.advice import Advice


def larger_hand_steps(
    info: InfoSet, objective: Objective, advice: Advice, found: Contrast
) -> list[Step]:
    return [
        _what_is_known(info, advice),
        _fates(objective, advice, found),
        *deciding_steps(info, objective, found),
        Step(_verdict(info, objective, advice, found)),
    ]


def _what_is_known(info: InfoSet, advice: Advice) -> Step:
    history, rules = info.history, info.history.rules
    if not history.shown_bids:
        when = "All bid at once" if rules.bids_together else "You bid first"
        return Step(f"{when}, so nothing is known about the other hands.")
    if history.is_bidding:
        tricks = counted(rules.cards, "trick")
        aim = f"Earlier seats have bid {sum(history.bids)} in all, in a hand of {tricks}."
    else:
        bid, won = history.bids[history.seat], history.tricks_won[history.seat]
        left = counted(len(info.hand), "trick")
        aim = f"You bid {bid} and have taken {won}, with {left} left."
        aim += " You can no longer make the bid." * (not 0 <= bid - won <= len(info.hand))
    table = next(iter(beliefs_table(info, advice)), None)
    seen = "bids and cards" if history.played else "bids"
    implied = f"The {seen} so far make some hands more likely than others." * bool(table)
    return Step(sentences(aim, implied), table)


def _fates(objective: Objective, advice: Advice, found: Contrast) -> Step:
    def often(chance: float) -> str:
        return f"{chance:.0%}" if advice.is_estimate else share(chance)

    worth = worth_columns(objective, advice)
    columns = ["Action", *worth, "Makes the bid", "Too many tricks", "Too few tricks"]
    rows = [
        [action_name(action), *(cell(action) for cell in worth.values())]
        + [often(chance) for chance in (fate.made, fate.over, fate.under)]
        for action, fate in found.fates.items()
    ]
    note = "Points are those expected in this hand."
    if not objective.is_chance:
        note = f"The table shows your expected {objective.unit}."
    if advice.is_estimate:
        note += " Every figure is an estimate, and ± is one standard error."
    elif error := max(fate.error for fate in found.fates.values()):
        note += (
            " Where a bid can miss either way, the split is estimated from sampled deals, with a "
            f"standard error of at most {share(error)}."
        )
    if objective != POINTS:
        columns.append("Other bids made")
        for row, fate in zip(rows, found.fates.values(), strict=True):
            row.append(with_error(*fate.others_made))
        note += " The last column estimates how many other seats make their bids."
    text = "This is how each action makes or misses the bid."
    if len(rows) < len(advice.values):
        text = f"This is how {len(rows)} of the best actions make or miss the bid."
    return Step(text, Table("", columns, rows, "l" + "r" * (len(columns) - 1), note))


def deciding_steps(info: InfoSet, objective: Objective, found: Contrast) -> list[Step]:
    """The holdings that separate the best action from the runner-up, if there is a choice."""
    if len(found.fates) < 2:
        return []
    first, second, *_ = map(doing, found.fates)
    deals = f"{found.deals:,} sampled deals"
    if not found.swings:
        return [
            Step(f"In {deals}, no single holding clearly decides between {first} and {second}.")
        ]

    def lead(measure: Measure) -> str:
        return "+" * (measure.mean > 1e-9) + payoff(objective, *measure)

    def often(chance: Measure) -> str:
        return f"{100 * chance.mean:.0f} ± {ceil(100 * chance.error)}%"

    rules = info.history.rules
    rows = [
        [sentences(describe_fact(rules, fact)), often(chance), lead(if_so), lead(if_not)]
        for fact, chance, if_so, if_not in found.swings
    ]
    fact, _, if_so, if_not = found.swings[0]
    against = describe_fact(rules, fact, if_so < if_not)
    text = (
        f"Between {first} and {second}, what matters most is whether {describe_fact(rules, fact)}."
    )
    worst = min(if_so, if_not)
    if worst.mean < -2 * worst.error:
        text += f" If you knew that {against}, {second} would be better."
    note = (
        f"The gain is that of {first} over {second}, in {what_counts(objective)}, ± one standard "
        f"error. These are estimates from {deals}: half chose the holdings, and the other half "
        "measured them."
    )
    columns = ["Holding", "How often", "Gain if so", "Gain if not"]
    return [Step(text, Table("", columns, rows, "lrrr", note))]


def _verdict(info: InfoSet, objective: Objective, advice: Advice, found: Contrast) -> str:
    best, *tied = advice.best
    if advice.forced:
        why = (
            "the hook bars every other bid" if info.history.is_bidding else "no other card is legal"
        )
        return f"You must {action_name(best)}, as {why}."
    runner_up = list(found.fates)[1]
    gap = advice.values[best] - advice.values[runner_up]
    ties = f"{listed(list(map(doing, tied)))} {'are' if tied[1:] else 'is'} just as good."
    choice = sentences(f"So {action_name(best)}.", ties * bool(tied))
    if runner_up in tied:
        return choice
    if advice.loss_errors and gap < 2 * advice.loss_errors[runner_up]:
        lead = payoff(objective, gap, advice.loss_errors[runner_up])
        close = f"{doing(best)} leads {doing(runner_up)} by only {lead}, too close to call."
        return sentences(close, choice)
    return sentences(reason(info.history.rules, objective, found), choice)
