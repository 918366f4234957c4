"""The forehead hand: reasoning about one's own card, and estimates for any table."""
