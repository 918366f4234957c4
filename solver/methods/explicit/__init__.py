"""CFR on the whole tree of a small game, for any hand size."""
