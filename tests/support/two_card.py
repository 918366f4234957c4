"""Small two-card games."""

import cutthroat as ct


def deck(players, suits, ranks, trump="S", **rules):
    return ct.Rules(players, 2, trump, suits, ranks, **rules)
