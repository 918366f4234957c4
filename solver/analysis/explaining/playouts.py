"""Sampled deals that fit a situation, each played out after each of several actions."""

from typing import NamedTuple

from solver.runtime.arrays import Array

BATCHES = 32


class Playouts(NamedTuple):
    """Every action meets the same deals and the same luck."""

    held: Array  # [deal, seat, place in the deck]: the cards that each seat holds now
    weights: Array  # [deal]
    batches: Array  # [deal]: deals of different batches are independent
    bids: Array  # [deal, action, seat]
    tricks: Array  # [deal, action, seat]
