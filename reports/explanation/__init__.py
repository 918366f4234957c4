"""Why the advice is what it is, step by step."""
