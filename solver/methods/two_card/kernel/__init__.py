"""The compiled walk of a two-card hand. Rules, payoffs and strategies reach it as arrays."""
