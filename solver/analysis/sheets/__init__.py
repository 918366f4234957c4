"""Cheat sheets for the two-card hand: rules fitted to an equilibrium, and what they lose."""
