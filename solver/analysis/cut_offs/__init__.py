"""The one-card hand in terms of cut-offs: the lowest card on which a seat bids 1."""
