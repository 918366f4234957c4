"""The two-card hand, solved on its public tree."""
