"""Matches, reviews and a game in progress, as people read them."""
