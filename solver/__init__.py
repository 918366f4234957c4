"""How to play the game: exact induction, CFR, best responses and saved solutions."""
