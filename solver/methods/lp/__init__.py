"""The sequence-form linear program of the two-player zero-sum game."""
