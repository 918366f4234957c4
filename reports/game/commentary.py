"""What a person at the table is told: each move, the scores, and a hint."""

from collections.abc import Iterator

from gametree.cards import ALL_TRUMP, SUIT_NAMES, SUITS, trump_name
from gametree.game.records import GameRecord, HandRecord
from gametree.hand import YOU, Action, History, InfoSet
from gametree.objective import Objective
from gametree.rules import FIRST_LEADS, Rules
from gametree.tricks import ruffing_suit
from reports.document import Table
from reports.game.scoring import scoring_in_words
from reports.game.words import hand_name, held
from reports.winning import ESTIMATED_CHANCES, against_points, rough_chance
from reports.words import decimals, listed, payoff, plural, score, share
from solver.core.advice import Advice

_HINTED = 5  # actions
_MOST_WITH_BRACKETS = 9  # players: with more, the score sheet would pass 80 columns


def does(name: str, verb: str) -> str:
    return f"{name} {verb}{'s' * (name != YOU)}"


def _trick_heading(history: History, names: list[str]) -> str:
    counts = zip(names, history.tricks_won, history.bids, strict=True)
    standing = ", ".join(f"{name} {won}/{bid}" for name, won, bid in counts)
    rules = history.rules
    trick = f"Trick {len(history.leaders)} of {rules.cards}, {trump_name(rules.trump)}"
    return f"{trick}. Taken/bid: {standing}"


def hand_heading(game: GameRecord, number: int, hands: int) -> str:
    hand = game.hands[number]
    dealing = does(game.names[hand.dealer], "deal")
    length = f", playing to {game.play_to:,}" if game.play_to else f" of {hands}"
    return f"Hand {number + 1}{length}: {hand_name(hand.history.rules)}. {dealing}."


def seat_key(game: GameRecord, number: int) -> str:
    seats = enumerate(game.hands[number].seating, start=1)
    named = (f"seat {seat} is {game.names[player]}" for seat, player in seats)
    return f"In this hand {listed([it.replace(f' {YOU}', ' you') for it in named])}."


def moves(game: GameRecord, number: int, start: int) -> Iterator[str]:
    """Lines for the hand's moves, from the one at `start`."""
    hand = game.hands[number]
    names, history = [game.names[player] for player in hand.seating], History(hand.history.rules)
    for place, action in enumerate(hand.actions):
        before, history = history, history.after(action)
        if place < start:
            continue
        verb = "bid" if before.is_bidding else "play" if before.trick else "lead"
        if not (before.is_bidding and history.rules.bids_together):
            yield f"  {does(names[before.seat], verb)} {action}"
        elif not history.is_bidding:
            yield "  The bids are shown together."
            yield from (f"  {does(n, verb)} {b}" for n, b in zip(names, history.bids, strict=True))
        if history.played and not history.trick:
            yield f"  {does(names[history.seat], 'take')} the trick."
        if not (history.is_bidding or history.trick or history.is_over):
            yield from ("", _trick_heading(history, names))


def rules_in_short(rules: Rules) -> Iterator[str]:
    """Those of this hand, for someone who has played a trick-taking game."""
    if rules.is_forehead:
        yield "You see every card but your own until the bids are made, and so does everyone else."
    yield "Bid the number of tricks that you will take." + (
        " The dealer may not make the bids add up to the number of tricks." * rules.has_hook
        + " Nobody sees a bid until all have bid." * rules.bids_together
    )
    if leads := FIRST_LEADS[rules.first_lead]:
        ties = " Of equal bids, the one nearest the dealer's left counts." * rules.leader_needs_bids
        yield f"{leads.capitalize()} the first trick.{ties}"
    if rules.trump == ALL_TRUMP:
        cycle = (f"{SUIT_NAMES[s]} by {SUIT_NAMES[ruffing_suit(ALL_TRUMP, s) or s]}" for s in SUITS)
        wins = f"Each suit is trumped by one other: {', '.join(cycle)}."
    elif rules.has_trump_suit:
        wins = (
            f"The highest {SUIT_NAMES[rules.trump][:-1]} wins the trick, or if none is played, the "
            "highest card of the suit led."
        )
    else:
        wins = "The highest card of the suit led wins."
    yield f"Follow suit if you can. Aces are high. {wins}"
    if rules.has_trump_suit and not rules.free_lead:
        yield "Lead a trump only after one has been played, or if you hold nothing else."
    yield scoring_in_words(rules)


def your_cards(game: GameRecord, info: InfoSet) -> str:
    """For the person's turn in the game's last hand."""
    if not info.sees_others:
        return f"Your cards: {held(info.history.rules, info.hand)}"
    others = (game.names[player] for player in game.hands[-1].seating if player != game.you)
    seen = [f"{name} holds {card}" for name, card in zip(others, info.hand, strict=True)]
    return f"Your card is on your forehead. {listed(seen)}."


def undone(action: Action) -> str:
    return f"You take back your {'bid of' if isinstance(action, int) else 'card'} {action}."


def waiting_for(name: str, history: History) -> str:
    """Why there is no advice yet, at a real table."""
    if history.is_bidding:
        return f"{does(name, 'bid')} next. Advice on a bid comes when it is your turn."
    return f"{does(name, 'play' if history.trick else 'lead')} next. Tap in that card."


def duty(info: InfoSet) -> str:
    """What limits this turn, for a page that shows which moves are open."""
    history, legal = info.history, info.legal_actions
    if history.is_bidding:
        barred = (bid for bid in range(history.rules.cards + 1) if bid not in legal)
        return "".join(f"As dealer, you may not bid {bid}." for bid in barred)
    if not history.led:
        return "You lead." if len(legal) == len(info.hand) else "You may not lead a trump yet."
    suit = SUIT_NAMES[history.led]
    can_follow = any(card.suit == history.led for card in info.hand)
    return f"Follow {suit}." if can_follow else f"You have no {suit}."


def prompt(info: InfoSet) -> str:
    rules, legal = info.history.rules, info.legal_actions
    if len(legal) == 1:
        return f"Your {'bid' if info.history.is_bidding else 'card'} (only {legal[0]}: press Enter)"
    if info.history.is_bidding:
        barred = "".join(f", not {bid}" for bid in range(rules.cards + 1) if bid not in legal)
        return f"Your bid (0 to {rules.cards}{barred})"
    cards = [card for card in info.hand if card in legal]
    choices = "any" if len(cards) == len(info.hand) else held(rules, cards)
    return f"Your {'card' if info.history.trick else 'lead'} ({choices})"


def _results(hand: HandRecord) -> list[tuple[int, int, str]]:
    """By player: the bid, the tricks taken and the score."""
    assert hand.scores and hand.tricks_won
    by_seat = list(zip(hand.history.bids, hand.tricks_won, map(score, hand.scores), strict=True))
    return [by_seat[hand.seating.index(player)] for player in range(len(by_seat))]


def hand_result(game: GameRecord, number: int, chances: list[float] | None = None) -> Table:
    """`chances` are those of winning the game, by player."""
    players = zip(game.names, _results(game.hands[number]), game.totals, strict=True)
    rows = [[name, *map(str, result), score(total)] for name, result, total in players]
    columns = ["Player", "Bid", "Taken", "Points", "Total"]
    if chances is None:
        return Table("", columns, rows, "lrrrr")
    rows = [[*row, rough_chance(chance)] for row, chance in zip(rows, chances, strict=True)]
    return Table("", [*columns, "Chance of winning"], rows, "lrrrrr", ESTIMATED_CHANCES)


def score_sheet(game: GameRecord) -> Table:
    cell = "{} ({}/{})" if len(game.names) <= _MOST_WITH_BRACKETS else "{} {}/{}"
    rows = []
    for number, hand in enumerate(game.hands, start=1):
        if hand.scores:
            rules = hand.history.rules
            cells = [cell.format(points, won, bid) for bid, won, points in _results(hand)]
            rows.append([str(number), f"{rules.cards} {rules.trump}", *cells])
    key = "Each cell shows the points, then the tricks taken and the bid."
    note = key if rows else "No hand is finished yet."
    rows.append(["Total", "", *map(score, game.totals)])
    return Table("", ["Hand", "Cards", *game.names], rows, "r" * (len(game.names) + 2), note)


def outcome(game: GameRecord) -> str:
    totals = game.totals
    winners = [name for name, total in zip(game.names, totals, strict=True) if total == max(totals)]
    who = f"{listed(winners)} tie" if len(winners) > 1 else does(winners[0], "win")
    doubt = ", if the game ends here" * (not game.house.has_own_end)
    return f"{who} with {score(max(totals))} {plural('point', max(totals))}{doubt}."


def hint(advice: Advice, objective: Objective) -> tuple[str, Table]:
    best = advice.best[0]
    kind, verb = ("Bid", "bid") if isinstance(best, int) else ("Card", "play")
    order = sorted(advice.values, key=lambda action: (action != best, -advice.values[action]))
    rows = [
        [
            str(action),
            payoff(objective, advice.values[action], (advice.errors or {}).get(action), 2),
            *([decimals(advice.points[action], 2)] if advice.points else []),
            share(advice.make_chances[action]),
        ]
        for action in order[:_HINTED]
    ]
    note = "These are estimates, and each ± is one standard error." if advice.is_estimate else ""
    worth = ["Wins the game", "Expected points"] if advice.points else [f"Expected {objective}"]
    note = " ".join(filter(None, [*against_points(advice), note]))
    return f"Hint: {verb} {best}.", Table("", [kind, *worth, "Makes the bid"], rows, "rrrr", note)
