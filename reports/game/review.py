"""A review as a document."""

from dataclasses import asdict, fields
from typing import Any

from gametree.game.problems import problems
from gametree.game.records import GameRecord
from gametree.hand import YOU, History
from gametree.objective import POINTS, WINNING
from gametree.parsing import parse_cards
from reports.document import Block, Document, Record, Table
from reports.game.fortunes import fortunes_table
from reports.game.scorecard import problem_data, problem_lines
from reports.game.words import hand_name, held
from reports.words import counted, listed, payoff, plural, score, spaced
from solver.play.review import CLEAR_LOSS, Mistake, Review


def _within(names: list[str]) -> str:
    """Players' names, for the middle of a sentence."""
    return listed([name.lower() if name == YOU else name for name in names])


def _move(action: int | str) -> str:
    return f"bid {action}" if isinstance(action, int) else action


def _situation(game: GameRecord, mistake: Mistake) -> str:
    """All that the player could see, but for the earlier tricks."""
    hand = game.hands[mistake.hand - 1]
    rules, names = hand.history.rules, [game.names[player] for player in hand.seating]
    history = History(rules, tuple(mistake.bids), parse_cards(mistake.played))
    parts = [
        f"In {f'trick {mistake.trick} of ' * bool(mistake.trick)}hand {mistake.hand} "
        f"({hand_name(rules)}),",
        f"{_within([mistake.player])} held {held(rules, parse_cards(mistake.held))}",
    ]
    if rules.is_forehead:
        parts[-1] = f"{_within([mistake.player])} saw {listed(mistake.held)}"
    if history.is_bidding and rules.bids_together:
        parts[-1] += " and bid at the same time as the others."
    elif history.is_bidding:
        earlier = zip(names, history.bids, strict=False)
        bids = listed([f"{_within([name])} bid {bid}" for name, bid in earlier])
        parts[-1] += f" after {bids}." if bids else " and bid first."
    else:
        bid, won = history.bids[history.seat], history.tricks_won[history.seat]
        plays = history.plays[len(history.played) - len(history.trick) :]
        trick = listed([f"{play.card} from {_within([names[play.seat]])}" for play in plays])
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
            if seat < len(hand.history.bids) and hand.known_view(seat) is None
        ]
        if numbers:
            parts.append(f"{_within([name])} in {plural('hand', len(numbers))} {listed(numbers)}")
    return [f"The file lacks the cards needed to judge {', or '.join(parts)}."] if parts else []


def _blocks(review: Review) -> list[Block]:
    game, count = review.record, review.decisions
    finished = sum(hand.scores is not None for hand in game.hands[: game.hands_counted])
    totals = listed([f"{name} {score(total)}" for name, total in review.totals.items()])
    scores = f"After {counted(finished, 'hand')}, the scores are {totals}."
    blocks: list[Block] = [scores] if finished else []
    blocks.append(
        f"This review judges {counted(count, 'decision')} by {_within(review.players)}, using "
        "only what the player could see at the time."
        + ("" if review.mistakes or not count else " None was clearly costly.")
        if review.players
        else "The file shows no cards, so nothing could be judged. To have a bid judged, note the "
        "cards that were dealt."
    )
    blocks += [*_passed_over(review), *problem_lines(problems(game))]
    fortunes = [fortunes_table(review.chances, game)] if review.chances else []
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
            " A loss with ± is an estimate with its standard error, and is listed only if it is "
            f"more than {CLEAR_LOSS:g} times that error."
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
            "problems": list(map(problem_data, problems(review.record))),
            "decisions": review.decisions,
            "mistakes": list(map(asdict, review.mistakes)),
            **({"chances": review.chances} if review.chances else {}),
        },
        [field.name for field in fields(Mistake)],
    )
