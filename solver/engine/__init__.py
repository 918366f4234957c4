"""Answers users' questions: solve, respond and advise, within a session."""
