"""A bot that counts its likely tricks, then tries to win them and to lose the rest.

cutthroat match -n 4 --bots examples/bots/counter.py,trump+greedy,trump+greedy,solver
"""


def bot(turn):
    return bid(turn) if turn.is_bidding else card(turn)


def bid(turn):
    trump = turn.rules.trump
    likely = sum(card.rank >= (10 if card.suit == trump else 14) for card in turn.hand)
    return min(turn.legal, key=lambda bid: abs(bid - likely))


def card(turn):
    def would_lead_the_trick(card):
        return turn.rules.trick_winner([*turn.trick, card]) == len(turn.trick)

    # turn.legal runs from the strongest card to the weakest.
    if turn.tricks_won[turn.seat - 1] < turn.bids[turn.seat - 1]:
        return next(filter(would_lead_the_trick, turn.legal), turn.legal[-1])
    return next((card for card in turn.legal if not would_lead_the_trick(card)), turn.legal[-1])
