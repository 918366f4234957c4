"""What the game is: cards, rules, scoring, legal moves and its trees."""
