"""A game's score as a document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby, pairwise
from typing import Any

from gametree.cards import trump_name
from gametree.game.files import following_hand
from gametree.game.problems import SheetProblem
from gametree.game.records import GameRecord
from gametree.game.turns import GameTurn
from reports.document import Block, Document, Record, Table
from reports.game.commentary import does, outcome
from reports.game.scoring import scoring_in_words
from reports.game.words import hand_name
from reports.winning import rough_chance
from reports.words import counted, listed, score
from solver.engine.forecaster import SAMPLES
from solver.play.scorecard import Scorecard, ScoredHand

_COLUMNS = (
    "hand", "cards", "trump", "dealer", "player", "bid", "tricks", "score", "total", "problem",
)  # fmt: skip


def problem_lines(problems: Iterable[SheetProblem]) -> list[str]:
    fates = {True: "scored as written", False: "left out of the totals"}
    return [it.message + f" The hand is {fates[it.is_scored]}." for it in problems]


def problem_data(problem: SheetProblem) -> dict[str, Any]:
    return asdict(problem) | {"message": str(problem)}


def spell_sizes(sizes: Sequence[int]) -> str:
    """As the flag takes them, as in "7..1..7"."""
    text = str(sizes[0])
    for step, run in groupby(pairwise(sizes), lambda pair: pair[1] - pair[0]):
        ends = [end for _, end in run]
        text += f"..{ends[-1]}" if abs(step) == 1 else "".join(f",{end}" for end in ends)
    return text


def _schedule_lines(game: GameRecord) -> Iterator[str]:
    if game.play_to and not game.is_over:
        yield f"The game ends after the hand in which a total reaches {game.play_to:,}."
    if not (game.house.has_own_sizes or (game.play_to and game.is_over)):
        yield (
            f"The sheet gives no schedule, so the hand sizes are taken to be "
            f"{spell_sizes(game.plan.sizes)}. For others, give --hand-sizes."
        )
    if game.is_over and not game.house.has_own_end:
        yield f"If you play on, {does(game.names[following_hand(game).dealer], 'deal')} next."


def _next_line(game: GameRecord, hand: ScoredHand) -> str:
    unknown = "trump set by the turned card" if game.house.turned else "trump not yet known"
    trump = trump_name(hand.trump) if hand.trump else unknown
    first = game.names[(game.names.index(hand.dealer) + 1) % len(game.names)]
    order = f", and {does(first, 'bid')} first" * (not game.house.bids_together)
    bids = listed([f"{name} {bid}" for name, bid in hand.bids.items()])
    return (
        f"Next is hand {hand.hand}{f' of {game.length}' * (not game.play_to)}: "
        f"{counted(hand.cards, 'card')}, {trump}. {does(hand.dealer, 'deal')}{order}."
        + f" The bids so far are {bids}."
        * bool(bids)
    )


def _end_line(game: GameRecord) -> str:
    return "The game is over. " * game.house.has_own_end + outcome(game)


def _running_totals(card: Scorecard) -> Table:
    def cell(hand: ScoredHand, name: str) -> str:
        return f"{score(hand.totals[name])} ({hand.tricks[name]}/{hand.bids[name]})"

    rows = [
        [str(hand.hand), f"{hand.cards} {hand.trump or ''}".strip()]
        + [cell(hand, name) if hand.scores else "-" for name in card.totals]
        for hand in card.hands
    ]
    scoring = scoring_in_words(card.record.hands[0].history.rules)
    is_one_rule = isinstance(card.record.hands[0].history.rules.scoring, str)
    note = "Each cell shows the total so far, then the tricks taken and the bid."
    note += f" {scoring}" * is_one_rule
    columns = ["Hand", "Cards", *card.totals]
    return Table("Running totals", columns, rows, "r" * len(columns), note)


def standings_table(card: Scorecard) -> Table:
    names = sorted(card.totals, key=lambda name: -card.totals[name])
    rows = [[name, score(card.totals[name])] for name in names]
    if card.is_over or not (card.chances and card.chance_errors):
        why = card.why_no_chances and "There are no chances of winning. " + card.why_no_chances
        return Table("Standings", ["Player", "Total"], rows, "lr", why)
    rows = [[*row, rough_chance(card.chances[row[0]])] for row in rows]
    note = (
        f"The chances are estimates, from {SAMPLES:,} samples in which the bot plays the rest of "
        "the game in every seat. Each has a standard error of at most "
        f"{max(*card.chance_errors.values(), 0.001):.1%}."
        + " They ignore the bids in the next hand."
        * bool(card.next and card.next.bids)
    )
    return Table("Standings", ["Player", "Total", "Chance of winning"], rows, "lrr", note)


def _blocks(card: Scorecard) -> list[Block]:
    game = card.record
    state = _next_line(game, card.next) if card.next else _end_line(game)
    return [
        *([_running_totals(card)] if card.hands else []),
        *problem_lines(card.problems),
        standings_table(card),
        " ".join([state, *_schedule_lines(game)]),
    ]


def _records(card: Scorecard) -> Iterator[Record]:
    faults = {problem.hand: problem.text for problem in card.problems}
    for hand in card.hands:
        for name in card.totals:
            results = (it.get(name) for it in (hand.bids, hand.tricks, hand.scores, hand.totals))
            cells = hand.hand, hand.cards, hand.trump, hand.dealer, name, *results
            yield dict(zip(_COLUMNS, (*cells, faults.get(hand.hand)), strict=True))


def scorecard_data(card: Scorecard) -> dict[str, Any]:
    game = card.record
    return {
        "players": game.names,
        "totals": card.totals,
        "problems": list(map(problem_data, card.problems)),
        "hands": list(map(asdict, card.hands)),
        "next": card.next and asdict(card.next),
        "is_over": card.is_over,
        "winners": card.winners,
        "chances": card.chances,
        "chance_errors": card.chance_errors,
        "is_estimate": bool(card.chances) and not card.is_over,
        "why_no_chances": card.why_no_chances or None,
        "hand_sizes": game.plan.sizes,
        "play_to": game.play_to,
        "notes": game.notes,
    }


def scorecard_document(card: Scorecard) -> Document:
    return Document(
        f"Score: {len(card.totals)} players, {counted(len(card.hands), 'hand')} played",
        lambda: _blocks(card),
        lambda: list(_records(card)),
        lambda: scorecard_data(card),
        _COLUMNS,
    )


def turn_line(turn: GameTurn) -> str:
    """What advice has taken from a game's file."""
    game, number, info = turn
    totals = zip(game.names, game.totals_after(number), strict=True)
    return (
        f"This is hand {number + 1}: {hand_name(info.history.rules)}. "
        f"{does(game.names[game.hands[number].dealer], 'deal')}, and "
        f"{does(game.names[turn.player], 'sit')} in seat {info.history.seat + 1}. The totals are "
        f"{listed([f'{name} {score(total)}' for name, total in totals])}."
    )


def progress_line(game: GameRecord) -> str:
    """How far a game has come, for a list of games."""
    if game.is_over:
        return outcome(game)
    length = f", playing to {game.play_to:,}" if game.play_to else f" of {game.length}"
    return f"At hand {game.hands_played + 1}{length}."
