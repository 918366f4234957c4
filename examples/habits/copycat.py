"""Habits as Python functions. Run it with `python examples/habits/copycat.py`."""

import cutthroat as ct


def copy_the_last_bid(turn):
    """Three times in four; otherwise, or when first to speak, it counts its trumps."""
    counted = len(turn.trumps)
    if not turn.bids or turn.bids[-1] == counted:
        return counted
    return {turn.bids[-1]: 0.75, counted: 0.25}


def chase_tricks(turn):
    """Takes the trick when it can and wants one. Equal choices are split, never picked by suit."""
    cards = (turn.winners if turn.bid else ()) or turn.legal
    return dict.fromkeys(cards, 1 / len(cards))


if __name__ == "__main__":
    print(ct.solve(ct.Rules(players=4), habits={2: copy_the_last_bid}))
    copycat = ct.Habit(bid=copy_the_last_bid, play=chase_tricks, name="Copycat")
    print(ct.solve(ct.Rules(players=2, cards=2, ranks=5), habits={2: copycat}))
