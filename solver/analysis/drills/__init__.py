"""Practice: situations drawn from a solution, and a record of the answers."""
