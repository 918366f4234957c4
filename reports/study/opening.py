"""What opens the study in every format: the questions, and each chapter's answers to them."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.study.content import Chapter

TITLE = "Cutthroat, from one card to a whole game"
INTRODUCTION = (
    "Cutthroat is a card game in which each player bids how many tricks they will take, and scores "
    "only by taking exactly that many. Seat 1 bids first. The dealer bids last, and a rule called "
    "the hook bars the one bid that would let everyone succeed. This study answers six questions "
    "about how to bid. It solves the one-card hand exactly, with proofs. It solves the two-card "
    "hand by computer, to a measured accuracy, and estimates larger hands from sampled play."
)
RULES_TITLE = "The game, and how to read the study"
RULES_OF_PLAY = (
    "The game uses one deck of 52 cards, with aces high. Everyone is dealt the same number of "
    "cards, and the rest stay unseen. One suit is trump, or else there is no trump; a card that is "
    "not a trump is called a side card. The players bid in turn, from seat 1 to the dealer, who "
    "sits last. The hook bars the dealer from making the bids add up to the number of tricks.",
    "Seat 1 leads to the first trick, and the others must follow suit if they can. The highest "
    "trump wins the trick, or else the highest card of the suit led, and the winner leads next. A "
    "trump may be led only after one has been played, or from a hand with nothing else. A player "
    "who takes exactly the tricks bid scores 5 points plus the bid, and any other result scores 0. "
    "Unless the text says otherwise, each player tries to score as much as possible on average.",
)
RULES = (
    *RULES_OF_PLAY,
    "Every numbered result says whether it is proved or only checked by computer, and over what "
    "range. The checks run each time the study is built. The tables come from a program, called "
    "the solver, which works in exact fractions for one card unless a note says otherwise. A card "
    "is written as its rank and suit, so TS is the ten of spades.",
)
QUICK_NOTICE = (
    "This is a preview, not the finished study. The one-card results are complete. The preview "
    "leaves out the slowest two-card games and the bridge results that need whole deals, and its "
    "samples are too small to quote. Run cutthroat report without --quick for the whole study."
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


def title(quick: bool) -> str:
    return TITLE + " (preview)" * quick


def questions_of(chapter: Chapter) -> list[str]:
    return [f"Question {number}. {QUESTIONS[number]}" for number in chapter.answers]


def answers(chapters: Sequence[Chapter]) -> list[Answer]:
    found = []
    for number, question in QUESTIONS.items():
        if answering := [chapter for chapter in chapters if number in chapter.answers]:
            text = " ".join(chapter.answers[number] for chapter in answering)
            found.append(Answer(number, question, text, answering))
    return found
