"""Whole games: the bots, matches between them, a person's game against them, and reviews."""
