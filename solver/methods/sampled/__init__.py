"""Two cards at large tables: sampled CFR on an abstraction. See docs/sampled.md."""
