"""The reasons for a bid in a forehead hand."""

from fractions import Fraction

from gametree.cards import Card
from gametree.objective import POINTS
from reports.document import Table
from reports.explanation.steps import Step, what_counts
from reports.forehead.own_card import cards_in_words, in_sight
from reports.words import counted, payoff, score, share
from solver.analysis.explaining.forehead import bidders_of
from solver.analysis.explaining.one_card import Wager
from solver.engine.adviser import Consultation
from solver.forehead.bidders import guesses_at, ignores_later_bids
from solver.runtime.arrays import Array, Number


def trick_chance(asked: Consultation) -> Number:
    """After the best bid."""
    made = asked.advice.make_chances[best := asked.advice.best[0]]
    return made if best else 1 - made


def _cards(asked: Consultation, chosen: Array) -> list[Card]:
    return [asked.info.history.rules.deck[card] for card in chosen.nonzero()[0]]


def _sight(asked: Consultation) -> Step:
    rules, guesses = asked.info.history.rules, guesses_at(asked.info)
    leader = rules.first_leader((*asked.info.history.bids, 1))
    winners = _cards(asked, guesses.possible & guesses.wins(leader))
    leads = "you lead" if leader == guesses.seat else f"seat {leader + 1} leads"
    when = "If" if rules.leader_needs_bids else "As"
    which = f": {cards_in_words(rules, winners)}" if winners else ""
    return Step(
        f"You see {in_sight(asked.info)}, so your own card is one of the other "
        f"{guesses.possible.sum()}. {when} {leads}, {len(winners) or 'none'} of them would take "
        f"the trick{which}."
    )


def _clues(asked: Consultation) -> list[Step]:
    history, guesses = asked.info.history, guesses_at(asked.info)
    clues, rows = bidders_of(asked).clues(history.bids, guesses), []
    for seat, bid in enumerate(history.shown_bids):
        chances = clues[seat][guesses.possible] if seat in clues else None
        if chances is None or chances.min() == chances.max() > 0:
            says = "nothing"
        elif not chances.any():
            says = "nothing, as it fits no card of yours and must be a slip"
        else:
            clue, is_sharp = clues[seat], set(chances.tolist()) == {0, 1}
            fitting = _cards(asked, guesses.possible & (clue > chances.mean()))
            how = "one of" if is_sharp else "more likely than before to be one of"
            says = f"it is {how}: {cards_in_words(history.rules, fitting)}"
        rows.append([str(seat + 1), str(bid), says])
    text = "The seats that have bid could see your card, so their bids are clues to it."
    table = Table("", ["Seat", "Bid", "What it says of your card"], rows, "rr")
    return [Step(text, table)] if rows else []


def _chance(asked: Consultation) -> Step:
    rules, made = asked.info.history.rules, asked.advice.make_chances
    if rules.leader_needs_bids:
        takes = (f"{share(p if bid else 1 - p)} if you bid {bid}" for bid, p in made.items())
        return Step(
            f"The bids choose the leader. Your chance of the trick is {', and '.join(takes)}."
        )
    chance, left = trick_chance(asked), len(asked.advice.beliefs[asked.advice.seat])
    if isinstance(chance, Fraction):
        return Step(
            f"That leaves {counted(left, 'card')}, all as likely, of which {chance * left} would "
            f"take the trick. Your chance of the trick is {chance}, or {share(chance)}."
        )
    figure = "about " * asked.advice.is_estimate + share(chance)
    return Step(f"Weighing each card that you may hold, your chance of the trick is {figure}.")


def _choice(asked: Consultation) -> Step:
    rules, objective, advice = asked.info.history.rules, asked.objective, asked.advice
    if advice.forced:
        return Step(f"The hook leaves you only a bid of {advice.best[0]}.")
    worths = " and ".join(
        f"{payoff(objective, value)} for a bid of {bid}" for bid, value in advice.values.items()
    )
    reason = ""
    if ignores_later_bids(rules, objective) and (threshold := Wager.of(rules).threshold):
        reason = (
            f"A made 0 scores {score(rules.scores[0][0])} and a made 1 scores "
            f"{score(rules.scores[1][1])}, and the two bids are worth the same at a chance of "
            f"{threshold}, or {share(threshold)}. "
        )
    elif objective != POINTS:
        reason = "The other seats' scores count too, and so does what your bid tells them. "
    ending = "Either bid will do." if advice.tie else f"So bid {advice.best[0]}."
    return Step(f"{reason}Your {what_counts(objective)}: {worths}. {ending}")


def forehead_steps(asked: Consultation) -> list[Step]:
    return [_sight(asked), *_clues(asked), _chance(asked), _choice(asked)]
