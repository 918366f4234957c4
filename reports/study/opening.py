"""What opens the study in every format: the questions, and each chapter's answers to them."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.study.content import Chapter

TITLE = "Cutthroat, from one card to a whole game"
INTRODUCTION = (
    "In Cutthroat each player bids how many tricks they will take, and scores only by taking just "
    "that many. Seat 1 bids and leads first. The dealer bids last and is hooked: barred from the "
    "bid that would let everyone succeed. Hands of one and two cards are solved. Figures for "
    "larger ones are estimates from sampled play."
)
QUICK_NOTICE = (
    "This is a quick run. It leaves out the long solves, which are the two-card hands at the "
    "larger tables, and with them their results, cheat sheets and explorer settings. Its "
    "samples are small. Run it without --quick for the whole study."
)
QUESTIONS = {
    1: "With one card each, which cards are worth a bid of 1 from the first seat?",
    2: "How should each later seat use the bids that it has heard?",
    3: "Does a dealer who is free to bid 0 ever do better with 1?",
    4: "Is it worth adjusting to someone who bids 1 on every trump, or at random?",
    5: "What more does the one-card hand show?",
    6: "What happens with two cards, and beyond?",
}


class Answer(NamedTuple):
    number: int
    question: str
    text: str
    chapters: Sequence[Chapter]  # where the reasons are


def answers(chapters: Sequence[Chapter]) -> list[Answer]:
    found = []
    for number, question in QUESTIONS.items():
        if answering := [chapter for chapter in chapters if number in chapter.answers]:
            text = " ".join(chapter.answers[number] for chapter in answering)
            found.append(Answer(number, question, text, answering))
    return found
