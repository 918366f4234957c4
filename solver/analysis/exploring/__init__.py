"""A hand walked move by move, with what every holding would do at each point."""
