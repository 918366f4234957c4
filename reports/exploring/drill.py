"""A drill's question, the verdict on an answer, and the record so far."""

from collections.abc import Sequence
from typing import Any

from gametree.cards import spell
from gametree.hand import InfoSet
from gametree.symmetry import by_strength
from reports.document import Table
from reports.explanation.steps import sentences
from reports.exploring.scene import hook_words, scene, turn_verb
from reports.formats.html import blocks_html
from reports.words import counted, doing, gap, points
from solver.analysis.drills.drawing import (
    FIRST_BID,
    FOLLOW,
    LAST_BID,
    LEAD,
    MIDDLE_BID,
    ChoiceKind,
)
from solver.analysis.drills.record import RECENT, DrillAnswer, KindTally, tallies
from solver.core.solution import public_action

_TURNS = {
    FIRST_BID: "Bidding first",
    MIDDLE_BID: "Bidding in the middle",
    LAST_BID: "Bidding last",
    LEAD: "Leading",
    FOLLOW: "Following",
}
_TRUMPS = {None: "no trump suit", 0: "0 trumps", 1: "1 trump", 2: "2 trumps"}


def kind_name(kind: ChoiceKind) -> str:
    return f"{_TURNS[kind.turn]}, {counted(kind.cards, 'card')}, {_TRUMPS[kind.trumps]}"


def question_address(info: InfoSet) -> dict[str, str]:
    history = info.history
    parts = {"hand": info.hand, "bids": history.bids, "played": history.played}
    return {name: ",".join(map(str, items)) for name, items in parts.items()}


def question_view(info: InfoSet) -> dict[str, Any]:
    history, rules = info.history, info.history.rules
    seats = scene(history)
    cards = info.hand if info.sees_others else by_strength(rules, info.hand)
    if info.sees_others:
        others = (seat for seat in seats if not seat["is_to_act"])
        for seat, card in zip(others, cards, strict=True):
            seat["card"] = str(card)
    return {
        "title": rules.describe(),
        "seat": history.seat + 1,
        "seats": seats,
        "cards": [] if info.sees_others else spell(cards).split(),
        "prompt": f"What do you {turn_verb(history)}?",
        "remarks": hook_words(history),
        "legal": list(map(public_action, info.legal_actions)),
    }


def verdict_view(answer: DrillAnswer) -> dict[str, Any]:
    action, best = answer.action, doing(answer.best)
    if not answer.loss:
        word, text = "Right", f"Nothing beats {doing(action)}."
    else:
        word = "Mistake" if answer.is_mistake else "Close"
        text = f"{doing(action)} loses {gap(answer.loss)} points on average, against {best}."
    return {
        "action": action,
        "word": word,
        "text": sentences(text),
        "is_mistake": answer.is_mistake,
    }


def record_view(answers: Sequence[DrillAnswer]) -> dict[str, Any]:
    whole = KindTally.of(answers)
    ordered = sorted(tallies(answers).items(), key=lambda it: (-it[1].weight, -it[1].mean_loss))
    rows = [
        [kind_name(kind), f"{it.mistakes} of {it.answers}", points(it.mean_loss), f"×{it.weight}"]
        for kind, it in ordered
    ]
    note = (
        f"Each mistake among your last {RECENT} answers of a kind raises its weight, and that kind "
        "then comes up more often."
    )
    table = Table("", ["Kind of choice", "Wrong", "Mean loss", "Weight"], rows, "lrrr", note)
    return {
        "figures": {
            "Answers": f"{whole.answers:,}",
            "Mistakes": f"{whole.mistakes:,}",
            "Mean loss": points(whole.mean_loss),
        },
        "kinds": blocks_html([table] if rows else []),
    }
