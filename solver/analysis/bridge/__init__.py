"""Measures bridge and its variants, on seeded deals and from the scoring."""
