"""A whole game: its rules and schedule, what was seen of it, and its file."""
