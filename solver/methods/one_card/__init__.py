"""The one-card hand, in which the bid is the only choice."""
