"""A review as a document."""

from dataclasses import asdict, fields
from typing import Any

from gametree.game.records import GameRecord
from gametree.hand import History
from gametree.objective import POINTS, WINNING
from gametree.parsing import parse_cards
from reports.document import Block, Document, Record, Table
from reports.game.fortunes import fortunes_table
from reports.game.words import hand_name, held
from reports.words import counted, listed, payoff, plural, score, spaced
from solver.play.review import CLEAR_LOSS, Mistake, Review


def _move(action: int | str) -> str:
    return f"bid {action}" if isinstance(action, int) else action


def _situation(game: GameRecord, mistake: Mistake) -> str:
    """All that the player could see, but for the earlier tricks."""
    hand = game.hands[mistake.hand - 1]
    rules, names = hand.history.rules, [game.names[player] for player in hand.seating]
    history = History(rules, tuple(mistake.bids), parse_cards(mistake.played))
    parts = [
        f"Hand {mistake.hand}{f', trick {mistake.trick}' * bool(mistake.trick)}: "
        f"{hand_name(rules)}.",
        f"{mistake.player} held {held(rules, parse_cards(mistake.held))}",
    ]
    if history.is_bidding:
        bids = ", ".join(f"{name} {bid}" for name, bid in zip(names, history.bids, strict=False))
        parts[-1] += f", after bids of {bids}." if bids else ", and bid first."
    else:
        bid, won = history.bids[history.seat], history.tricks_won[history.seat]
        plays = history.plays[len(history.played) - len(history.trick) :]
        trick = ", ".join(f"{names[play.seat]} {play.card}" for play in plays)
        parts[-1] += f", had bid {bid} and taken {won}, and "
        parts[-1] += f"played after {trick}." if trick else "led."
    return " ".join(parts)


def _passed_over(review: Review) -> list[Block]:
    """Hands in which a player who was judged has acted, but with cards that are not known."""
    game, parts = review.record, []
    for name in review.players:
        seats = ((hand, hand.seating.index(game.names.index(name))) for hand in game.hands)
        numbers = [
            str(number)
            for number, (hand, seat) in enumerate(seats, start=1)
            if seat < len(hand.history.bids) and hand.known_hand(seat) is None
        ]
        if numbers:
            parts.append(f"{name} in {plural('hand', len(numbers))} {listed(numbers)}")
    return [f"Not judged, as the file lacks the cards: {'; '.join(parts)}."] if parts else []


def _blocks(review: Review) -> list[Block]:
    game, count = review.record, review.decisions
    finished = sum(hand.scores is not None for hand in game.hands)
    totals = ", ".join(f"{name} {score(total)}" for name, total in review.totals.items())
    scores = f"Scores after {counted(finished, 'hand')}: {totals}."
    blocks: list[Block] = [scores] if finished else []
    blocks.append(
        f"Judged {counted(count, 'decision')} by {listed(review.players)}, each on what "
        "that seat could see at the time."
        + ("" if review.mistakes or not count else " None was clearly costly.")
    )
    blocks += _passed_over(review)
    fortunes = [fortunes_table(review.chances, len(game.schedule))] if review.chances else []
    if not review.mistakes:
        return [*blocks, *fortunes]
    unit = WINNING if review.chances else POINTS
    rows = [
        [str(place), _move(it.action), _move(it.better)]
        + [payoff(unit, it.loss, it.error if it.is_estimate else None, 2)]
        + [f"{_situation(game, it)} {it.reason}"]
        for place, it in enumerate(review.mistakes, start=1)
    ]
    note = f"Losses are in expected {review.objective}."
    if review.chances:
        note = "Each loss is how much the chance of winning the game fell."
    if any(mistake.is_estimate for mistake in review.mistakes):
        note += (
            " One with ± is an estimate with its standard error, and is listed only if it is over "
            f"{CLEAR_LOSS:g} standard errors."
        )
    columns = ["#", "Chose", "Better", "Lost", "Where and why"]
    return [*blocks, Table("The costliest decisions", columns, rows, "rllrl", note), *fortunes]


def _record(mistake: Mistake) -> Record:
    return {key: spaced(it) if isinstance(it, list) else it for key, it in asdict(mistake).items()}


def review_document(review: Review, inputs: dict[str, Any]) -> Document:
    return Document(
        f"Review: {len(review.totals)} players, {counted(len(review.record.hands), 'hand')}",
        lambda: _blocks(review),
        lambda: list(map(_record, review.mistakes)),
        lambda: {
            **inputs,
            "objective": review.objective,
            "players": review.players,
            "totals": review.totals,
            "decisions": review.decisions,
            "mistakes": list(map(asdict, review.mistakes)),
            **({"chances": review.chances} if review.chances else {}),
        },
        [field.name for field in fields(Mistake)],
    )
